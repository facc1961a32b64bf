import { define } from '../../foundation/define.js';
import '../../markdown/markdown-view/index.js';
import { ReplyReviewPanel } from './reply-review-panel.js';

define('reply-review-panel', ReplyReviewPanel);

export { ReplyReviewPanel };
