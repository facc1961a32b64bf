import type { FeatureId } from '../../host/contract/status.js';
import type { AgentTool } from '../../host/feature.js';
import type { Storage } from '../../host/storage/collection.js';
import type { Application } from './application.js';
import type { Asks } from './asks.js';
import type { Hooks } from './hooks.js';
import type { Outbox } from './outbox.js';
import type { SessionPool } from './session-pool.js';

/** The provider that the host is told of. An application has only the one way to call a model. */
export const PROVIDER = 'chat';

/** What the parts of one chat adapter share. */
export interface Runtime {
  application: Application;
  hooks: Hooks;
  pool: SessionPool;
  outbox: Outbox;
  asks: Asks;
  /** The host's, of the features that are on. */
  tools: () => readonly AgentTool[];
  isOn: (feature: FeatureId) => boolean;
  /** Tells the pages that show a session to read it again. */
  announce: (sessionId: string) => void;
  report: Storage['report'];
}
