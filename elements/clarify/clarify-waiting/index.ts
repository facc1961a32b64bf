import { define } from '../../foundation/define.js';
import { ClarifyWaiting } from './clarify-waiting.js';

define('clarify-waiting', ClarifyWaiting);

export { ClarifyWaiting };
