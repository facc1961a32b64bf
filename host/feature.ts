import type { Words } from './contract/errors.js';
import type { InterfaceLanguage } from './contract/language-routes.js';
import type { FeatureId, OffReason } from './contract/status.js';
import type { ChangeFeed } from './http/change-feed.js';
import type { Route } from './http/route.js';
import type { Ports } from './ports.js';
import type { Sessions } from './sessions/index.js';
import type { Storage } from './storage/record-store.js';

/** What the composition root hands every part of the host. */
export interface CommonOptions {
  storage: Storage;
  ports: Ports;
  sessions: Sessions;
  changes: ChangeFeed;
}

export interface FeatureOptions extends CommonOptions {
  /** False while it is switched off, lacks a port or gives way to the plugin that it replaces. */
  isOn: () => boolean;
  whyOff: () => OffReason | undefined;
  /** Throws `FEATURE_OFF` unless it is on. */
  requireOn: () => void;
}

/** A tool for the runtime to offer its agents while the feature is on. */
export interface AgentTool {
  feature: FeatureId;
  name: string;
  description: string;
  /** JSON Schema. `run` checks its input itself. */
  parameters: object;
  /** A runtime should not list it for child agents. It refuses them in any case. */
  isForMainAgents?: boolean;
  /** Resolves to JSON. The message of what it throws is meant for the model. */
  run(input: unknown, callerSessionId: string | undefined, signal?: AbortSignal): Promise<object>;
}

export type FeatureTool = Omit<AgentTool, 'feature'>;

/** A slash command for the runtime to offer the person while the feature is on. */
export interface PersonCommand {
  feature: FeatureId;
  /** Without the slash. */
  name: string;
  description: Words;
  /** What follows the name, for a command that takes something. */
  hint?: Words;
  /**
   * Resolves to a line for the person. The message of what it throws is meant for them too.
   * `language` is by default the last that a page named.
   */
  run(input: string, sessionId: string, language?: InterfaceLanguage): Promise<string>;
}

export interface FeatureCommand extends Omit<PersonCommand, 'feature' | 'run'> {
  /** `language` is undefined if no page has named one. */
  run(input: string, sessionId: string, language: InterfaceLanguage | undefined): Promise<string>;
}

/** A feature at work, or something that several features share. */
export interface Part {
  routes: Route[];
  /** Saves what living sessions need of these deleted ones. What it resolves to runs once their records are gone. */
  beforeForgetting?: (sessionIds: string[]) => Promise<() => Promise<void>>;
  /** Stops listening to the runtime, and waits for writes under way. */
  close(): Promise<void>;
}

export interface Feature extends Part {
  tools?: FeatureTool[];
  commands?: FeatureCommand[];
}
