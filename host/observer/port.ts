import type { ModelOption } from '../contract/branches/index.js';
import type { ObserverModel, ObserverUsage } from '../contract/observer/index.js';
import type { Passages } from './evidence/passages.js';

/** A request of the main loop, in whatever form the runtime needs to send it again. It is never stored. */
export interface Snapshot {
  model: ObserverModel;
  /** What was said and what tools were given and returned. Not the system prompt, nor reasoning. */
  texts(): Iterable<string>;
}

export interface MainRequest<Kept extends Snapshot = Snapshot> {
  sessionId: string;
  turn: number;
  /** Counted from 1 in each turn. A step that is tried again is reported again. */
  step: number;
  snapshot: Kept;
}

/** One reply of a model. A port may add what it needs to go on from it. */
export interface Generation {
  text: string;
  finish: 'stop' | 'tool-calls' | 'max-tokens' | 'error';
  /** Why `finish` is `error`. */
  failure?: string | undefined;
  tokens: Omit<ObserverUsage, 'calls'>;
  /** Whether `leastEffort` would have made the model reason less. */
  canLowerEffort: boolean;
}

export interface ModelCall<Kept extends Snapshot = Snapshot, Reply extends Generation = Generation> {
  sessionId: string;
  /** Sent unchanged before the prompt. If absent, the prompt stands alone. */
  snapshot: Kept | undefined;
  prompt: string;
  /** A reply to this prompt that called tools. It is sent back with `result` as the error of each call. */
  refused?: { reply: Reply; result: string } | undefined;
  /** In place of the session's model. */
  model: ObserverModel | undefined;
  leastEffort: boolean;
  maxTokens: number;
  signal: AbortSignal;
}

/** Shows the observer the main loop's requests, and calls a model for it. */
export interface ObserverPort<Kept extends Snapshot = Snapshot, Reply extends Generation = Generation> {
  /** Reports the steps of main sessions, never a child agent's or a side call. Returns a disposer. */
  onRequest(listener: (request: MainRequest<Kept>) => void): () => void;
  /** Reports that the runtime has let go of a session. Returns a disposer. */
  onClosed(listener: (sessionId: string) => void): () => void;
  /** What the person can read of a session, loaded or stored. Without it, evidence leads to no place in the conversation. */
  passages?(sessionId: string): Promise<Passages>;
  models(): Promise<ModelOption[]>;
  hasModel(model: ObserverModel): Promise<boolean>;
  /** Runs no tool and writes to no conversation. */
  generate(call: ModelCall<Kept, Reply>): Promise<Reply>;
}
