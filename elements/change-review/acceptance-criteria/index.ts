import { define } from '../../foundation/define.js';
import { AcceptanceCriteria } from './acceptance-criteria.js';

define('acceptance-criteria', AcceptanceCriteria);

export { AcceptanceCriteria };
export { CriterionFeedbackEvent, CriterionTickEvent } from './events.js';
