import '../../branches/branch-pager/index.js';
import '../../branches/edit-message-button/index.js';
import '../../branches/retry-button/index.js';
import '../../change-review/reply-comment-button/index.js';
import '../../change-review/sent-feedback/index.js';
import '../../change-review/turn-changes/index.js';
import '../../checkpoints/checkpoint-gap/index.js';
import '../../checkpoints/restore-button/index.js';
import { define } from '../../foundation/define.js';
import { ReviewKitMessage } from './review-kit-message.js';

define('review-kit-message', ReviewKitMessage);

export { ReviewKitMessage };
