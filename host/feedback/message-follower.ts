import type { FeedbackMessage, SentRounds } from '../contract/feedback/rounds.js';
import { MESSAGE_START, type MessageSubjectKind, type SubjectRef } from '../contract/feedback/subjects.js';
import { isByPerson, type Conversation, type Message } from '../sessions/conversation.js';
import type { SessionNotice, Sessions } from '../sessions/index.js';
import { Turns } from '../storage/turns.js';
import type { DraftBackups } from './draft-backups.js';
import { isFeedbackRequest, type MessageRounds } from './message-rounds.js';
import { fateOf, findMessage, saysTheSame, type Fate, type SessionState } from './progress.js';
import { returnedDraft } from './returned-draft.js';

export interface MessageFollowerOptions {
  sessions: Sessions;
  sent: MessageRounds;
  drafts: DraftBackups;
  onChange: (sessionId: string) => void;
}

/** Follows each message of feedback through the session's log: the queue, its turn, and branches that send it again. */
export class MessageFollower {
  /** By session. */
  readonly #writing = new Turns();

  constructor(private readonly options: MessageFollowerOptions) {}

  async roundsOf(subject: SubjectRef<MessageSubjectKind>): Promise<SentRounds> {
    const { sessionId } = subject;
    const all = this.options.sent.on(subject);
    const session = all.length > 0 ? await this.#find(sessionId) : undefined;
    const fates = all.map((round): Fate => (session ? fateOf(round, session) : 'unknown'));
    // Nobody was listening if it was withdrawn while the kit was away.
    if (fates.includes('withdrawn')) await this.#returnWithdrawn(sessionId);
    return {
      rounds: all.flatMap((round, index) => {
        const fate = fates[index];
        if (fate === 'unknown') return round;
        return typeof fate === 'object' ? { ...round, progress: fate } : [];
      }),
      ...(fates.at(-1) === 'withdrawn' && { wasWithdrawn: true }),
    };
  }

  async messagesIn(sessionId: string): Promise<FeedbackMessage[]> {
    const conversation = await this.options.sessions.read(sessionId);
    return this.options.sent.inSession(sessionId).flatMap(({ message: sent, feedback }) => {
      const message = findMessage(sent, conversation)?.message;
      if (!message || !feedback || !saysTheSame(message, sent)) return [];
      return { messageId: message.id, kind: sent.kind, subjectId: sent.subjectId, feedback };
    });
  }

  turnOfLastRound(sessionId: string, kind: MessageSubjectKind, conversation: Conversation): number | undefined {
    const session = this.#stateOf(sessionId, conversation);
    const rounds = this.options.sent.inSession(sessionId).filter(({ message }) => message.kind === kind);
    return rounds.map((round) => fateOf(round, session)).findLast((fate) => typeof fate === 'object')?.turn;
  }

  async follow(notice: SessionNotice): Promise<void> {
    const { sessionId, type } = notice;
    if (type === 'withdrawn') return this.#returnWithdrawn(sessionId);
    if (type === 'message') await this.#adopt(sessionId, notice.message);
    else if (type !== 'turn-end' && type !== 'idle') return;
    if (this.options.sent.inSession(sessionId).length > 0) this.options.onChange(sessionId);
  }

  idle(): Promise<void> {
    return this.#writing.idle();
  }

  /** Puts the comments of each message that was withdrawn back into their draft, once. */
  #returnWithdrawn(sessionId: string): Promise<void> {
    const { sent, drafts } = this.options;
    return this.#writing.take(sessionId, async () => {
      const unreturned = sent.inSession(sessionId).filter(({ message }) => !message.isReturned);
      // The wait matters: to edit or steer a queued message, a runtime withdraws it and at once queues it again.
      const session = unreturned.length > 0 ? await this.#find(sessionId) : undefined;
      for (const round of unreturned) {
        if (!session || fateOf(round, session) !== 'withdrawn') continue;
        await drafts.save(sessionId, returnedDraft(round, drafts.read(sessionId)));
        await sent.put(sessionId, { ...round, message: { ...round.message, isReturned: true } });
      }
    });
  }

  /** Retry sends a message of feedback again in a branch, which then has that round too. */
  async #adopt(sessionId: string, message: Message): Promise<void> {
    const { sent, sessions } = this.options;
    const conversation = sessions.loaded(sessionId);
    if (!conversation || !isByPerson(message) || !message.text.startsWith(MESSAGE_START)) return;
    const original = sent
      .inParentOf(sessionId)
      .findLast((round) => saysTheSame(message, round.message) && !findMessage(round.message, conversation));
    const isSentByKit = [...conversation.prompts].some(([id, to]) => to === message.id && isFeedbackRequest(id));
    if (!original || isSentByKit) return;
    const copy = { ...original, shownAt: Date.now(), message: { ...original.message, copyId: message.id } };
    await this.#writing.take(sessionId, () => sent.put(sessionId, copy));
  }

  async #find(sessionId: string): Promise<SessionState | undefined> {
    const conversation = await this.options.sessions.find(sessionId);
    return conversation && this.#stateOf(sessionId, conversation);
  }

  #stateOf(sessionId: string, conversation: Conversation): SessionState {
    return { sessionId, conversation, isRunning: this.options.sessions.isRunning(sessionId) };
  }
}
