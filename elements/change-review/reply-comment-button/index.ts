import { define } from '../../foundation/define.js';
import { ReplyCommentButton } from './reply-comment-button.js';

define('reply-comment-button', ReplyCommentButton);

export { ReplyCommentButton };
