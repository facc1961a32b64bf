import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { REVISIONS } from '../../feedback/revision-record.js';
import { storageFailure } from '../../storage/disk.js';
import { Turns } from '../../storage/turns.js';
import { WorkerThread } from '../../storage/worker-thread.js';
import { ReviewPaths } from '../review-paths.js';
import type { Folders, Searcher, Stored } from './searcher.js';
import { stampsIn, type Stamps } from './stamps.js';
import type { Hits, Sought } from './tally.js';

type SearchThread = WorkerThread<Pick<Searcher, 'prepare' | 'search' | 'purge'>>;

/** Long enough for a person to read a result and search again. */
const ENDS_AFTER_MS = 300_000;
/** A thread that starts any sooner competes with the answer that is still being put together. */
const ANSWER_LEAVES_MS = 20;

/** The index of the archive's words, which a thread of its own keeps and searches. */
export class SearchIndex {
  readonly #folders: Folders;
  readonly #paths: ReviewPaths;
  readonly #thread: SearchThread;
  readonly #turns = new Turns();
  #mustRecheck = false;
  #isClosed = false;

  constructor(
    dataDir: string,
    private readonly reviewsVersion: () => string,
  ) {
    this.#folders = {
      dataDir,
      indexFolder: join(dataDir, 'search-index'),
      revisionsFolder: join(dataDir, REVISIONS.name),
    };
    this.#paths = new ReviewPaths(dataDir);
    this.#thread = new WorkerThread(new URL('./search-worker.js', import.meta.url), {
      workerData: this.#folders,
      endsAfterMs: ENDS_AFTER_MS,
    });
  }

  /** The next use looks at every file again. */
  doubt(): void {
    this.#mustRecheck = true;
  }

  /** Indexes what is new, so that a search need not. */
  prepare(plans?: Stored['plans']): Promise<void> {
    return this.#turns.take('all', async () => {
      const stored = await this.#stored(plans);
      return this.#openThread().call('prepare', stored);
    });
  }

  search(sought: Sought, plans?: Stored['plans']): Promise<Hits> {
    return this.#turns.take('all', async () => {
      if (!this.#thread.isRunning) return this.#searchFromRest(sought, plans);
      const stored = await this.#stored(plans);
      return this.#openThread().call('search', stored, sought);
    });
  }

  /** Call once the review's record is gone. If the thread cannot do it, the whole index goes. */
  async purge(reviewId: string): Promise<void> {
    if (!existsSync(this.#folders.indexFolder) && !this.#thread.isRunning) return;
    await this.#thread.call('purge', reviewId).catch(() => this.#remove(this.#folders.indexFolder));
  }

  /** Call once plans have been deleted. The rest are indexed again. */
  purgePlans(): Promise<void> {
    return this.#remove(join(this.#folders.indexFolder, 'plans'));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#thread.end();
  }

  #openThread(): SearchThread {
    if (this.#isClosed) throw new Error('The host has been closed.');
    return this.#thread;
  }

  async #stored(plans: Stored['plans']): Promise<Stored> {
    if (this.#mustRecheck || !this.#thread.isRunning) return this.#rechecked(plans);
    return { reviewsVersion: this.reviewsVersion(), plans };
  }

  async #rechecked(plans: Stored['plans']): Promise<Stored & { reviews: Stamps }> {
    const reviewsVersion = this.reviewsVersion();
    this.#mustRecheck = false;
    return { reviewsVersion, plans, reviews: await stampsIn(this.#paths) };
  }

  async #searchFromRest(sought: Sought, plans: Stored['plans']): Promise<Hits> {
    const [{ searchDirectly }, stored] = await Promise.all([import('./direct-search.js'), this.#rechecked(plans)]);
    const hits = await searchDirectly(this.#folders, stored, sought);
    if (hits) this.#warmThread(stored, sought);
    return hits ?? this.#openThread().call('search', stored, sought);
  }

  /** The thread repeats the search, so that the next ones find it ready. What fails here is met again by them. */
  #warmThread(stored: Stored, sought: Sought): void {
    const warming = this.#turns.take('all', async () => {
      await setTimeout(ANSWER_LEAVES_MS);
      await this.#openThread().call('search', stored, sought);
    });
    warming.catch(() => undefined);
  }

  async #remove(folder: string): Promise<void> {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch((error: unknown) => {
      throw storageFailure('remove', folder, error);
    });
  }
}
