import { define } from '../../foundation/define.js';
import '../../markdown/markdown-view/index.js';
import '../acceptance-criteria/index.js';
import '../code-diff/index.js';
import { ChangeReviewPanel } from './change-review-panel.js';

define('change-review-panel', ChangeReviewPanel);

export { ChangeReviewPanel };
export { ChangesCloseEvent, ChangesRevertEvent } from '../events.js';
export { FeedbackSendEvent } from '../../feedback/events.js';
