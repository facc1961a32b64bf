import type { ReactiveControllerHost } from 'lit';
import { failureOf, type Failure } from './failure.js';

export interface ActionOptions {
  /** Names what the element shows. Each scope has its own actions and failures. By default, the `sessionId`. */
  scope?: () => string | undefined;
  /**
   * What becomes of an action while an earlier one with its key is under way. It is ignored by default; it can
   * wait its turn, or start at once, and then only its own outcome counts.
   */
  whenBusy?: 'ignore' | 'queue' | 'overlap';
}

/** `isCurrent` tells whether the element still shows the scope that the action began in. Ask it after each `await`. */
export type Action = (isCurrent: () => boolean) => unknown;

async function attempt(work: () => unknown): Promise<Failure | undefined> {
  try {
    await work();
    return undefined;
  } catch (error) {
    return failureOf(error);
  }
}

/**
 * Runs what a person asks of an element, and holds whether it is under way and why it failed.
 * An element with several rows or fields gives each a key.
 */
export class ActionController {
  readonly #host: Pick<ReactiveControllerHost, 'requestUpdate'>;
  readonly #scope: () => string | undefined;
  readonly #whenBusy: ActionOptions['whenBusy'];
  readonly #running = new Map<string, Promise<void>>();
  readonly #failures = new Map<string, Failure>();

  constructor(
    host: Pick<ReactiveControllerHost, 'requestUpdate'> & { sessionId?: string },
    options: ActionOptions = {},
  ) {
    this.#host = host;
    this.#scope = options.scope ?? (() => host.sessionId);
    this.#whenBusy = options.whenBusy ?? 'ignore';
  }

  get isBusy(): boolean {
    return this.isBusyWith('');
  }

  get failure(): Failure | undefined {
    return this.failureOf('');
  }

  isBusyWith(key: string): boolean {
    return this.#running.has(this.#slotOf(key));
  }

  failureOf(key: string): Failure | undefined {
    return this.#failures.get(this.#slotOf(key));
  }

  clearFailure(key = ''): void {
    if (this.#failures.delete(this.#slotOf(key))) this.#host.requestUpdate();
  }

  /** Never rejects. Resolves to whether the action ran and succeeded, and the element still shows its scope. */
  async run(action: Action, key = ''): Promise<boolean> {
    const slot = this.#slotOf(key);
    const earlier = this.#running.get(slot);
    if (earlier && this.#whenBusy === 'ignore') return false;

    const isCurrent = (): boolean => slot === this.#slotOf(key);
    let finish!: () => void;
    // In place before the action starts, since a listener of its event may call back at once.
    const running = new Promise<void>((resolve) => {
      finish = resolve;
    });
    this.#running.set(slot, running);
    this.#failures.delete(slot);
    this.#host.requestUpdate();

    if (earlier && this.#whenBusy === 'queue') await earlier;
    const failure = await attempt(() => action(isCurrent));
    const isLatest = this.#running.get(slot) === running;
    if (isLatest) this.#running.delete(slot);
    if (failure && (isLatest || this.#whenBusy === 'queue')) this.#failures.set(slot, failure);
    finish();
    this.#host.requestUpdate();
    return !failure && isCurrent();
  }

  #slotOf(key: string): string {
    return JSON.stringify([this.#scope(), key]);
  }
}
