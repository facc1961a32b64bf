import { FEATURES } from '../../contract/features.js';
import type { Route } from '../../http/route.js';
import type { Successors } from '../successors.js';
import { describeArchive } from './review-routes.js';
import { fieldsOf, idIn, thinkingReviewRoute } from './route.js';

/** The clarification routes of dsh-thinking-review 1.3.0. */
export function clarifyRoutes({ clarify, reviews, sessions }: Successors): Route[] {
  const { id } = FEATURES.clarify;
  return [
    thinkingReviewRoute(id, 'state', async (request) => {
      const fields = await fieldsOf(request);
      const session = idIn(fields, 'session');
      const { enabled } = await (request.method === 'POST'
        ? clarify.setEnabled(session, fields.enabled === true)
        : clarify.stateOf(session));
      return { session, enabled };
    }),
    thinkingReviewRoute(id, 'text', () => Promise.resolve(clarify.section)),
    thinkingReviewRoute(id, 'mounted', async () => {
      const enabled = await clarify.enabledSessions();
      const mounted = enabled.filter((sessionId) => sessions.loaded(sessionId) !== undefined);
      return { enabled, mounted, stateFile: clarify.folder, ...(await describeArchive(reviews)) };
    }),
  ];
}
