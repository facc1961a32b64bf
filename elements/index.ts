// The provider comes first: an element already in the page asks for its services as soon as it is defined.
import './review-kit-provider/index.js';
import './branch-notice/index.js';
import './branch-pager/index.js';
import './clarify-toggle/index.js';
import './clarify-waiting/index.js';
import './edit-message-button/index.js';
import './markdown-diff/index.js';
import './markdown-view/index.js';
import './message-edit-dialog/index.js';
import './observer/register.js';
import './plan-draft-notice/index.js';
import './plan-review-panel/index.js';
import './requirements-card/index.js';
import './retry-button/index.js';
import './review-kit-settings/index.js';

export * from './classes.js';
