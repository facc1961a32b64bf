import { markdownWorkerUrl } from '../../foundation/assets.js';
import { nextTask } from '../../foundation/scheduling.js';
import { PAGE_BUDGET, WORKER_BUDGET, type Budget } from './limits.js';
import type { Engine } from './render-document.js';
import { renderPart, type PartRequest, type PartResult } from './render-part.js';

const START_TIMEOUT_MS = 5000;
const IDLE_TIMEOUT_MS = 30_000;
/** The parser watches its own clock. This much longer, it is stuck where it cannot. */
const GRACE_MS = 500;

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

/** Parses in one shared Worker, or in slices on the page's thread where Workers are refused. */
class BrowserEngine implements Engine {
  #worker: Worker | undefined;
  #refused = false;
  #queue: Promise<unknown> = Promise.resolve();
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  get budget(): Budget {
    return this.#refused ? PAGE_BUDGET : WORKER_BUDGET;
  }

  render(request: Omit<PartRequest, 'milliseconds'>): Promise<PartResult> {
    const result = this.#queue.then(async () => (await this.#inWorker(request)) ?? this.#onPage(request));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  async #inWorker(request: Omit<PartRequest, 'milliseconds'>): Promise<PartResult | undefined> {
    if (this.#refused) return undefined;
    clearTimeout(this.#idleTimer);
    try {
      if (!this.#worker) {
        this.#worker = new Worker(markdownWorkerUrl());
        if (!(await nextMessage(this.#worker, START_TIMEOUT_MS))) throw new Error('The Markdown worker did not start');
      }
      const { milliseconds } = WORKER_BUDGET;
      this.#worker.postMessage({ ...request, milliseconds } satisfies PartRequest);
      const result = await nextMessage<PartResult>(this.#worker, milliseconds + GRACE_MS);
      if (result) this.#idleTimer = setTimeout(() => this.#stop(), IDLE_TIMEOUT_MS);
      else this.#stop();
      return result ?? { limit: 'time' };
    } catch {
      this.#refused = true;
      this.#stop();
      return undefined;
    }
  }

  async #onPage(request: Omit<PartRequest, 'milliseconds'>): Promise<PartResult> {
    if (request.text.length > PAGE_BUDGET.blockLength) return { limit: 'size' };
    await nextTask();
    return renderPart({ ...request, milliseconds: PAGE_BUDGET.milliseconds });
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

export const browserEngine: Engine = new BrowserEngine();
