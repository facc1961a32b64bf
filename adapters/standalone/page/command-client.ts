import { HostClient } from 'dsh-review-kit/elements';
import { newId } from '../../../elements/feedback/new-id.js';
import type { GetRoutes, PostRoutes } from '../../../host/contract/api.js';
import { Connection, isUnreachable, pause } from './connection.js';
import { commandPath, type CommandReads, type CommandWrites, type Ending, type ReviewedPlan } from './protocol.js';

const PROBE_TIMEOUT_MS = 10_000;

/** Only Chromium has it. */
type Deferring = { fetchLater?: (url: string, init: RequestInit) => unknown };

/** A `HostClient`, typed for the command's own routes. */
interface CommandTransport {
  get<Name extends keyof CommandReads>(
    name: `command/${Name}`,
    input: { page: string },
    signal?: AbortSignal,
  ): Promise<CommandReads[Name]>;
  post(name: `command/${keyof CommandWrites}`, input: { page: string }): Promise<unknown>;
}

/** Calls the host and the command, and knows which writes are under way, since the command waits for them to exit. */
export class CommandClient extends HostClient {
  /** Whether the last attempt to store the draft failed. */
  hasUnstoredDraft = false;
  /** Whether the command has told this page how the review ended. */
  hasEnded = false;
  readonly connection: Connection;

  readonly #page = newId();
  readonly #transport: CommandTransport;
  readonly #onChange: () => void;
  readonly #writes = new Set<Promise<unknown>>();

  /** `onChange` hears of {@link hasUnstoredDraft} and of the connection. */
  constructor(token: string, onChange: () => void) {
    super({ token });
    this.#transport = new HostClient({ token }) as unknown as CommandTransport;
    this.#onChange = onChange;
    this.connection = new Connection(() => this.#readPlan(AbortSignal.timeout(PROBE_TIMEOUT_MS)), onChange);
    // A browser that quits sends nothing from `pagehide`, but does send what it was handed before.
    (globalThis as Deferring).fetchLater?.(commandPath('unload'), {
      method: 'POST',
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify({ page: this.#page }),
    });
  }

  override get<Name extends keyof GetRoutes>(
    name: Name,
    input: GetRoutes[Name]['input'],
    signal?: AbortSignal,
  ): Promise<GetRoutes[Name]['output']> {
    return this.connection.persist(() => super.get(name, input, signal), signal);
  }

  override post<Name extends keyof PostRoutes>(
    name: Name,
    input: PostRoutes[Name]['input'],
  ): Promise<PostRoutes[Name]['output']> {
    const isDraft = name === 'drafts/save';
    const write = (): Promise<PostRoutes[Name]['output']> => {
      const attempt = super.post(name, input);
      if (isDraft) void this.#followDraft(attempt);
      return attempt;
    };
    // While the panel is there it sends its draft again by itself, and a queue of older ones would only pile up.
    return this.#track(isDraft && !this.hasEnded ? write() : this.connection.persist(write));
  }

  plan(): Promise<ReviewedPlan> {
    return this.connection.persist(() => this.#readPlan());
  }

  tell<Name extends keyof CommandWrites>(name: Name, input: CommandWrites[Name]): Promise<unknown> {
    const write = (): Promise<unknown> => this.#transport.post(`command/${name}`, { ...input, page: this.#page });
    return this.#track(this.connection.persist(write));
  }

  /** Tried only once, since the command may exit before it has replied. */
  async leave(): Promise<void> {
    await this.#transport.post('command/leave', { page: this.#page }).catch(() => undefined);
  }

  /** Rejects if the command is gone. The held request times out and is made anew, which finds a line that went silent. */
  async ending(signal: AbortSignal): Promise<Ending> {
    for (;;) {
      const shortestHold = pause();
      try {
        const { ending } = await this.#transport.get('command/ending', { page: this.#page }, signal);
        this.hasEnded = true;
        return ending;
      } catch (error) {
        if (!isUnreachable(error) || signal.aborted) throw error;
        await Promise.all([this.connection.recover(), shortestHold]);
      }
    }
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

  #readPlan(signal?: AbortSignal): Promise<ReviewedPlan> {
    return this.#transport.get('command/plan', { page: this.#page }, signal);
  }

  async #followDraft(attempt: Promise<unknown>): Promise<void> {
    const [{ status }] = await Promise.allSettled([attempt]);
    this.hasUnstoredDraft = status === 'rejected';
    this.#onChange();
  }

  #track<Result>(write: Promise<Result>): Promise<Result> {
    const forget = (): boolean => this.#writes.delete(write);
    this.#writes.add(write);
    write.then(forget, forget);
    return write;
  }
}
