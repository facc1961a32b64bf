import type { MainRequest } from './port.js';

/** A request of the main loop, held so that a check can share its cached prefix. */
export interface KeptRequest extends MainRequest {
  /** How far the session's log had come. Later replies are not in the snapshot. */
  seq: number;
}

export const MAX_SNAPSHOTS = 8;
/** By then the provider's cache has probably gone too. */
const KEEP_MS = 30 * 60_000;

/** The latest request of the sessions that were last at work. Each can be megabytes, so none is kept for long. */
export class Snapshots {
  readonly #bySession = new Map<string, { kept: KeptRequest; timer: NodeJS.Timeout }>();

  get(sessionId: string): KeptRequest | undefined {
    return this.#bySession.get(sessionId)?.kept;
  }

  keep(kept: KeptRequest): void {
    const { sessionId } = kept;
    this.release(sessionId);
    const [oldest] = this.#bySession.keys();
    if (oldest !== undefined && this.#bySession.size >= MAX_SNAPSHOTS) this.release(oldest);
    this.#bySession.set(sessionId, { kept, timer: setTimeout(() => this.release(sessionId), KEEP_MS).unref() });
  }

  release(sessionId: string): void {
    clearTimeout(this.#bySession.get(sessionId)?.timer);
    this.#bySession.delete(sessionId);
  }

  releaseAll(): void {
    for (const sessionId of this.#bySession.keys()) this.release(sessionId);
  }
}
