import { define } from '../../foundation/define.js';
import { PlanList } from './plan-list.js';

define('plan-list', PlanList);

export { PlanList };
export { PlanOpenEvent } from '../open-event.js';
