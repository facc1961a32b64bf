import type { UserMessage } from '../messages.js';

/** The data of `agent/inbox/spliced`. */
export interface Splice {
  target: string;
  start: number;
  removedCount?: number;
  inserted: UserMessage[];
  /** Present when the removed messages were withdrawn, not claimed by a step. */
  outcome?: string;
}

/** Follows messages from an agent's queues into its steps. */
export class LoggedInbox {
  readonly #requestIds = new Set<string>();
  readonly #queues = new Map<string, UserMessage[]>();
  /** Out of the queue, for a step that has not begun. */
  #claimed = new Map<string, UserMessage>();
  #inStep = new Map<string, UserMessage>();

  /** Whether a prompt with this id was ever queued. A message that came from no request goes by its own id. */
  hasReceived(requestId: string): boolean {
    return this.#requestIds.has(requestId);
  }

  /** Returns the messages that were withdrawn. */
  splice({ target, start, removedCount = 0, inserted, outcome }: Splice): UserMessage[] {
    const queue = this.#queues.get(target) ?? [];
    this.#queues.set(target, queue);
    const removed = queue.splice(start, removedCount, ...inserted);
    const areClaimed = outcome === undefined;
    if (areClaimed) for (const message of removed) this.#claimed.set(message.id, message);
    for (const { id, source } of inserted) {
      // Later 0.2 puts back what a turn took if it ends before its step. The message belongs to the turn that runs it.
      this.#claimed.delete(id);
      this.#requestIds.add(source.rpcId ?? id);
    }
    return areClaimed ? [] : removed;
  }

  startStep(): void {
    this.#inStep = this.#claimed;
    this.#claimed = new Map();
  }

  /** A step's message as it was sent. DSH logs a reference to a session as its bare name. */
  asSent(logged: UserMessage): UserMessage {
    return this.#inStep.get(logged.id) ?? logged;
  }

  /** Returns what no step took. A turn that fails or is stopped before its first step logs its prompt only here. */
  endTurn(): UserMessage[] {
    const untaken = [...this.#claimed.values()];
    this.#claimed.clear();
    return untaken;
  }
}
