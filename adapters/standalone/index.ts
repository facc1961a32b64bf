export { endpointFrom, type Endpoint } from './observer/endpoint.js';
export { createObserverRuntime, feedRoute, type ObserverRuntime } from './observer-runtime.js';
export { startStandalone, type StandaloneOptions, type StandaloneServer } from './server.js';
