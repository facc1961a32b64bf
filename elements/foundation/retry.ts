import type { ErrorCode } from '../../host/contract/errors.js';
import { failureOf } from './failure.js';

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 5000;

const FINAL_CODES: readonly ErrorCode[] = [
  'INVALID_INPUT',
  'BODY_TOO_LARGE',
  'PLAN_TOO_LARGE',
  'NOT_FOUND',
  'FEATURE_OFF',
];

/** Whether the host would refuse the same request again. */
export function isFinal(error: unknown): boolean {
  const { code } = failureOf(error);
  return code !== undefined && FINAL_CODES.includes(code);
}

/** Runs work again after a failure, waiting longer each time. */
export class Retry {
  #delay = FIRST_DELAY_MS;
  #timer: ReturnType<typeof setTimeout> | undefined;

  schedule(work: () => unknown): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(work, this.#delay);
    this.#delay = Math.min(this.#delay * 2, LONGEST_DELAY_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#delay = FIRST_DELAY_MS;
  }
}
