import { define } from '../../foundation/define.js';
import { PlansButton } from './plans-button.js';

define('plans-button', PlansButton);

export { PlansButton };
export { PlanOpenEvent } from '../open-event.js';
