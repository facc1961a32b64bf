import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { Round, RoundMessage } from '../contract/feedback/rounds.js';
import { round } from '../contract/feedback/schemas.js';
import type { MessageSubjectKind, SubjectRef } from '../contract/feedback/subjects.js';
import type { HistoryFormat, HistoryStore, Owner } from './history-store.js';
import type { Rounds } from './rounds.js';

export interface MessageRound extends Round {
  message: RoundMessage;
}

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

const REQUEST_PREFIX = 'feedback-';

const recordOf = (sessionId: string): Owner => ({ sessionId, subject: 'messages' });
const hasMessage = (sent: Round): sent is MessageRound => sent.message !== undefined;

function ownerOf({ sessionId, kind, id }: SubjectRef): Owner {
  return { sessionId, subject: `${kind}/${id}` };
}

export function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** The same for each attempt at one delivery, and another in each session. */
export function requestIdOf(subject: SubjectRef, deliveryId: string): string {
  return `${REQUEST_PREFIX}${digestOf(JSON.stringify([ownerOf(subject), deliveryId]))}`;
}

export function isFeedbackRequest(requestId: string): boolean {
  return requestId.startsWith(REQUEST_PREFIX);
}

/** The rounds that went as messages. One record holds all of a session's, so that a message leads to its round. */
export class MessageRounds {
  readonly #store: HistoryStore<{ rounds: Round[] }>;

  constructor(
    private readonly rounds: Rounds,
    private readonly onChange: (sessionId: string) => void,
  ) {
    this.#store = rounds.open(SENT_ROUNDS);
  }

  /** Oldest first, whatever became of them. */
  inSession(sessionId: string): MessageRound[] {
    return this.#store.read(recordOf(sessionId)).rounds.filter(hasMessage);
  }

  inParentOf(sessionId: string): MessageRound[] {
    const parentId = this.rounds.parentOf(sessionId);
    return parentId === undefined ? [] : this.inSession(parentId);
  }

  on(subject: SubjectRef<MessageSubjectKind>): MessageRound[] {
    const isOnSubject = ({ message }: MessageRound): boolean =>
      message.kind === subject.kind && message.subjectId === subject.id;
    return this.inSession(subject.sessionId).filter(isOnSubject);
  }

  /** Idempotent. */
  async add(
    subject: SubjectRef<MessageSubjectKind>,
    sent: Omit<MessageRound, 'revision'>,
    snapshot: string,
  ): Promise<void> {
    if (this.on(subject).some(({ decisionId }) => decisionId === sent.decisionId)) return;
    const revision = await this.rounds.revisions.keep(snapshot);
    await this.put(subject.sessionId, { ...sent, revision });
  }

  /** Takes the place of the round of the same request. */
  async put(sessionId: string, sent: MessageRound): Promise<void> {
    await this.#store.update(recordOf(sessionId), ({ rounds }) => {
      const others = rounds.filter(({ message }) => message?.requestId !== sent.message.requestId);
      // A round whose first write failed may come after a later one.
      return { rounds: [...others, sent].sort((a, b) => a.shownAt - b.shownAt) };
    });
    this.onChange(sessionId);
  }
}
