export type * from '../../host/contract/observer/index.js';
export { YskHistory } from './ysk-history/ysk-history.js';
export { YskNote } from './ysk-note/ysk-note.js';
export { YskSettings } from './ysk-settings/ysk-settings.js';
export * from './events.js';
