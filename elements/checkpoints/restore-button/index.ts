import { define } from '../../foundation/define.js';
import { RestoreButton } from './restore-button.js';

define('restore-button', RestoreButton);

export { RestoreButton };
