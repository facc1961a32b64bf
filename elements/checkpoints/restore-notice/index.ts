import { define } from '../../foundation/define.js';
import { RestoreNotice } from './restore-notice.js';

define('restore-notice', RestoreNotice);

export { RestoreNotice };
