import type { MainRequest } from './port.js';

export interface Capture extends MainRequest {
  /** How far the session's log had come. Later replies are not in the snapshot. */
  seq: number;
}

export const MAX_SNAPSHOTS = 8;
/** By then the provider's cache has probably gone too. */
const KEEP_MS = 30 * 60_000;

/** The latest request of the sessions that were last at work. Each can be megabytes, so none is kept for long. */
export class Snapshots {
  readonly #kept = new Map<string, { capture: Capture; timer: NodeJS.Timeout }>();

  get(sessionId: string): Capture | undefined {
    return this.#kept.get(sessionId)?.capture;
  }

  keep(capture: Capture): void {
    const { sessionId } = capture;
    this.release(sessionId);
    const [oldest] = this.#kept.keys();
    if (oldest !== undefined && this.#kept.size >= MAX_SNAPSHOTS) this.release(oldest);
    this.#kept.set(sessionId, { capture, timer: setTimeout(() => this.release(sessionId), KEEP_MS).unref() });
  }

  release(sessionId: string): void {
    clearTimeout(this.#kept.get(sessionId)?.timer);
    this.#kept.delete(sessionId);
  }

  releaseAll(): void {
    for (const sessionId of this.#kept.keys()) this.release(sessionId);
  }
}
