import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { REVISIONS } from '../../feedback/revision-record.js';
import { storageFailure } from '../../storage/disk.js';
import { Turns } from '../../storage/turns.js';
import { WorkerThread } from '../../storage/worker-thread.js';
import { ReviewPaths } from '../review-paths.js';
import type { Folders, Hits, Searcher, Sought, Stored } from './searcher.js';
import { stampsIn, type Stamps } from './stamps.js';

/** Long enough for a person to read a result and search again. */
const ENDS_AFTER_MS = 300_000;

/** The index of the archive's words, which a thread of its own keeps and searches. */
export class SearchIndex {
  readonly #folder: string;
  readonly #paths: ReviewPaths;
  readonly #thread: WorkerThread<Pick<Searcher, 'load' | 'prepare' | 'search' | 'purge'>>;
  readonly #turns = new Turns();
  #mustRecheck = false;
  #isClosed = false;

  constructor(
    dataDir: string,
    private readonly reviewsVersion: () => string,
  ) {
    this.#folder = join(dataDir, 'search-index');
    this.#paths = new ReviewPaths(dataDir);
    this.#thread = new WorkerThread(new URL('./search-worker.js', import.meta.url), {
      workerData: {
        dataDir,
        indexFolder: this.#folder,
        revisionsFolder: join(dataDir, REVISIONS.name),
      } satisfies Folders,
      endsAfterMs: ENDS_AFTER_MS,
    });
  }

  /** The next use looks at every file again. */
  doubt(): void {
    this.#mustRecheck = true;
  }

  /** Indexes what is new, so that a search need not. */
  prepare(plans?: Stored['plans']): Promise<void> {
    return this.#withStored(plans, (stored) => this.#thread.call('prepare', stored));
  }

  search(sought: Sought, plans?: Stored['plans']): Promise<Hits> {
    return this.#withStored(plans, (stored) => this.#thread.call('search', stored, sought), sought);
  }

  /** Call once the review's record is gone. If the thread cannot do it, the whole index goes. */
  async purge(reviewId: string): Promise<void> {
    if (!existsSync(this.#folder) && !this.#thread.isRunning) return;
    await this.#thread.call('purge', reviewId).catch(() => this.#remove(this.#folder));
  }

  /** Call once plans have been deleted. The rest are indexed again. */
  purgePlans(): Promise<void> {
    return this.#remove(join(this.#folder, 'plans'));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#thread.end();
  }

  #withStored<Result>(
    plans: Stored['plans'],
    use: (stored: Stored) => Promise<Result>,
    coming?: Sought,
  ): Promise<Result> {
    return this.#turns.take('all', async () => {
      const reviewsVersion = this.reviewsVersion();
      const reviews = this.#mustRecheck || !this.#thread.isRunning ? await this.#recheck(coming) : undefined;
      if (this.#isClosed) throw new Error('The host has been closed.');
      return use({ reviewsVersion, reviews, plans });
    });
  }

  /** This thread looks at the files while the other starts and reads the index, which takes about as long. */
  async #recheck(coming: Sought | undefined): Promise<Stamps> {
    this.#mustRecheck = false;
    // What fails here fails again in the call that follows.
    if (!this.#isClosed) this.#thread.call('load', coming).catch(() => undefined);
    await this.#thread.reached();
    return stampsIn(this.#paths);
  }

  async #remove(folder: string): Promise<void> {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) => {
      throw storageFailure('remove', folder, error);
    });
  }
}
