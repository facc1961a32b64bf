import { define } from '../../foundation/define.js';
import '../../markdown/markdown-diff/index.js';
import '../../markdown/markdown-view/index.js';
import { PlanReviewPanel } from './plan-review-panel.js';
import { warmUp } from './warm-up.js';

define('plan-review-panel', PlanReviewPanel);
warmUp();

export { PlanReviewPanel };
export { PlanOpenEvent } from '../open-event.js';
export { PlanCloseEvent, PlanDecisionEvent } from '../events.js';
