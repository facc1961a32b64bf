import type { Snapshot } from '../../../../host/observer/port.js';
import { ModelContext } from '../seams/model-context.js';
import type { ModelRequest } from '../seams/model-requests.js';

export interface DshSnapshot extends Snapshot {
  request: ModelRequest;
}

/** The request is frozen, so holding it is enough. */
export function snapshotOf(request: ModelRequest): DshSnapshot {
  const context = new ModelContext(() => request.messages);
  return { request, model: { provider: request.provider, model: request.model }, texts: () => context.texts() };
}
