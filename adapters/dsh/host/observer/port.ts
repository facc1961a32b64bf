import type { ObserverPort } from '../../../../host/observer/port.js';
import type { Context } from '../../cordis.js';
import { passagesOf } from '../seams/log/passages.js';
import { LogReader } from '../seams/log/reader.js';
import { onMainRequest } from '../seams/model-requests.js';
import { hasModel, listModels } from '../seams/models.js';
import type { Report } from '../seams/services.js';
import type { Session } from '../seams/sessions.js';
import { generate, type DshReply } from './call.js';
import { snapshotOf, type DshSnapshot } from './request.js';

export function observerPort(ctx: Context, report: Report): ObserverPort<DshSnapshot, DshReply> {
  return {
    onRequest: (listener) =>
      onMainRequest(ctx, report, (session, request) => {
        const place = LogReader.of(session).step;
        if (!place) return;
        listener({ sessionId: session.header.id, turn: place.turn, step: place.step, snapshot: snapshotOf(request) });
      }),
    onClosed: (listener) => ctx.on('session/disposed', ({ header }: Session) => listener(header.id)),
    passages: (sessionId) => passagesOf(ctx, sessionId),
    models: () => listModels(ctx),
    hasModel: (model) => hasModel(ctx, model),
    generate: (call) => generate(ctx, call),
  };
}
