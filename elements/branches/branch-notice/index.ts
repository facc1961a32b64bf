import { define } from '../../foundation/define.js';
import { BranchNotice } from './branch-notice.js';

define('branch-notice', BranchNotice);

export { BranchNotice };
