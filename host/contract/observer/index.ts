export * from './account.js';
export type * from './evidence.js';
export type * from './feed.js';
export * from './notes.js';
export * from './settings.js';
export * from './topics.js';
export type * from './views.js';
