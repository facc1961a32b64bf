import { define } from '../../foundation/define.js';
import { PlanDraftNotice } from './plan-draft-notice.js';

define('plan-draft-notice', PlanDraftNotice);

export { PlanDraftNotice };
