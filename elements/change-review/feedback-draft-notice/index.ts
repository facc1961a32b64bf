import { define } from '../../foundation/define.js';
import { FeedbackDraftNotice } from './feedback-draft-notice.js';

define('feedback-draft-notice', FeedbackDraftNotice);

export { FeedbackDraftNotice };
