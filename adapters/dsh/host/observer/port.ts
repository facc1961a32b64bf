import { messageOf } from '../../../../host/contract/errors.js';
import type { ObserverPort } from '../../../../host/observer/port.js';
import type { Context } from '../../cordis.js';
import { LogReader } from '../seams/log/reader.js';
import { listModels } from '../seams/models.js';
import type { Report } from '../seams/services.js';
import { isChild, liveSession, type Session } from '../seams/sessions.js';
import { generate, hasModel, type DshReply } from './call.js';
import { snapshotOf, type DshSnapshot, type ModelRequest } from './request.js';

interface Initiators {
  currentInitiator?(): { id: string } | undefined;
}

/** DSH's own test needs its package. Titles and compaction have a purpose, and side calls no initiator. */
function mainSessionOf(ctx: Context, request: ModelRequest): Session | undefined {
  const { sessionId, purpose } = request;
  if (sessionId === undefined || purpose !== undefined || !Object.isFrozen(request)) return undefined;
  const agents = ctx.get('agents') as Initiators | undefined;
  if (agents?.currentInitiator && agents.currentInitiator()?.id !== sessionId) return undefined;
  const session = liveSession(ctx, sessionId);
  return session && !isChild(session.header) ? session : undefined;
}

export function observerPort(ctx: Context, report: Report): ObserverPort<DshSnapshot, DshReply> {
  return {
    onRequest: (listener) =>
      ctx.on('llm/stream', (request: ModelRequest, next: () => unknown) => {
        try {
          const session = mainSessionOf(ctx, request);
          const place = session && LogReader.of(session).step;
          if (place)
            listener({
              sessionId: session.header.id,
              turn: place.turn,
              step: place.step,
              snapshot: snapshotOf(request),
            });
        } catch (error) {
          report(`The observer missed a request: ${messageOf(error)}`);
        }
        return next();
      }),
    onClosed: (listener) => ctx.on('session/disposed', ({ header }: Session) => listener(header.id)),
    models: () => listModels(ctx),
    hasModel: (model) => hasModel(ctx, model),
    generate: (call) => generate(ctx, call),
  };
}
