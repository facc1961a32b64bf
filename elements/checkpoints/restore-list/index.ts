import '../../change-review/code-diff/index.js';
import { define } from '../../foundation/define.js';
import { RestoreList } from './restore-list.js';

define('restore-list', RestoreList);

export { RestoreList };
