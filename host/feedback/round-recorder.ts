import { problemOf } from '../contract/wording/problems.js';
import type { Storage } from '../storage/record-store.js';

const RETRY_MS = 5000;

/** Stores one round. Idempotent. */
export type WriteRound = () => Promise<unknown>;

/** Records the round of feedback that the agent already has, so that a failure to store it fails no delivery. */
export class RoundRecorder {
  readonly #retries = new Map<string, { write: WriteRound; timer: NodeJS.Timeout }>();
  readonly #storage: Storage;
  #isClosed = false;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  /** Resolves after the first attempt, and never rejects. A failure is reported, and tried again. */
  async record(id: string, write: WriteRound): Promise<void> {
    const subject = `round ${id}`;
    try {
      await write();
      this.#stopRetrying(id);
      this.#storage.withdraw?.(subject);
    } catch (error) {
      this.#stopRetrying(id);
      this.#storage.report(
        problemOf({ en: 'A round of feedback is not recorded yet', zh: '有一轮意见尚未记录' }, error),
        subject,
      );
      if (this.#isClosed) return;
      this.#retries.set(id, { write, timer: setTimeout(() => void this.record(id, write), RETRY_MS).unref() });
    }
  }

  /** Makes a last attempt at the rounds that are not recorded yet. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#retries].map(([id, { write }]) => this.record(id, write)));
  }

  #stopRetrying(id: string): void {
    clearTimeout(this.#retries.get(id)?.timer);
    this.#retries.delete(id);
  }
}
