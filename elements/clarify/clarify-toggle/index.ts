import { define } from '../../foundation/define.js';
import { ClarifyToggle } from './clarify-toggle.js';

define('clarify-toggle', ClarifyToggle);

export { ClarifyToggle };
