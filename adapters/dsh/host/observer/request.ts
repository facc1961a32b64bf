import type { Snapshot } from '../../../../host/observer/port.js';
import type { Message } from '../seams/messages.js';
import { ModelContext } from '../seams/model-context.js';

/** What `llm.stream` takes. Releases add fields, so a request is spread and never rebuilt. */
export interface ModelRequest {
  provider: string;
  model: string;
  messages: readonly Message[];
  reasoningEffort?: string | undefined;
  temperature?: number | undefined;
  maxTokens?: number | undefined;
  stop?: string[] | undefined;
  sessionId?: string;
  purpose?: string;
  signal?: AbortSignal;
}

export interface DshSnapshot extends Snapshot {
  request: ModelRequest;
}

/** The request is frozen, so holding it is enough. */
export function snapshotOf(request: ModelRequest): DshSnapshot {
  const context = new ModelContext(() => request.messages);
  return { request, model: { provider: request.provider, model: request.model }, texts: () => context.texts() };
}
