// What the second script holds of this feature.
export { ReviewDialog } from './dialog.js';
export { FeedbackCard } from './feedback-card.js';
