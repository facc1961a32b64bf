import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import * as v from 'valibot';
import { KitError } from '../contract/errors.js';
import { REVIEW_ID, type Fallback, type Review, type SnippetPart } from '../contract/reviews/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { ReviewIndex } from './review-index.js';
import { Signatures, termsOf } from './search.js';

export interface Found {
  review: Review;
  snippet?: SnippetPart[] | undefined;
}

export interface Listing {
  search?: string | undefined;
  project?: string | undefined;
  /** Only reviews older than this one. */
  after?: { id: string; createdAt: number } | undefined;
  limit: number;
}

/** How long the archive reads before it lets the runtime's own work run. */
const SLICE_MS = 10;

const review = v.object({
  id: v.pipe(v.string(), v.regex(REVIEW_ID)),
  sessionId: v.string(),
  title: v.string(),
  project: v.string(),
  createdAt: v.number(),
  summary: v.string(),
  text: v.string(),
  fallback: v.optional(
    v.object({ kind: v.picklist(['no-browser', 'switched-off', 'no-font', 'failed']), detail: v.string() }),
  ),
});

export function newReviewId(): string {
  return `${Date.now().toString(36)}-${crypto.randomUUID().slice(0, 8)}`;
}

/** Every review, one file each, with no cap. */
export class Archive {
  readonly #store: RecordStore<Review>;
  readonly #index: ReviewIndex;
  readonly #signatures = new Signatures();

  constructor(storage: Storage) {
    this.#store = new RecordStore<Review>(storage, { name: 'reviews', version: 1, schema: review });
    const source = { ids: () => this.#store.plainIds(), read: (id: string) => this.#readable(id) };
    this.#index = new ReviewIndex(join(storage.dataDir, 'reviews.index'), source, storage.report);
  }

  get folder(): string {
    return this.#store.folder;
  }

  find(id: string): Review | undefined {
    return REVIEW_ID.test(id) ? this.#store.read(id) : undefined;
  }

  read(id: string): Review {
    const found = this.find(id);
    if (!found) throw new KitError('NOT_FOUND', `There is no review ${id}.`);
    return found;
  }

  /** Resolves once it is on disk. Saving an id again changes nothing. */
  async save(added: Review): Promise<void> {
    await this.#index.note([await this.#store.update(added.id, (known) => known ?? added)]);
  }

  /** Does nothing to a review that was deleted meanwhile. */
  async setFallback(id: string, fallback: Fallback | undefined): Promise<void> {
    await this.#store.change(id, (known) => (known && (fallback ?? known.fallback) ? { ...known, fallback } : known));
  }

  async delete(id: string): Promise<void> {
    await this.#store.change(id, () => undefined);
    this.#signatures.forget(id);
    await this.#index.note([{ id }]);
  }

  async overview(recheck = false): Promise<{ total: number; projects: string[] }> {
    await this.#index.catchUp(recheck);
    return { total: this.#index.entries.length, projects: this.#index.projects };
  }

  /** Newest first. */
  async list({ search = '', project, after, limit }: Listing): Promise<Found[]> {
    await this.#index.catchUp();
    const terms = termsOf(search);
    const mayMatch = this.#signatures.filterFor(terms);
    const found: Found[] = [];
    let sliceStart = performance.now();
    const end = after ? this.#index.placeOf(after) : this.#index.entries.length;
    for (let place = end - 1; found.length < limit; place--) {
      const entry = this.#index.entries[place];
      if (!entry) break;
      if ((project !== undefined && entry.project !== project) || !mayMatch(entry.id)) continue;
      const each = this.#readable(entry.id);
      const snippet = each && terms.length > 0 ? this.#signatures.match(each, terms) : undefined;
      if (each && (snippet || terms.length === 0)) found.push({ review: each, snippet });
      if (performance.now() - sliceStart < SLICE_MS) continue;
      await setImmediate();
      // Reviews may have come and gone meanwhile.
      place = this.#index.placeOf(entry);
      sliceStart = performance.now();
    }
    return found;
  }

  idle(): Promise<void> {
    return this.#store.idle();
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
