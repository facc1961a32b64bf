import '../../checkpoints/restore-list/index.js';
import { define } from '../../foundation/define.js';
import { MessageEditDialog } from './message-edit-dialog.js';

define('message-edit-dialog', MessageEditDialog);

export { MessageEditDialog };
