import { WorkerThread } from '../storage/worker-thread.js';
import type { replyReading } from './reply-worker.js';
import type { Reading } from './reply.js';

/** Reads the observer's replies, and masks secrets, in a thread of its own. */
export class ReplyReader {
  readonly #thread = new WorkerThread<typeof replyReading>(new URL('./reply-worker.js', import.meta.url));

  async check(reply: string, conversation: Iterable<string>): Promise<Reading> {
    // Most checks end with these very words, which are not worth a thread.
    if (reply.trim() === 'learn: none') return { kind: 'none' };
    return this.#thread.call('check', reply, [...conversation]);
  }

  explanation(reply: string): Promise<string | undefined> {
    return this.#thread.call('explanation', reply);
  }

  async mask(texts: string[]): Promise<string[]> {
    return texts.every((text) => text === '') ? texts : this.#thread.call('mask', texts);
  }

  close(): Promise<void> {
    return this.#thread.end();
  }
}
