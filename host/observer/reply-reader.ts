import { WorkerThread } from '../storage/worker-thread.js';
import type { replyReading } from './reply-worker.js';
import type { Finding } from './reply.js';

/** Reads the observer's replies in a thread of its own. */
export class ReplyReader {
  readonly #thread = new WorkerThread<typeof replyReading>(new URL('./reply-worker.js', import.meta.url));

  async finding(reply: string, conversation: Iterable<string>): Promise<Finding | undefined> {
    // Most checks end with these very words, which are not worth a thread.
    if (reply.trim() === 'learn: none') return undefined;
    return this.#thread.call('finding', reply, [...conversation]);
  }

  explanation(reply: string): Promise<string | undefined> {
    return this.#thread.call('explanation', reply);
  }

  close(): Promise<void> {
    return this.#thread.end();
  }
}
