export type { ObserverPort } from './port.js';
