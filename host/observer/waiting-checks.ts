import type { Material } from './material.js';
import type { Occasion } from './rules.js';

/** A check that has fallen due. */
export interface DueCheck extends Pick<Occasion, 'turn' | 'step'> {
  sessionId: string;
  material(): Material;
}

/** A browser may wake a hidden tab only once a minute. */
export const PAGE_WAIT_MS = 2 * 60_000;
/** Each holds a request, which can be megabytes. */
const MAX_WAITING = 32;

/** The checks that cannot start yet. A session keeps its latest, which reads all that an earlier one would. */
export class WaitingChecks {
  readonly #bySession = new Map<string, { due: DueCheck; timer: NodeJS.Timeout | undefined }>();

  /** Until a page asks, if one does in time. */
  forPage(due: DueCheck): void {
    this.#keep(due, setTimeout(() => this.take(due.sessionId), PAGE_WAIT_MS).unref());
  }

  /** Until the session's call ends, which has a timeout of its own. */
  forCall(due: DueCheck): void {
    this.#keep(due, undefined);
  }

  take(sessionId: string): DueCheck | undefined {
    const waiting = this.#bySession.get(sessionId);
    clearTimeout(waiting?.timer);
    this.#bySession.delete(sessionId);
    return waiting?.due;
  }

  takeAll(): DueCheck[] {
    return [...this.#bySession.keys()].flatMap((sessionId) => this.take(sessionId) ?? []);
  }

  #keep(due: DueCheck, timer: NodeJS.Timeout | undefined): void {
    this.take(due.sessionId);
    const [oldest] = this.#bySession.keys();
    if (oldest !== undefined && this.#bySession.size >= MAX_WAITING) this.take(oldest);
    this.#bySession.set(due.sessionId, { due, timer });
  }
}
