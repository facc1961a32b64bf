import { failureOf } from '../../../elements/foundation/failure.js';
import { RECONNECT_MS } from './protocol.js';

const PROBE_PAUSE_MS = 1000;
/** A request that keeps failing while the command answers others has a fault of its own. */
const ATTEMPTS_WHILE_UP = 3;

export const isUnreachable = (error: unknown): boolean => failureOf(error).code === 'HOST_UNREACHABLE';
export const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, PROBE_PAUSE_MS));

/** Carries requests over a drop. To a page, a command that was killed looks the same until the time is up. */
export class Connection {
  isDown = false;

  readonly #probe: () => Promise<unknown>;
  readonly #onChange: () => void;
  #recovery: Promise<boolean> | undefined;

  constructor(probe: () => Promise<unknown>, onChange: () => void) {
    this.#probe = probe;
    this.#onChange = onChange;
  }

  /** Resolves once the command answers, to whether it had been out of reach. Once it has rejected, it always does. */
  recover(): Promise<boolean> {
    this.#recovery ??= this.#probeUntilUp().then((wasDown) => {
      this.#recovery = undefined;
      return wasDown;
    });
    return this.#recovery;
  }

  /** Makes an idempotent request again until it gets through, or until `signal` has aborted. */
  async persist<Result>(request: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    for (let failuresWhileUp = 0; ;) {
      try {
        return await request();
      } catch (error) {
        if (!isUnreachable(error) || signal?.aborted) throw error;
        if (!(await this.recover())) failuresWhileUp++;
        if (failuresWhileUp === ATTEMPTS_WHILE_UP) throw error;
      }
    }
  }

  async #probeUntilUp(): Promise<boolean> {
    const deadline = Date.now() + RECONNECT_MS;
    for (let wasDown = false; ; wasDown = true) {
      try {
        await this.#probe();
        this.#setDown(false);
        return wasDown;
      } catch (error) {
        if (!isUnreachable(error) || (wasDown && Date.now() > deadline)) throw error;
        this.#setDown(true);
        await pause();
      }
    }
  }

  #setDown(isDown: boolean): void {
    if (isDown === this.isDown) return;
    this.isDown = isDown;
    this.#onChange();
  }
}
