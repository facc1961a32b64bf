/** Background work by key, one piece at a time for each. */
export class Jobs {
  readonly #running = new Map<string, { sessionId: string; abort: AbortController; done: Promise<void> }>();

  /** `onEnd` is called once a job no longer counts as running, with what it threw unless it was cancelled. */
  constructor(private readonly onEnd: (sessionId: string, error: unknown) => void) {}

  has(key: string): boolean {
    return this.#running.has(key);
  }

  hasIn(sessionId: string): boolean {
    return [...this.#running.values()].some((job) => job.sessionId === sessionId);
  }

  /** Does nothing if a job with this key is running. */
  start(key: string, sessionId: string, work: (signal: AbortSignal) => Promise<void>): void {
    if (this.has(key)) return;
    const abort = new AbortController();
    const end = (error?: unknown): void => {
      this.#running.delete(key);
      this.onEnd(sessionId, abort.signal.aborted ? undefined : error);
    };
    this.#running.set(key, { sessionId, abort, done: work(abort.signal).then(end, end) });
  }

  /** Cancels the jobs of one session, or all. Resolves when they have ended. */
  async cancel(sessionId?: string): Promise<void> {
    const jobs = [...this.#running.values()].filter((job) => sessionId === undefined || job.sessionId === sessionId);
    for (const { abort } of jobs) abort.abort();
    await Promise.all(jobs.map(({ done }) => done));
  }
}
