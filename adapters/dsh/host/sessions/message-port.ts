import type { MessagePort } from '../../../../host/sessions/ports.js';
import type { Context } from '../../cordis.js';
import { LogReader } from '../seams/log/reader.js';
import { requireSessionApi } from '../seams/session-api.js';

export function messagePort(ctx: Context): MessagePort {
  return {
    async hasReceived(sessionId, requestId) {
      const { session } = await requireSessionApi(ctx).agent(sessionId);
      return LogReader.of(session).inbox.hasReceived(requestId);
    },

    async send(sessionId, { requestId, text, images, timeZone }) {
      const content = [
        ...images.map((image) => ({ type: 'image', ...image })),
        ...(text.trim() === '' ? [] : [{ type: 'text', text }]),
      ];
      await requireSessionApi(ctx).prompt(requestId, { sessionId, mode: 'queue', content, clientTimeZone: timeZone });
    },
  };
}
