import { messageOf } from '../contract/errors.js';
import { inQuotes } from '../contract/quote.js';
import { problemOf, type Problem } from '../contract/wording/problems.js';
import type { GatePort, GuardedCall } from './ports.js';
import { REFUSED } from './refusals.js';

/** Work that must be done before a call may change anything. */
export interface Waiter {
  /** What the call waits for, as the agent is told in a refusal: "the checkpoint". */
  name: string;
  maxWaitMs: number;
  afterDeadline: 'run' | 'refuse';
  /**
   * Resolves to nothing to let the call through, or to why it may not run. A rejection refuses it too.
   * `signal` aborts if the call gives up waiting. Its reason is a `TimeoutError` when the deadline has passed.
   */
  wait(call: GuardedCall, signal: AbortSignal): Promise<string | undefined>;
}

/** Returns the whole refusal, which must start with one of the marks in `refusals.ts`. */
export type Check = (call: GuardedCall) => string | undefined;

const STOPPED = `${REFUSED} this call was stopped before it began.`;

function whenAborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(undefined);
    else signal.addEventListener('abort', () => resolve(undefined));
  });
}

/**
 * Stands before the tool calls of every agent, children included. A call that can change something first waits for
 * all waiters at once. Every call then meets the checks, which come last because things can change during a wait.
 */
export class Gate {
  readonly #waiters = new Set<Waiter>();
  readonly #checks = new Set<Check>();
  /** One for each call that is waiting. */
  readonly #waits = new Set<AbortController>();
  readonly #disposers: ((() => void) | undefined)[];
  readonly #report: (problem: Problem) => void;

  constructor(port: GatePort | undefined, report: (problem: Problem) => void) {
    this.#report = report;
    this.#disposers = [
      port?.holdCalls?.((call, stop) => this.#hold(call, stop)),
      port?.guard((call) => this.#check(call)),
    ];
  }

  /** Has no effect in a runtime whose port lacks `holdCalls`. Returns a disposer. */
  addWaiter(waiter: Waiter): () => void {
    this.#waiters.add(waiter);
    return () => this.#waiters.delete(waiter);
  }

  /** Returns a disposer. */
  addCheck(check: Check): () => void {
    this.#checks.add(check);
    return () => this.#checks.delete(check);
  }

  /** Refuses the calls that are still waiting. */
  close(): void {
    for (const dispose of this.#disposers) dispose?.();
    for (const wait of this.#waits) wait.abort();
  }

  #check(call: GuardedCall): string | undefined {
    try {
      for (const check of this.#checks) {
        const refusal = check(call);
        if (refusal !== undefined) return refusal;
      }
      return undefined;
    } catch (error) {
      return this.#failure(error);
    }
  }

  async #hold(call: GuardedCall, stop: AbortSignal): Promise<string | undefined> {
    if (this.#waiters.size === 0 || call.effect.kind === 'none') return undefined;
    if (stop.aborted) return STOPPED;
    const wait = new AbortController();
    const giveUp = (): void => wait.abort();
    stop.addEventListener('abort', giveUp);
    this.#waits.add(wait);

    let firstRefusal: string | undefined;
    const waitFor = async (waiter: Waiter): Promise<void> => {
      const refusal = await this.#waitFor(waiter, call, wait.signal);
      firstRefusal ??= refusal;
      if (refusal !== undefined) giveUp();
    };
    await Promise.all([...this.#waiters].map(waitFor));

    stop.removeEventListener('abort', giveUp);
    this.#waits.delete(wait);
    return firstRefusal;
  }

  /** Settles at the deadline, or on `givenUp`, even if the waiter never does. Never rejects. */
  async #waitFor(waiter: Waiter, call: GuardedCall, givenUp: AbortSignal): Promise<string | undefined> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new DOMException('Out of time', 'TimeoutError')), waiter.maxWaitMs);
    const signal = AbortSignal.any([givenUp, deadline.signal]);
    try {
      // The race also handles a rejection that comes after the call has gone, which would otherwise end the process.
      const reason = await Promise.race([whenAborted(signal), waiter.wait(call, signal)]);
      if (reason !== undefined) return `${REFUSED} ${reason}`;
    } catch (error) {
      if (!signal.aborted) return this.#failure(error);
    } finally {
      clearTimeout(timer);
    }
    if (givenUp.aborted) return STOPPED;
    if (!deadline.signal.aborted || waiter.afterDeadline === 'run') return undefined;
    return `${REFUSED} ${waiter.name} was not ready in time. End your turn and tell the user.`;
  }

  /** A call that could not be checked does not run. */
  #failure(error: unknown): string {
    this.#report(
      problemOf({ en: 'The tool guard failed, and refused a call', zh: '工具调用的检查出错，已拒绝一次调用' }, error),
    );
    return `${REFUSED} the check that this call may run failed with ${inQuotes(messageOf(error))}. End your turn and tell the user.`;
  }
}
