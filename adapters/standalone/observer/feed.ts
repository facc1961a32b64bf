import * as v from 'valibot';
import { KitError } from '../../../host/contract/errors.js';
import type { FeedEvent } from '../../../host/contract/observer/index.js';
import { feedRoutes } from '../../../host/contract/observer/routes.js';
import { identifier } from '../../../host/contract/schemas.js';
import { serve, type Route } from '../../../host/http/route.js';

const counted = v.pipe(v.number(), v.safeInteger('must be a whole number'), v.minValue(1, 'is counted from 1'));
const inSession = {
  sessionId: identifier,
  project: v.optional(v.pipe(v.string(), v.maxLength(4096, 'is over 4096 characters'))),
};
export const feedEvent = v.variant('type', [
  v.strictObject({ type: v.picklist(['message', 'reply']), ...inSession, turn: counted, text: v.string() }),
  v.strictObject({
    type: v.literal('request'),
    ...inSession,
    turn: counted,
    step: counted,
    messages: v.pipe(v.array(v.looseObject({ role: v.string() })), v.nonEmpty('must not be empty')),
    tools: v.optional(v.array(v.looseObject({}))),
  }),
  v.strictObject({ type: v.literal('end'), ...inSession, turn: counted, changedFiles: v.boolean() }),
  v.strictObject({ type: v.literal('close'), ...inSession }),
]);

/** `POST observer/feed`, for a client in another process or in the page. */
export function feedRoute(runtime: { feed: (event: FeedEvent) => void } | undefined): Route {
  const [route] = serve(feedRoutes, {
    'observer/feed'(event) {
      if (!runtime)
        throw new KitError('OBSERVER_PAUSED', 'No model endpoint is set.', { params: { reason: 'no-endpoint' } });
      runtime.feed(event);
      return {};
    },
  });
  return route as Route;
}
