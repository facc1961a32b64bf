import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { isEmptyFeedback } from '../contract/feedback/comments.js';
import type { Round } from '../contract/feedback/rounds.js';
import { round, type message } from '../contract/feedback/schemas.js';
import type { MessageSubjectKind, SubjectRef } from '../contract/feedback/subjects.js';
import { feedbackMessage } from '../contract/feedback/wording.js';
import type { Sessions } from '../sessions/index.js';
import type { HistoryFormat, HistoryStore, Owner } from './history-store.js';
import type { RoundRecorder } from './round-recorder.js';
import type { Rounds } from './rounds.js';

type OutgoingMessage = v.InferOutput<typeof message>;

/** A version becomes a round only once feedback on it is sent. */
const SENT_ROUNDS: HistoryFormat<{ rounds: Round[] }> = {
  collection: {
    name: 'rounds',
    version: 1,
    schema: v.object({ sessionId: v.string(), subject: v.string(), rounds: v.array(round) }),
  },
  startingWith: (rounds) => ({ rounds }),
  allRoundsOf: ({ rounds }) => rounds,
  roundsAt: ({ rounds }, time) => rounds.filter(({ shownAt }) => shownAt <= time),
};

function ownerOf({ sessionId, kind, id }: SubjectRef): Owner {
  return { sessionId, subject: `${kind}/${id}` };
}

export interface MessageDeliveryOptions {
  sessions: Sessions;
  rounds: Rounds;
  recorder: RoundRecorder;
  onRecorded: (sessionId: string) => void;
}

/** Sends feedback as one message from the person, and keeps its round. */
export class MessageDelivery {
  readonly #options: MessageDeliveryOptions;
  readonly #store: HistoryStore<{ rounds: Round[] }>;

  constructor(options: MessageDeliveryOptions) {
    this.#options = options;
    this.#store = options.rounds.open(SENT_ROUNDS);
  }

  roundsOf(subject: SubjectRef<MessageSubjectKind>): Round[] {
    return this.#store.read(ownerOf(subject)).rounds;
  }

  /** Resolves once the message is in the session, where it waits for a running turn. Idempotent by `id`. */
  async send(outgoing: OutgoingMessage): Promise<void> {
    const { subject, id, feedback, timeZone } = outgoing;
    if (isEmptyFeedback(feedback)) throw new KitError('INVALID_INPUT', 'There is no feedback to send.');
    const name = JSON.stringify([ownerOf(subject), id]);
    const requestId = `feedback-${createHash('sha256').update(name).digest('hex')}`;
    const sentAt = Date.now();
    const text = feedbackMessage(feedback, subject.kind);
    await this.#options.sessions.send(subject.sessionId, { requestId, text, timeZone });
    await this.#options.recorder.record(requestId, () => this.#writeRound(outgoing, sentAt));
  }

  async #writeRound({ subject, id, snapshot, feedback }: OutgoingMessage, sentAt: number): Promise<void> {
    if (this.roundsOf(subject).some(({ decisionId }) => decisionId === id)) return;
    const revision = await this.#options.rounds.revisions.keep(snapshot);
    const sent: Round = { revision, shownAt: sentAt, feedback, decisionId: id };
    await this.#store.update(ownerOf(subject), (history) => {
      if (history.rounds.some(({ decisionId }) => decisionId === id)) return history;
      // A round whose first write failed may come after a later one.
      return { rounds: [...history.rounds, sent].sort((a, b) => a.shownAt - b.shownAt) };
    });
    this.#options.onRecorded(subject.sessionId);
  }
}
