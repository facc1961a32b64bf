export { branches } from './branches.js';
export { clarify } from './clarify.js';
export { codeDiff } from './code-diff.js';
export { markdown } from './markdown.js';
export { planReview } from './plans.js';
export { reply } from './reply.js';
export { reviews } from './reviews.js';
export { settings } from './settings.js';
export * from './observer.js';
