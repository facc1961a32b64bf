import { isByPerson, type Turn } from '../../sessions/conversation.js';
import { WorkerThread } from '../../storage/worker-thread.js';
import type { TurnReading, TurnReplies } from './read-turn.js';
import type { reviewReading } from './review-worker.js';

function repliesTo(messageId: string, { messages, replies }: Turn): TurnReplies {
  const asked = messages.find(({ id }) => id === messageId)?.seq ?? 0;
  const stepStart = replies.findLast(({ seq }) => seq < asked)?.seq ?? -1;
  const steer = messages.find((message) => message.id !== messageId && message.seq > stepStart && isByPerson(message));
  const between = (from: number, to: number): string[] =>
    replies.filter(({ seq, text }) => seq > from && seq < to && text.trim() !== '').map(({ text }) => text);
  // A notice from the runtime, as of a job that has ended, is answered too. Before any reply it is only context.
  const firstReply = replies.find(({ seq, text }) => seq > asked && text.trim() !== '')?.seq ?? Infinity;
  const notice = messages.find(({ seq }) => seq > firstReply);
  const cut = Math.max(asked, Math.min(steer?.seq ?? Infinity, notice?.seq ?? Infinity));
  return { own: between(asked, cut), steered: between(cut, Infinity) };
}

/** Reads reviews in a thread of its own, which starts with the first. */
export class ReviewReader {
  readonly #thread = new WorkerThread<typeof reviewReading>(new URL('./review-worker.js', import.meta.url));

  /** Reads what the agent answered to this message of the turn. */
  read(messageId: string, turn: Turn): Promise<TurnReading> {
    return this.#thread.call('readTurn', repliesTo(messageId, turn));
  }

  summaryOf(text: string): Promise<string> {
    return this.#thread.call('summaryOf', text);
  }

  withoutCandidates(text: string): Promise<string> {
    return this.#thread.call('withoutCandidates', text);
  }

  close(): Promise<void> {
    return this.#thread.end();
  }
}
