import { define } from '../../foundation/define.js';
import { EditMessageButton } from './edit-message-button.js';

define('edit-message-button', EditMessageButton);

export { EditMessageButton };
