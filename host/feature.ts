import type { ChangeFeed } from './http/change-feed.js';
import type { Route } from './http/route.js';
import type { Ports } from './ports.js';
import type { Sessions } from './sessions/index.js';
import type { Storage } from './storage/record-store.js';

/** What the composition root hands every feature. */
export interface FeatureOptions {
  storage: Storage;
  ports: Ports;
  sessions: Sessions;
  changes: ChangeFeed;
  /** False while it is switched off, lacks a port or gives way to the plugin that it replaces. */
  isOn: () => boolean;
  /** Throws `FEATURE_OFF` unless it is on. */
  requireOn: () => void;
}

export interface Feature {
  routes: Route[];
  /** Stops listening to the runtime, and waits for writes under way. */
  close(): Promise<void>;
}
