import { KitError, messageOf } from '../contract/errors.js';
import type { Review, ReviewState } from '../contract/reviews/index.js';
import { wordsOf } from '../contract/wording/index.js';
import type { FeatureOptions } from '../feature.js';
import { isByPerson, type Conversation, type Message, type Turn } from '../sessions/conversation.js';
import { RecordStore } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { newReviewId } from './archive.js';
import type { ReviewReader } from './reading/reader.js';
import { requestRecord, type Draft, type Ending, type Pending, type RequestRecord } from './request-record.js';
import { reviewRequest, type ReviewLanguage } from './request-text.js';

const ARMED_FOR_MS = 15 * 60 * 1000;
/** How dsh-thinking-review's own request begins. */
const REQUEST_TAG = /^\s*\[(?:复盘|review)\]/i;

export interface ReviewRequestsOptions extends FeatureOptions {
  reader: ReviewReader;
  hasCandidateCard: () => boolean;
  /** Stores a finished review, and says whether the person is now shown its candidates. Must be idempotent. */
  keep: (review: Review, candidates: string[]) => Promise<boolean>;
}

/** The language that the person last typed in. */
function languageOf(conversation: Conversation | undefined): ReviewLanguage {
  return /\p{Script=Han}/u.test(conversation?.request?.text.slice(0, 500) ?? '') ? 'zh' : 'en';
}

function outcomeOf({ outcome, undecided }: Ending): ReviewState['outcome'] {
  return undecided ? { kind: 'unclear', reviewId: undecided.id, text: undecided.text } : outcome;
}

/**
 * Asks for reviews and collects them. The request's own message names the turn, and the reply is read from the
 * session's log, so a running turn, a failed send or a restart cannot put another turn in its place.
 */
export class ReviewRequests {
  readonly #options: ReviewRequestsOptions;
  readonly #store: RecordStore<RequestRecord>;
  readonly #turns = new Turns();

  constructor(options: ReviewRequestsOptions) {
    this.#options = options;
    this.#store = new RecordStore(options.storage, {
      name: 'review-requests',
      version: 1,
      schema: requestRecord,
      session: 'id',
    });
    options.sessions.onNotice(async (notice) => {
      const { pending, armedAt } = this.#store.read(notice.sessionId) ?? {};
      if (notice.type === 'turn-start' && notice.turn.index === 0) options.changes.announce('review', notice.sessionId);
      if (!pending && armedAt === undefined) return;
      await this.#turns.take(notice.sessionId, async () => {
        if (notice.type === 'message' && isByPerson(notice.message)) await this.#bind(notice.sessionId, notice.message);
        await this.#settle(notice.sessionId);
      });
      options.changes.announce('review', notice.sessionId);
    });
  }

  /** Also collects a review whose turn ended while the host was down. */
  stateOf(sessionId: string): Promise<ReviewState> {
    return this.#turns.take(sessionId, () => this.#settle(sessionId));
  }

  async request(sessionId: string, language?: ReviewLanguage): Promise<ReviewState> {
    const { ports, sessions, hasCandidateCard, changes, requireOn } = this.#options;
    requireOn();
    await this.#turns.take(sessionId, async () => {
      const { stage, hasTurns, outcome } = await this.#settle(sessionId);
      // A second review would take the place of one that is still to be saved.
      if (outcome?.kind === 'not-saved') return;
      if (!hasTurns) throw new KitError('REVIEW_NOTHING_YET', 'This session has no turn of yours to review.');
      if (stage === 'queued' || stage === 'writing') return;
      const { pending, undecided } = this.#store.read(sessionId) ?? {};
      const stalled = stage === 'stalled' ? pending : undefined;
      const request = reviewRequest(language ?? languageOf(await sessions.find(sessionId)), hasCandidateCard());
      const { reviewId, messageId } = stalled ?? { reviewId: newReviewId(), messageId: crypto.randomUUID() };
      await this.#save(sessionId, { pending: { reviewId, messageId } });
      try {
        await ports.guidance?.prompt(sessionId, { ...request, id: messageId }, 'next-turn');
      } catch (cause) {
        await this.#save(sessionId, undecided ? { undecided } : {});
        throw new KitError('AGENT_UNREACHABLE', `The agent could not be asked: ${messageOf(cause)}`, { cause });
      }
    });
    changes.announce('review', sessionId);
    return this.stateOf(sessionId);
  }

  /** Takes the person's next message as the request, for a script that sends its own. */
  async arm(sessionId: string): Promise<void> {
    await this.#store.update(sessionId, (known) => ({ ...known, sessionId, armedAt: Date.now() }));
  }

  /** Archives a reply that was unclear, or lets it go. Does nothing once that one is decided, as in another tab. */
  async decide(sessionId: string, reviewId: string, isReview: boolean): Promise<void> {
    await this.#turns.take(sessionId, async () => {
      const { undecided, armedAt } = this.#store.read(sessionId) ?? {};
      if (undecided?.id !== reviewId) return;
      const ending = isReview ? await this.#archive(sessionId, undecided) : {};
      await this.#save(sessionId, armedAt === undefined ? ending : { ...ending, armedAt });
    });
    this.#options.changes.announce('review', sessionId);
  }

  async dismissOutcome(sessionId: string): Promise<void> {
    await this.#store.change(
      sessionId,
      (known) =>
        known && ((known.pending ?? known.armedAt ?? known.undecided) ? { ...known, outcome: undefined } : undefined),
    );
    this.#options.changes.announce('review', sessionId);
  }

  /** A review that was saved while its candidates were not is still awaited, and must not come back once deleted. */
  async forget({ id, sessionId }: Review): Promise<void> {
    const { pending, undecided } = this.#store.read(sessionId) ?? {};
    if ((pending?.reviewId ?? undecided?.id) === id) await this.#turns.take(sessionId, () => this.#save(sessionId, {}));
  }

  async awaitedSessions(): Promise<string[]> {
    const isAwaited = ({ pending, armedAt = 0 }: RequestRecord): boolean =>
      pending !== undefined || Date.now() - armedAt < ARMED_FOR_MS;
    return (await this.#store.all()).filter(isAwaited).map(({ sessionId }) => sessionId);
  }

  async idle(): Promise<void> {
    await this.#turns.idle();
    await this.#store.idle();
  }

  async #save(sessionId: string, fields: Omit<RequestRecord, 'sessionId'>): Promise<void> {
    await this.#store.change(sessionId, () => (Object.keys(fields).length > 0 ? { sessionId, ...fields } : undefined));
  }

  /** After a failed send the next message is an ordinary one, so an untagged request counts only if its reply is a review. */
  async #bind(sessionId: string, { id: messageId, text }: Message): Promise<void> {
    const { armedAt, pending } = this.#store.read(sessionId) ?? {};
    if (armedAt === undefined || pending) return;
    const bound = { reviewId: newReviewId(), messageId, mustLookLikeReview: !REQUEST_TAG.test(text) };
    // The script's own message may be further back in the queue.
    if (bound.mustLookLikeReview && this.#options.sessions.loaded(sessionId)?.queued.size) return;
    await this.#save(sessionId, Date.now() - armedAt < ARMED_FOR_MS ? { pending: bound } : {});
  }

  async #settle(sessionId: string): Promise<ReviewState> {
    const { sessions } = this.#options;
    const conversation = await sessions.find(sessionId);
    const hasTurns = conversation !== undefined && !conversation.isChildAgent && conversation.turns.length > 0;
    const { pending, ...earlier } = this.#store.read(sessionId) ?? { sessionId };
    if (!pending || !conversation) return { stage: 'idle', outcome: outcomeOf(earlier), hasTurns };

    const isRunning = sessions.isRunning(sessionId);
    const turn = conversation.turnOf(pending.messageId);
    if (!turn && conversation.queued.has(pending.messageId))
      return { stage: isRunning ? 'queued' : 'stalled', hasTurns };
    if (turn && !turn.hasEnded && isRunning && turn === conversation.turns.at(-1))
      return { stage: 'writing', hasTurns };
    try {
      const ending = await this.#collect(sessionId, pending, turn);
      await this.#save(sessionId, ending);
      return { stage: 'idle', outcome: outcomeOf(ending), hasTurns };
    } catch (error) {
      // The request stays, so the next look at this session tries again.
      return {
        stage: 'idle',
        outcome: { kind: 'not-saved', detail: messageOf(error), cause: wordsOf(error) },
        hasTurns,
      };
    }
  }

  async #collect(sessionId: string, pending: Pending, turn: Turn | undefined): Promise<Ending> {
    if (!turn) return { outcome: { kind: 'withdrawn' } };
    const { verdict, endedEarly, ...reading } = await this.#options.reader.read(pending.messageId, turn);
    if (pending.mustLookLikeReview && verdict !== 'review') return {};
    if (!turn.isComplete && !endedEarly) return { outcome: { kind: 'stopped' } };
    const draft = { id: pending.reviewId, createdAt: turn.endedAt, ...reading };
    // A script that names its own request a review may have asked for any form.
    const isOwnForm = pending.mustLookLikeReview === false && verdict === 'unclear';
    if (verdict === 'review' || isOwnForm) return this.#archive(sessionId, draft);
    return verdict === 'unclear' ? { undecided: draft } : { outcome: { kind: verdict } };
  }

  async #archive(sessionId: string, { candidates, ...draft }: Draft): Promise<Ending> {
    const { sessions, keep } = this.#options;
    const project = await sessions.projectOf((await sessions.find(sessionId))?.project ?? '');
    const title = await sessions.titleOf(sessionId).catch(() => undefined);
    const hasCard = await keep({ ...draft, sessionId, title: title ?? '', project }, candidates);
    return hasCard ? {} : { outcome: { kind: 'archived' } };
  }
}
