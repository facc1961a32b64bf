// The host's threads share its file system, which is in this page's memory. So they run on the page's own thread.
import { EventEmitter } from 'node:events';
import { workerScripts } from 'demo:worker-scripts';
import { setImmediate } from './timers.js';

/** One end of a channel. As between threads, a message arrives later, and as a copy. */
class Port extends EventEmitter {
  other: Port | undefined;

  postMessage(message: unknown): void {
    const copy = structuredClone(message);
    setImmediate(() => this.other?.emit('message', copy));
  }
}

/** Each is set while a script starts, which is when it reads them. */
export let parentPort: Port | undefined;
export let workerData: unknown;

export class Worker extends EventEmitter {
  readonly #outer = new Port();
  readonly #inner = new Port();
  readonly #started: Promise<void>;

  constructor(script: URL, options: { workerData?: unknown } = {}) {
    super();
    this.#outer.other = this.#inner;
    this.#inner.other = this.#outer;
    this.#outer.on('message', (message) => this.emit('message', message));
    this.#started = this.#start(script, options.workerData).catch((error: unknown) => void this.emit('error', error));
  }

  postMessage(message: unknown): void {
    void this.#started.then(() => this.#outer.postMessage(message));
  }

  ref(): void {
    // Nothing keeps a page alive.
  }

  unref(): void {
    // Nor ends it.
  }

  terminate(): Promise<void> {
    this.#outer.other = undefined;
    this.#inner.other = undefined;
    this.emit('exit');
    return Promise.resolve();
  }

  async #start(script: URL, data: unknown): Promise<void> {
    const load = workerScripts[script.pathname.split('/').at(-1) ?? ''];
    if (!load) throw new Error(`There is no worker script ${script.pathname}.`);
    const { default: run } = await load();
    parentPort = this.#inner;
    workerData = data;
    run();
  }
}
