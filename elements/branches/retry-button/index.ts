import { define } from '../../foundation/define.js';
import { RetryButton } from './retry-button.js';

define('retry-button', RetryButton);

export { RetryButton };
