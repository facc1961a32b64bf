export { markdown } from './markdown.js';
export { planReview } from './plan-review.js';
export { settings } from './settings.js';
export * from './observer.js';
