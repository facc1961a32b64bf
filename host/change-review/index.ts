import type { FindInChanges } from '../contract/change-review/index.js';
import { routes } from '../contract/change-review/routes.js';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import { KitError } from '../contract/errors.js';
import type { Feature, FeatureOptions } from '../feature.js';
import type { FeedbackService } from '../feedback/index.js';
import { serve, type Handlers } from '../http/route.js';
import type { ChangeReview } from './review.js';
import { openTotals } from './totals.js';

export interface ChangeReviewFeature extends Feature {
  findQuote: FindInChanges;
}

export function createChangeReview(
  { storage, sessions, changes, isOn, requireOn }: FeatureOptions,
  feedback: FeedbackService,
  checkpoints: CheckpointService,
): ChangeReviewFeature {
  const options = { storage, totals: openTotals(storage), sessions, feedback, checkpoints };
  /** Loaded by its first request, so that it adds nothing to the runtime's start. */
  let loading: Promise<ChangeReview> | undefined;

  const announce = (sessionId: string | undefined): void => changes.announce('change-review', sessionId);
  checkpoints.history.onChange(announce);
  // An approval and a round of feedback each begin a scope.
  sessions.onNotice(({ sessionId, type }) => type === 'approval' && announce(sessionId));
  changes.subscribe((topic, sessionId) => (topic === 'feedback' || topic === 'settings') && announce(sessionId));

  function review(): Promise<ChangeReview> {
    requireOn();
    if (!checkpoints.isOn())
      throw new KitError('FEATURE_OFF', 'Changes can be reviewed only while checkpoints are on.', {
        params: { reason: 'needs-checkpoints' },
      });
    loading ??= import('./review.js').then(({ ChangeReview }) => new ChangeReview(options));
    return loading;
  }

  const handlers: Handlers<typeof routes> = {
    async 'change-review'({ sessionId }) {
      requireOn();
      return checkpoints.isOn() ? (await review()).summary(sessionId) : { turns: [], scopes: [] };
    },
    'change-review/changes': async (scoped) => (await review()).changes(scoped),
    'change-review/revert': async (request) => ({ receipt: await (await review()).revert(request) }),
    async 'change-review/pin'(scoped) {
      await (await review()).pin(scoped);
      return {};
    },
  };

  const findQuote: FindInChanges = async (sessionId, turn, quote) =>
    isOn() && checkpoints.isOn() ? (await review()).findQuote(sessionId, turn, quote) : undefined;

  return { routes: serve(routes, handlers), findQuote, close: async () => (await loading)?.close() };
}
