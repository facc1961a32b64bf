import { HostClient, KitError } from 'dsh-review-kit/elements';
import type { PostRoutes } from '../../../host/contract/api.js';
import type { ErrorReply } from '../../../host/contract/errors.js';
import { commandPath, type CommandRoutes } from './protocol.js';

/** Calls the host and the command, and knows which writes are under way, since the command waits for them to exit. */
export class CommandClient extends HostClient {
  /** Whether the last attempt to store the draft failed. */
  hasUnstoredDraft = false;

  readonly #token: string;
  readonly #writes = new Set<Promise<unknown>>();

  constructor(token: string) {
    super({ token });
    this.#token = token;
  }

  override post<Name extends keyof PostRoutes>(
    name: Name,
    input: PostRoutes[Name]['input'],
  ): Promise<PostRoutes[Name]['output']> {
    const write = this.track(super.post(name, input));
    if (name === 'drafts/save') {
      write.then(
        () => (this.hasUnstoredDraft = false),
        () => (this.hasUnstoredDraft = true),
      );
    }
    return write;
  }

  /** Has no timeout, unlike the host's routes: a review may take hours. */
  async command<Name extends keyof CommandRoutes>(
    name: Name,
    input: CommandRoutes[Name]['input'],
    signal: AbortSignal | null = null,
  ): Promise<CommandRoutes[Name]['output']> {
    const headers = { authorization: `Bearer ${this.#token}`, 'content-type': 'application/json' };
    const response = await fetch(commandPath(name), { method: 'POST', headers, body: JSON.stringify(input), signal });
    const reply = (await response.json()) as ErrorReply | ({ ok: true } & CommandRoutes[Name]['output']);
    if (reply.ok) return reply;
    throw new KitError(reply.error.code, reply.error.message);
  }

  track<Result>(write: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.#writes.delete(write);
    this.#writes.add(write);
    write.then(forget, forget);
    return write;
  }

  /** Resolves once every write has ended, and those that it led to. */
  async idle(): Promise<void> {
    do {
      await Promise.allSettled(this.#writes);
      // A message, because timers are slowed in a background tab.
      await new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
    } while (this.#writes.size > 0);
  }
}
