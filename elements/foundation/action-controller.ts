import type { ReactiveControllerHost } from 'lit';
import { failureOf, type Failure } from './failure.js';

export interface ActionOptions {
  /** Names what the element shows. Each scope has its own actions and failures. By default, the `sessionId`. */
  scope?: () => string | undefined;
  /** What becomes of an action while an earlier one with its key is under way. By default it is ignored. */
  whenBusy?: 'ignore' | 'queue';
}

/** `isCurrent` tells whether the element still shows the scope that the action began in. Ask it after each `await`. */
export type Action = (isCurrent: () => boolean) => unknown;

/**
 * Runs what a person asks of an element, and holds whether it is under way and why it failed.
 * An element with several rows or fields gives each a key.
 */
export class ActionController {
  readonly #host: Pick<ReactiveControllerHost, 'requestUpdate'>;
  readonly #scope: () => string | undefined;
  readonly #isQueued: boolean;
  readonly #running = new Map<string, Promise<boolean>>();
  readonly #failures = new Map<string, Failure>();

  constructor(
    host: Pick<ReactiveControllerHost, 'requestUpdate'> & { sessionId?: string },
    options: ActionOptions = {},
  ) {
    this.#host = host;
    this.#scope = options.scope ?? (() => host.sessionId);
    this.#isQueued = options.whenBusy === 'queue';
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
    if (earlier && !this.#isQueued) return false;

    const isCurrent = (): boolean => slot === this.#slotOf(key);
    let finish!: (hasSucceeded: boolean) => void;
    // In place before the action starts, since a listener of its event may call back at once.
    const running = new Promise<boolean>((resolve) => (finish = resolve));
    this.#running.set(slot, running);
    this.#failures.delete(slot);
    this.#host.requestUpdate();

    if (earlier) await earlier;
    const hasSucceeded = await this.#attempt(slot, () => action(isCurrent));
    if (this.#running.get(slot) === running) this.#running.delete(slot);
    finish(hasSucceeded);
    this.#host.requestUpdate();
    return hasSucceeded && isCurrent();
  }

  async #attempt(slot: string, action: () => unknown): Promise<boolean> {
    try {
      await action();
      return true;
    } catch (error) {
      this.#failures.set(slot, failureOf(error));
      return false;
    }
  }

  #slotOf(key: string): string {
    return JSON.stringify([this.#scope(), key]);
  }
}
