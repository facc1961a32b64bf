import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { packStamps, type LookoutMemory } from './lookout-memory.js';
import { childOf } from './scope.js';
import { NO_SLOT, type Known } from './stat-cache.js';

/** For fewer files, a thread is not worth its start. */
const MIN_FILES = 2000;
/** The list is made again once it lacks this share of the files. */
const MAX_UNLISTED = 0.2;

const sharedNumbers = (count: number): Int32Array =>
  new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));

/**
 * Nearly all of a scan's time goes into `lstat`, so a second thread checks the known files from the last backwards
 * until the two meet. The scan never waits for it, and looks for itself at any file that it has not vouched for.
 */
export class Lookout {
  #worker: Worker | undefined;
  #memory: Pick<LookoutMemory, 'round' | 'reached' | 'seenIn'> | undefined;
  #round = 0;
  #asked = 0;
  #unlisted = 0;

  beginRound(): void {
    this.#round++;
    this.#asked = 0;
    this.#unlisted = 0;
    if (!this.#memory) return;
    Atomics.store(this.#memory.reached, 0, NO_SLOT);
    Atomics.store(this.#memory.round, 0, this.#round);
    Atomics.notify(this.#memory.round, 0);
  }

  /** Whether the file has been seen with its known stamp since this round began. */
  vouchesFor({ slot, isSettled }: Known): boolean {
    if (!isSettled) return false;
    this.#asked++;
    if (slot === NO_SLOT || !this.#memory) {
      this.#unlisted++;
      return false;
    }
    Atomics.store(this.#memory.reached, 0, slot);
    return Atomics.load(this.#memory.seenIn, slot) === this.#round;
  }

  /** Lists the files again, if the last round showed that it would pay. */
  catchUp(root: Known, path: string): void {
    if (this.#asked < MIN_FILES || this.#unlisted < this.#asked * MAX_UNLISTED || availableParallelism() < 2) return;
    const files: Known[] = [];
    const paths: string[] = [];
    const list = (folder: Known, folderPath: string): void => {
      for (const entry of folder.listing?.entries ?? []) {
        entry.slot = entry.listing ? NO_SLOT : files.length;
        if (entry.listing) {
          list(entry, childOf(folderPath, entry.name));
        } else {
          files.push(entry);
          paths.push(childOf(folderPath, entry.name));
        }
      }
    };
    list(root, path);
    this.#start(files, paths);
  }

  #start(files: Known[], paths: string[]): void {
    void this.#worker?.terminate();
    this.#memory = { round: sharedNumbers(1), reached: sharedNumbers(1), seenIn: sharedNumbers(files.length) };
    const workerData: LookoutMemory = { ...this.#memory, paths: paths.join('\0'), stamps: packStamps(files) };
    const script = new URL('./lookout-worker.js', import.meta.url);
    try {
      this.#worker = new Worker(script, { workerData, resourceLimits: { maxYoungGenerationSizeMb: 4 } });
      this.#worker.on('error', () => undefined).unref();
    } catch {
      // However it fails, a scan is only slower.
    }
  }
}
