import { Worker, type ResourceLimits } from 'node:worker_threads';
import { errorFrom, type Failure } from './worker-failure.js';

type Methods<Api> = { [Name in keyof Api]: (...args: never[]) => unknown };

export interface WorkerThreadOptions {
  workerData?: unknown;
  resourceLimits?: ResourceLimits;
  /** How long an idle thread keeps its memory. The next call starts another. */
  endsAfterMs?: number;
}

interface Running {
  worker: Worker;
  call(method: string, args: unknown[]): Promise<unknown>;
}

const ENDS_AFTER_MS = 60_000;

/**
 * Typed calls to a script that runs `serve` in another thread. The thread starts with the first call, and keeps the
 * process alive only while a call is open. If it dies, its open calls reject and the next call starts another.
 */
export class WorkerThread<Api extends Methods<Api>> {
  readonly #script: URL;
  readonly #options: WorkerThreadOptions;
  #running: Promise<Running> | undefined;
  #openCalls = 0;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(script: URL, options: WorkerThreadOptions = {}) {
    this.#script = script;
    this.#options = options;
  }

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  get isIdle(): boolean {
    return this.#openCalls === 0;
  }

  async call<Name extends keyof Api & string>(
    method: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    clearTimeout(this.#idleTimer);
    this.#openCalls++;
    let running: Running | undefined;
    try {
      this.#running ??= this.#start();
      running = await this.#running;
      running.worker.ref();
      return (await running.call(method, args)) as Awaited<ReturnType<Api[Name]>>;
    } catch (error) {
      if (!running) this.#running = undefined;
      throw error;
    } finally {
      this.#openCalls--;
      if (this.#openCalls === 0) this.#rest(running);
    }
  }

  /** Ends the thread now, and rejects its open calls. A later call starts another. */
  async end(): Promise<void> {
    clearTimeout(this.#idleTimer);
    const starting = this.#running;
    this.#running = undefined;
    const running = await starting?.catch(() => undefined);
    await running?.worker.terminate();
  }

  #rest(running: Running | undefined): void {
    if (!this.#running) return;
    running?.worker.unref();
    this.#idleTimer = setTimeout(() => void this.end(), this.#options.endsAfterMs ?? ENDS_AFTER_MS).unref();
  }

  #start(): Promise<Running> {
    const started: Promise<Running> = this.#spawn(() => {
      if (this.#running === started) this.#running = undefined;
    });
    return started;
  }

  async #spawn(onEnd: () => void): Promise<Running> {
    const { workerData, resourceLimits } = this.#options;
    // The process's own flags, such as its loaders, are not meant for this script.
    const worker = new Worker(this.#script, { workerData, resourceLimits, execArgv: [] });
    const ended = new Promise<Error>((resolve) => {
      worker.on('error', resolve);
      worker.on('exit', () => resolve(new Error('The worker thread ended before it answered.')));
    });
    // The thread starts meanwhile, which takes longer.
    const { createBirpc } = await import('birpc');
    const remote = createBirpc<Record<string, (...args: unknown[]) => unknown>>(
      {},
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        deserialize: (message: { e?: Failure }) => (message.e ? { ...message, e: errorFrom(message.e) } : message),
        timeout: -1,
      },
    );
    void ended.then((error) => {
      onEnd();
      remote.$close(error);
    });
    return { worker, call: (method, args) => remote.$call(method, ...args) };
  }
}
