import '../../memory/memory-candidates/index.js';
import '../../memory/memory-list/index.js';
import '../review-archive-list/index.js';
import { define } from '../../foundation/define.js';
import { ReviewsPage } from './reviews-page.js';

define('reviews-page', ReviewsPage);

export { ReviewsPage };
