import { define } from '../../foundation/define.js';
import { SentFeedback } from './sent-feedback.js';

define('sent-feedback', SentFeedback);

export { SentFeedback };
