export { endpointFrom, type Endpoint } from './observer/endpoint.js';
export { feedRoute } from './observer/feed.js';
export { createObserverRuntime, type ObserverRuntime } from './observer/runtime.js';
export { startStandalone, type StandaloneOptions, type StandaloneServer } from './server.js';
