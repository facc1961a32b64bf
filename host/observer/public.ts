export type * from '../contract/observer/index.js';
export type * from './port.js';
