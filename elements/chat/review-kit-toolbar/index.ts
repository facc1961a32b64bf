import '../../change-review/changes-button/index.js';
import '../../clarify/clarify-toggle/index.js';
import '../../observer/ysk-history/index.js';
import '../../plans/plans-button/index.js';
import '../../requirements/requirements-card/index.js';
import '../../reviews/review-session-button/index.js';
import { define } from '../../foundation/define.js';
import { ReviewKitToolbar } from './review-kit-toolbar.js';

define('review-kit-toolbar', ReviewKitToolbar);

export { ReviewKitToolbar };
