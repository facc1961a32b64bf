import type { ChangeSummary, FindInChanges } from '../contract/change-review/index.js';
import { routes } from '../contract/change-review/routes.js';
import type { CheckpointService } from '../contract/checkpoints/service.js';
import { KitError } from '../contract/errors.js';
import type { Feature, FeatureOptions } from '../feature.js';
import type { FeedbackService } from '../feedback/index.js';
import { serve, type Handlers } from '../http/route.js';
import type { ChangeReview } from './review.js';
import { Scopes } from './scopes.js';
import { Summaries } from './summaries.js';
import { openTotals } from './totals.js';

export interface ChangeReviewFeature extends Feature {
  findQuote: FindInChanges;
}

export function createChangeReview(
  { storage, sessions, changes, isOn, requireOn }: FeatureOptions,
  feedback: FeedbackService,
  checkpoints: CheckpointService,
): ChangeReviewFeature {
  /** Loaded when files are first compared, so that it adds nothing to the runtime's start or to opening a session. */
  let loading: Promise<ChangeReview> | undefined;
  const summaries = new Summaries(storage, openTotals(storage), checkpoints.history, async (sessionId, turn) =>
    (await load()).madeIn(sessionId, turn),
  );

  const announce = (sessionId: string | undefined): void => changes.announce('change-review', sessionId);
  checkpoints.history.onChange(announce);
  // An approval and a round of feedback each begin a scope.
  sessions.onNotice(({ sessionId, type }) => type === 'approval' && announce(sessionId));
  changes.subscribe((topic, sessionId) => (topic === 'feedback' || topic === 'settings') && announce(sessionId));

  function load(): Promise<ChangeReview> {
    loading ??= import('./review.js').then(({ ChangeReview }) => new ChangeReview({ sessions, feedback, checkpoints }));
    return loading;
  }

  function review(): Promise<ChangeReview> {
    requireOn();
    if (!checkpoints.isOn())
      throw new KitError('FEATURE_OFF', 'Changes can be reviewed only while checkpoints are on.', {
        params: { reason: 'needs-checkpoints' },
      });
    return load();
  }

  async function summary(sessionId: string): Promise<ChangeSummary> {
    requireOn();
    const turns = checkpoints.isOn() ? await summaries.of(sessionId) : [];
    if (turns.length === 0) return { turns, scopes: [] };
    return { turns, scopes: new Scopes(sessionId, await sessions.read(sessionId), feedback).available };
  }

  const handlers: Handlers<typeof routes> = {
    'change-review': ({ sessionId }) => summary(sessionId),
    'change-review/changes': async (scoped) => (await review()).changes(scoped),
    'change-review/revert': async (request) => ({ receipt: await (await review()).revert(request) }),
    async 'change-review/pin'(scoped) {
      await (await review()).pin(scoped);
      return {};
    },
  };

  const findQuote: FindInChanges = async (sessionId, turn, quote) =>
    isOn() && checkpoints.isOn() ? (await review()).findQuote(sessionId, turn, quote) : undefined;

  async function close(): Promise<void> {
    await summaries.idle();
    await (await loading)?.close();
  }

  return { routes: serve(routes, handlers), findQuote, close };
}
