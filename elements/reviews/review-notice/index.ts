import { define } from '../../foundation/define.js';
import { ReviewNotice } from './review-notice.js';

define('review-notice', ReviewNotice);

export { ReviewNotice };
