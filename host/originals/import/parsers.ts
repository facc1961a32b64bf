// One module, so that it is loaded on demand in one piece.
export { requirementRecords } from '../mood/data.js';
export { planSettings } from '../plan-review/data.js';
export { archivedReviews, clarifySwitches, lessons } from '../thinking-review/data.js';
export { observerNotes, observerSettings, observerTopics } from '../you-should-know/data.js';
