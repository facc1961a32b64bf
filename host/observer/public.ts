export type * from '../contract/observer.js';
export type * from './port.js';
