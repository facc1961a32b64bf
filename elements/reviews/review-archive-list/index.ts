import '../../markdown/markdown-view/index.js';
import { define } from '../../foundation/define.js';
import { ReviewArchiveList } from './review-archive-list.js';

define('review-archive-list', ReviewArchiveList);

export { ReviewArchiveList };
