import { markdownWorkerUrl } from '../../foundation/assets.js';

const START_TIMEOUT_MS = 5000;
const IDLE_TIMEOUT_MS = 30_000;

/** The Worker's answer, or why there is none. */
export type Reply<Result> = { result: Result } | 'late' | 'refused';

/** Resolves with the Worker's next message, or with undefined if none comes in time. */
function nextMessage<Message>(worker: Worker, timeout: number): Promise<Message | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), timeout);
    worker.onmessage = (event: MessageEvent<Message>) => {
      clearTimeout(timer);
      resolve(event.data);
    };
    worker.onerror = (event) => {
      clearTimeout(timer);
      event.preventDefault();
      reject(new Error('The Markdown worker failed'));
    };
  });
}

/** The page's one Worker, which parses Markdown and colours code. */
class SharedWorker {
  /** The page cannot run it. */
  isRefused = false;
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** Runs a job once all earlier ones have ended. Only a job may {@link ask}. */
  inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(job);
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** A Worker that is late is stopped, and the next request starts another. */
  async ask<Result>(request: object, timeout: number): Promise<Reply<Result>> {
    if (this.isRefused) return 'refused';
    clearTimeout(this.#idleTimer);
    try {
      if (!this.#worker) {
        this.#worker = new Worker(markdownWorkerUrl());
        if (!(await nextMessage(this.#worker, START_TIMEOUT_MS))) throw new Error('The Markdown worker did not start');
      }
      this.#worker.postMessage(request);
      const result = await nextMessage<Result>(this.#worker, timeout);
      if (result) this.#idleTimer = setTimeout(() => this.#stop(), IDLE_TIMEOUT_MS);
      else this.#stop();
      return result ? { result } : 'late';
    } catch {
      this.isRefused = true;
      this.#stop();
      return 'refused';
    }
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

export const sharedWorker = new SharedWorker();
