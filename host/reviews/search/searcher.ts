import { join } from 'node:path';
import { Turns } from '../../storage/turns.js';
import { UnusableSegment } from './segment-file.js';
import { Shelf } from './shelf.js';
import { PlanSource, ReviewSource, type PlanEntry } from './sources.js';
import type { Stamps } from './stamps.js';
import { overviewOf, Tally, type Hits, type Kind, type Sought } from './tally.js';

export interface Folders {
  dataDir: string;
  indexFolder: string;
  revisionsFolder: string;
}

/** What the host knows of the stored documents. */
export interface Stored {
  /** Changes whenever a review is saved or deleted. */
  reviewsVersion: string;
  /** Given at the start, and when files may have been changed behind the kit's back. */
  reviews?: Stamps | undefined;
  /** Without them, plans are left out. */
  plans?: { version: string; entries: PlanEntry[] } | undefined;
}

/** Postings past this are read again for each search. It holds those of some 10,000 long Chinese reviews. */
const KEPT_POSTINGS_BYTES = 120e6;
/** Few searches need the sequences, so they are kept only while postings and they together are within this. */
const KEPT_SEQUENCES_BYTES = 60e6;

/** The search thread's work. */
export class Searcher {
  readonly #shelves: Record<Kind, Shelf>;
  readonly #planSource: PlanSource;
  readonly #turns = new Turns();

  constructor({ dataDir, indexFolder, revisionsFolder }: Folders) {
    this.#planSource = new PlanSource(revisionsFolder);
    this.#shelves = {
      reviews: new Shelf(join(indexFolder, 'reviews'), new ReviewSource(dataDir)),
      plans: new Shelf(join(indexFolder, 'plans'), this.#planSource),
    };
  }

  readonly prepare = (stored: Stored): Promise<void> => this.#turns.take('all', () => this.#catchUp(stored));

  readonly search = (stored: Stored, sought: Sought): Promise<Hits> =>
    this.#turns.take('all', async () => {
      await this.#catchUp(stored);
      const discarded = new Set<string>();
      for (;;) {
        try {
          return this.#search(stored.plans ? ['reviews', 'plans'] : ['reviews'], sought);
        } catch (error) {
          // One that fails again when it has just been made is on a disk that cannot be trusted.
          if (!(error instanceof UnusableSegment) || discarded.has(error.file)) throw error;
          discarded.add(error.file);
          for (const shelf of Object.values(this.#shelves)) shelf.discard(error);
          await this.#catchUp({ ...stored, reviews: undefined });
        }
      }
    });

  /** It takes no turn, so it does not wait for a rebuild. */
  readonly purge = (reviewId: string): void => this.#shelves.reviews.purge(reviewId);

  async #catchUp({ reviewsVersion, reviews, plans }: Stored): Promise<void> {
    await this.#shelves.reviews.catchUp(reviewsVersion, reviews);
    if (plans) {
      this.#planSource.plans = plans.entries;
      await this.#shelves.plans.catchUp(plans.version);
    }
    this.#shareMemory();
  }

  #shareMemory(): void {
    const all = Object.values(this.#shelves).flatMap(({ segments }) => segments);
    for (const segment of all) segment.keepsVocabulary = true;
    let bytes = 0;
    for (const { postings } of all) {
      bytes += postings.blocks.length;
      postings.isKept = bytes <= KEPT_POSTINGS_BYTES;
    }
    for (const { sequences } of all) {
      bytes += sequences.blocks.length;
      sequences.isKept = bytes <= KEPT_SEQUENCES_BYTES;
    }
  }

  #search(kinds: Kind[], sought: Sought): Hits {
    const tally = new Tally(sought);
    for (const kind of kinds) for (const segment of this.#shelves[kind].segments) tally.search(kind, segment);
    return {
      hits: tally.newest().map((match) => tally.hitOf(match)),
      counts: tally.counts,
      overview: overviewOf(this.#shelves.reviews.segments),
    };
  }
}
