import { define } from '../../foundation/define.js';
import { ReviewSessionButton } from './review-session-button.js';

define('review-session-button', ReviewSessionButton);

export { ReviewSessionButton };
