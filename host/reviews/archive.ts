import { join } from 'node:path';
import { KitError } from '../contract/errors.js';
import { REVIEW_ID, type Fallback, type Review, type SnippetPart } from '../contract/reviews/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { forEachInSlices, Slices } from '../storage/slices.js';
import type { Place } from './order.js';
import { ReviewIndex } from './review-index.js';
import { REVIEWS } from './review-record.js';
import { SearchIndex } from './search/index.js';
import type { Stored } from './search/searcher.js';
import type { Hits, Sought } from './search/tally.js';

export interface Found {
  review: Review;
  snippet?: SnippetPart[] | undefined;
}

export interface Match extends Found {
  snippet: SnippetPart[];
}

export interface Listing {
  project?: string | undefined;
  /** Only reviews older than this one. */
  after?: Place | undefined;
}

export function newReviewId(): string {
  return `${Date.now().toString(36)}-${crypto.randomUUID().slice(0, 8)}`;
}

/** Every review, one file each, with no cap. */
export class Archive {
  readonly words: SearchIndex;
  readonly #store: RecordStore<Review>;
  readonly #index: ReviewIndex;

  constructor(storage: Storage) {
    this.#store = new RecordStore(storage, REVIEWS);
    const source = { ids: () => this.#store.plainIds(), read: (id: string) => this.#readable(id) };
    this.#index = new ReviewIndex(join(storage.dataDir, 'reviews.index'), source, storage.report);
    this.words = new SearchIndex(storage.dataDir, () => this.#index.version);
  }

  get folder(): string {
    return this.#store.folder;
  }

  find(id: string): Review | undefined {
    return REVIEW_ID.test(id) ? this.#store.read(id) : undefined;
  }

  has(id: string): boolean {
    return this.#readable(id) !== undefined;
  }

  read(id: string): Review {
    const found = this.find(id);
    if (!found) throw new KitError('NOT_FOUND', `There is no review ${id}.`, { params: { reason: 'review-deleted' } });
    return found;
  }

  /** Resolves once it is on disk. Saving an id again changes nothing. */
  async save(added: Review): Promise<void> {
    await this.#index.add([await this.#store.update(added.id, (known) => known ?? added)]);
  }

  /** Does nothing to a review that was deleted meanwhile. */
  async setFallback(id: string, fallback: Fallback | undefined): Promise<void> {
    await this.#store.change(id, (known) => (known && (fallback ?? known.fallback) ? { ...known, fallback } : known));
  }

  /** Takes the review out of both indexes too, and the copies that were kept when its file was damaged. */
  async delete(id: string): Promise<void> {
    await this.#store.change(id, () => undefined);
    await this.#index.remove(id);
    await this.words.purge(id);
    await this.#store.deleteSetAside(id);
  }

  async overview(recheck = false): Promise<{ total: number; projects: string[] }> {
    if (recheck) this.words.doubt();
    await this.#index.catchUp(recheck);
    return { total: this.#index.entries.length, projects: this.#index.projects };
  }

  /** Newest first. It pauses for the runtime, also on account of what the caller does with each. */
  async *each({ project, after }: Listing = {}): AsyncGenerator<Review> {
    await this.#index.catchUp();
    const { entries } = this.#index;
    const slices = new Slices();
    for (let place = (after ? this.#index.placeOf(after) : entries.length) - 1; place >= 0; place--) {
      const entry = entries[place];
      if (!entry || (project !== undefined && entry.project !== project)) continue;
      const review = this.#readable(entry.id);
      if (review) yield review;
      await slices.pause();
      // Reviews may have come and gone meanwhile.
      place = this.#index.placeOf(entry);
    }
  }

  async list({ limit, ...listing }: Listing & { limit: number }): Promise<Found[]> {
    const found: Found[] = [];
    for await (const review of this.each(listing)) if (found.push({ review }) >= limit) break;
    return found;
  }

  /** The reviews that hold all the words, newest first, and how many there are in all. */
  async search(sought: Sought): Promise<{ found: Match[]; count: number }> {
    const { found, counts } = await this.searchWith(undefined, sought);
    return { found, count: counts.reviews };
  }

  /** Searches these plans too. `found` has the hits that are reviews. */
  async searchWith(plans: Stored['plans'], sought: Sought): Promise<Hits & { found: Match[] }> {
    const attempt = async (): Promise<Hits & { found: Match[] }> => {
      const result = await this.words.search(sought, plans);
      const found: Match[] = [];
      await forEachInSlices(result.hits, ({ kind, id, snippet }) => {
        const review = kind === 'reviews' ? this.#readable(id) : undefined;
        if (review) found.push({ review, snippet });
      });
      return { ...result, found };
    };
    const first = await attempt();
    if (first.found.length === first.hits.filter(({ kind }) => kind === 'reviews').length) return first;
    // A file was removed or damaged behind the kit's back.
    this.words.doubt();
    return attempt();
  }

  async close(): Promise<void> {
    await this.#store.idle();
    await this.words.close();
  }

  /** One review that cannot be read must not hide the others. */
  #readable(id: string): Review | undefined {
    try {
      return this.find(id);
    } catch {
      // The store has reported it.
      return undefined;
    }
  }
}
