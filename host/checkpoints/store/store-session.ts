import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { ignoring, storageFailure, surviveSizeLimit } from '../../storage/disk.js';
import { withHold, type Hold } from '../../storage/lock.js';
import { Turns } from '../../storage/turns.js';
import { WorkerThread } from '../../storage/worker-thread.js';
import type { ProjectSetup } from './options.js';
import { claim, LABEL } from './store-folder.js';
import type { StoreThread } from './store-thread.js';

const TIDY_AFTER_MS = 3000;
/** A thread holds the stat cache, so it outlasts the pauses of a conversation. */
const THREAD_ENDS_AFTER_MS = 10 * 60_000;
/** Lets a usual snapshot finish when the host closes, but not a first one. */
const CLOSING_GRACE_MS = 1000;

/** This process's use of one store: its thread, and its turns at the lock. */
export class StoreSession {
  readonly thread: WorkerThread<StoreThread>;
  readonly #setup: ProjectSetup;
  readonly #turns = new Turns();
  readonly #stopping = new AbortController();
  #claimedAt: number | undefined;
  #tidyTimer: NodeJS.Timeout | undefined;
  #hasTakenSnapshots = false;
  #isClosed = false;

  constructor(setup: Omit<ProjectSetup, 'stopFlag'>) {
    this.#setup = { ...setup, stopFlag: new Int32Array(new SharedArrayBuffer(4)) };
    this.thread = new WorkerThread(new URL('./store-worker.js', import.meta.url), {
      workerData: this.#setup,
      endsAfterMs: THREAD_ENDS_AFTER_MS,
      resourceLimits: { maxYoungGenerationSizeMb: 8 },
    });
  }

  get root(): string {
    return this.#setup.root;
  }

  get folder(): string {
    return this.#setup.folder;
  }

  /** What `work` throws passes as it is. A failure of the lock is `STORAGE_FAILED`. */
  async locked<Result>(work: (hold: Hold) => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw this.#failure(new Error('the host has closed.'));
    surviveSizeLimit();
    return this.#turns.take('', async () => {
      const progress = { hasBegun: false };
      try {
        return await withHold(join(this.folder, 'store'), this.#stopping.signal, async (hold) => {
          await this.#claim(hold);
          progress.hasBegun = true;
          return work(hold);
        });
      } catch (error) {
        throw progress.hasBegun ? error : this.#failure(error);
      }
    });
  }

  /** Words the failure of a call to the thread. */
  async answerTo<Result>(call: Promise<Result>): Promise<Result> {
    try {
      return await call;
    } catch (error) {
      throw this.#failure(error);
    }
  }

  afterSnapshot(isUntidy: boolean): void {
    this.#hasTakenSnapshots = true;
    clearTimeout(this.#tidyTimer);
    this.#tidyTimer = isUntidy ? setTimeout(() => void this.#tidy(), TIDY_AFTER_MS).unref() : undefined;
  }

  /** Pruning visits every store, and must not leave a thread running for each. */
  async afterUpkeep(): Promise<void> {
    if (!this.#hasTakenSnapshots && this.thread.isIdle) await this.thread.end();
  }

  async close(): Promise<void> {
    if (this.#tidyTimer) void this.#tidy();
    this.#isClosed = true;
    const grace = setTimeout(() => {
      Atomics.store(this.#setup.stopFlag, 0, 1);
      this.#stopping.abort();
    }, CLOSING_GRACE_MS);
    await this.#turns.idle();
    clearTimeout(grace);
    await this.thread.end();
  }

  async #tidy(): Promise<void> {
    clearTimeout(this.#tidyTimer);
    this.#tidyTimer = undefined;
    // It only saves time, and the next snapshot asks for it again.
    await this.locked(({ folder }) => this.thread.call('tidy', folder)).catch(() => undefined);
  }

  async #claim(hold: Hold): Promise<void> {
    const label = await stat(join(this.folder, LABEL)).catch(ignoring('ENOENT'));
    if (label && label.ctimeMs === this.#claimedAt) return;
    await claim(this.folder, this.root, hold.folder);
    this.#claimedAt = label?.ctimeMs;
  }

  #failure(cause: unknown): Error {
    return storageFailure('use the checkpoints of', this.root, cause);
  }
}
