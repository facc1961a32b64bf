import * as v from 'valibot';
import { KitError, messageOf } from '../contract/errors.js';
import { MIN_REVIEW_LENGTH, type Review, type ReviewOutcome, type ReviewState } from '../contract/reviews/index.js';
import type { FeatureOptions } from '../feature.js';
import { isByPerson, type Conversation, type Message, type Turn } from '../sessions/conversation.js';
import { RecordStore } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { newReviewId } from './archive.js';
import { parseReview } from './parse-review.js';
import { reviewRequest, type ReviewLanguage } from './request-text.js';

const sessionRecord = v.object({
  sessionId: v.string(),
  /** The review that is awaited, and the message whose turn will hold it. */
  pending: v.optional(
    v.object({ reviewId: v.string(), messageId: v.string(), mustLookLikeReview: v.optional(v.boolean()) }),
  ),
  /** When a script said that the person's next message asks for a review. */
  armedAt: v.optional(v.number()),
  outcome: v.optional(v.object({ kind: v.picklist(['archived', 'too-short', 'stopped', 'withdrawn']) })),
});
type SessionRecord = v.InferOutput<typeof sessionRecord>;
type Pending = NonNullable<SessionRecord['pending']>;

const ARMED_FOR_MS = 15 * 60 * 1000;
/** How dsh-thinking-review's own request begins. */
const REQUEST_TAG = /^\s*\[(?:复盘|review)\]/i;

export interface ReviewRequestsOptions extends FeatureOptions {
  hasCandidateCard: () => boolean;
  /** Stores a finished review, and says whether the person is now shown its candidates. Must be idempotent. */
  keep: (review: Review, candidates: string[]) => Promise<boolean>;
}

function replyTo(messageId: string, { messages, replies }: Turn): string {
  const asked = messages.find(({ id }) => id === messageId)?.seq ?? 0;
  return replies.flatMap(({ seq, text }) => (seq > asked && text.trim() ? [text.trim()] : [])).join('\n\n');
}

/**
 * Asks for reviews and collects them. The request's own message names the turn, and the reply is read from the
 * session's log, so a running turn, a failed send or a restart cannot put another turn in its place.
 */
export class ReviewRequests {
  readonly #options: ReviewRequestsOptions;
  readonly #store: RecordStore<SessionRecord>;
  readonly #turns = new Turns();

  constructor(options: ReviewRequestsOptions) {
    this.#options = options;
    this.#store = new RecordStore(options.storage, {
      name: 'review-requests',
      version: 1,
      schema: sessionRecord,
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

  async request(sessionId: string, language: ReviewLanguage): Promise<ReviewState> {
    const { ports, hasCandidateCard, changes } = this.#options;
    await this.#turns.take(sessionId, async () => {
      const { stage, hasTurns, outcome } = await this.#settle(sessionId);
      // A second review would take the place of one that is still to be saved.
      if (outcome?.kind === 'not-saved') return;
      if (!hasTurns) throw new KitError('REVIEW_NOTHING_YET', 'This session has no turn of yours to review.');
      if (stage === 'queued' || stage === 'writing') return;
      const stalled = stage === 'stalled' ? this.#store.read(sessionId)?.pending : undefined;
      const { reviewId, messageId } = stalled ?? { reviewId: newReviewId(), messageId: crypto.randomUUID() };
      await this.#save(sessionId, { pending: { reviewId, messageId } });
      try {
        await ports.guidance?.prompt(
          sessionId,
          { ...reviewRequest(language, hasCandidateCard()), id: messageId },
          'next-turn',
        );
      } catch (cause) {
        await this.#save(sessionId, {});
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

  async dismissOutcome(sessionId: string): Promise<void> {
    await this.#store.change(
      sessionId,
      (known) => known && ((known.pending ?? known.armedAt) ? { ...known, outcome: undefined } : undefined),
    );
    this.#options.changes.announce('review', sessionId);
  }

  /** A review that was saved while its candidates were not is still awaited, and must not come back once deleted. */
  async forget({ id, sessionId }: Review): Promise<void> {
    if (this.#store.read(sessionId)?.pending?.reviewId === id)
      await this.#turns.take(sessionId, () => this.#save(sessionId, {}));
  }

  async awaitedSessions(): Promise<string[]> {
    const isAwaited = ({ pending, armedAt = 0 }: SessionRecord): boolean =>
      pending !== undefined || Date.now() - armedAt < ARMED_FOR_MS;
    return (await this.#store.all()).filter(isAwaited).map(({ sessionId }) => sessionId);
  }

  async idle(): Promise<void> {
    await this.#turns.idle();
    await this.#store.idle();
  }

  async #save(sessionId: string, fields: Omit<SessionRecord, 'sessionId'>): Promise<void> {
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
    const { pending, outcome } = this.#store.read(sessionId) ?? {};
    if (!pending || !conversation) return { stage: 'idle', outcome, hasTurns };

    const isRunning = sessions.isRunning(sessionId);
    const turn = conversation.turnOf(pending.messageId);
    if (!turn && conversation.queued.has(pending.messageId))
      return { stage: isRunning ? 'queued' : 'stalled', hasTurns };
    if (turn && !turn.hasEnded && isRunning && turn === conversation.turns.at(-1))
      return { stage: 'writing', hasTurns };
    try {
      const kind = await this.#collect(sessionId, pending, conversation, turn);
      const ended = kind ? { outcome: { kind } } : {};
      await this.#save(sessionId, ended);
      return { stage: 'idle', ...ended, hasTurns };
    } catch (error) {
      // The request stays, so the next look at this session tries again.
      return { stage: 'idle', outcome: { kind: 'not-saved', detail: messageOf(error) }, hasTurns };
    }
  }

  async #collect(
    sessionId: string,
    pending: Pending,
    { project }: Conversation,
    turn: Turn | undefined,
  ): Promise<Exclude<ReviewOutcome, 'not-saved'> | undefined> {
    if (!turn) return 'withdrawn';
    const text = replyTo(pending.messageId, turn);
    const { sectionCount, summary, candidates } = parseReview(text);
    if (pending.mustLookLikeReview && sectionCount < 2) return undefined;
    if (!turn.isComplete) return 'stopped';
    if (Array.from(text).length < MIN_REVIEW_LENGTH) return 'too-short';
    const title = await this.#options.sessions.titleOf(sessionId).catch(() => undefined);
    const hasCard = await this.#options.keep(
      { id: pending.reviewId, sessionId, title: title ?? '', project, createdAt: turn.endedAt, summary, text },
      candidates,
    );
    return hasCard ? undefined : 'archived';
  }
}
