import '../../branches/branch-notice/index.js';
import '../../branches/branch-pager/index.js';
import '../../change-review/feedback-draft-notice/index.js';
import '../../checkpoints/restore-notice/index.js';
import '../../checkpoints/restore-offer/index.js';
import '../../clarify/clarify-waiting/index.js';
import '../../memory/memory-candidates/index.js';
import '../../observer/ysk-note/index.js';
import '../../plans/plan-draft-notice/index.js';
import '../../reviews/review-notice/index.js';
import '../agent-question/index.js';
import { define } from '../../foundation/define.js';
import { ReviewKitDock } from './review-kit-dock.js';

define('review-kit-dock', ReviewKitDock);

export { ReviewKitDock };
