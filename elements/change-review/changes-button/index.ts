import { define } from '../../foundation/define.js';
import { ChangesButton } from './changes-button.js';

define('changes-button', ChangesButton);

export { ChangesButton };
