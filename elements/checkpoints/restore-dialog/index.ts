import '../restore-list/index.js';
import { define } from '../../foundation/define.js';
import { RestoreDialog } from './restore-dialog.js';

define('restore-dialog', RestoreDialog);

export { RestoreDialog };
