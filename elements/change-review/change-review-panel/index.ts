import { define } from '../../foundation/define.js';
import { ChangeReviewPanel } from './change-review-panel.js';

define('change-review-panel', ChangeReviewPanel);

export { ChangeReviewPanel };
export { ChangesCloseEvent } from '../events.js';
