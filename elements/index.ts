// The provider comes first: an element already in the page asks for its services as soon as it is defined.
import './foundation/review-kit-provider/index.js';
import './branches/branch-notice/index.js';
import './branches/branch-pager/index.js';
import './clarify/clarify-toggle/index.js';
import './clarify/clarify-waiting/index.js';
import './branches/edit-message-button/index.js';
import './markdown/markdown-diff/index.js';
import './markdown/markdown-view/index.js';
import './memory/memory-candidates/index.js';
import './memory/memory-list/index.js';
import './branches/message-edit-dialog/index.js';
import './observer/register.js';
import './plans/plan-draft-notice/index.js';
import './plans/plan-review-panel/index.js';
import './requirements/requirements-card/index.js';
import './branches/retry-button/index.js';
import './reviews/review-archive-list/index.js';
import './settings/review-kit-settings/index.js';
import './reviews/review-notice/index.js';
import './reviews/review-session-button/index.js';
import './reviews/reviews-page/index.js';

export * from './classes.js';
