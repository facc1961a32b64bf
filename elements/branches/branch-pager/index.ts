import { define } from '../../foundation/define.js';
import { BranchPager } from './branch-pager.js';

define('branch-pager', BranchPager);

export { BranchPager };
