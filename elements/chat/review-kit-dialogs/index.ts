import '../../branches/message-edit-dialog/index.js';
import '../../change-review/change-review-panel/index.js';
import '../../change-review/reply-review-panel/index.js';
import '../../checkpoints/restore-dialog/index.js';
import '../../checkpoints/restore-recovery/index.js';
import '../../observer/ysk-settings/index.js';
import '../../plans/plan-list/index.js';
import '../../plans/plan-review-panel/index.js';
import '../../reviews/reviews-page/index.js';
import '../../settings/review-kit-settings/index.js';
import { define } from '../../foundation/define.js';
import { ReviewKitDialogs } from './review-kit-dialogs.js';

define('review-kit-dialogs', ReviewKitDialogs);

export { ReviewKitDialogs };
