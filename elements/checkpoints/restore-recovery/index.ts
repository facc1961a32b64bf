import { define } from '../../foundation/define.js';
import { RestoreRecovery } from './restore-recovery.js';

define('restore-recovery', RestoreRecovery);

export { RestoreRecovery };
