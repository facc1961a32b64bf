import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { storageFailure } from '../../storage/disk.js';
import { WorkerThread } from '../../storage/worker-thread.js';
import type { Hits, Searcher, Sought, Stored } from './searcher.js';

/** Long enough for a person to read a result and search again. */
const ENDS_AFTER_MS = 300_000;

/** The index of the archive's words, which a thread of its own keeps and searches. */
export class SearchIndex {
  readonly #folder: string;
  readonly #thread: WorkerThread<Pick<Searcher, 'prepare' | 'search' | 'purge'>>;
  #mustRecheck = false;

  constructor(
    dataDir: string,
    private readonly reviewsVersion: () => string,
  ) {
    this.#folder = join(dataDir, 'search-index');
    this.#thread = new WorkerThread(new URL('./search-worker.js', import.meta.url), {
      workerData: { dataDir, indexFolder: this.#folder },
      endsAfterMs: ENDS_AFTER_MS,
    });
  }

  /** The next use looks at every file again. */
  doubt(): void {
    this.#mustRecheck = true;
  }

  /** Indexes what is new, so that a search need not. */
  prepare(plans?: Stored['plans']): Promise<void> {
    return this.#thread.call('prepare', this.#stored(plans));
  }

  search(sought: Sought, plans?: Stored['plans']): Promise<Hits> {
    return this.#thread.call('search', this.#stored(plans), sought);
  }

  /** Call once the review's record is gone. */
  async purge(reviewId: string): Promise<void> {
    if (!existsSync(this.#folder) && !this.#thread.isRunning) return;
    await this.#thread.call('purge', reviewId).catch(() => this.#remove(this.#folder));
  }

  /** Call once plans have been deleted. The rest are indexed again. */
  purgePlans(): Promise<void> {
    return this.#remove(join(this.#folder, 'plans'));
  }

  close(): Promise<void> {
    return this.#thread.end();
  }

  #stored(plans: Stored['plans']): Stored {
    const recheck = this.#mustRecheck;
    this.#mustRecheck = false;
    return { reviewsVersion: this.reviewsVersion(), recheck, plans };
  }

  async #remove(folder: string): Promise<void> {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) => {
      throw storageFailure('remove', folder, error);
    });
  }
}
