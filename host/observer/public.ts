export type * from '../contract/observer.js';
export { importObserverData, type ObserverImport } from './import.js';
export type * from './port.js';
