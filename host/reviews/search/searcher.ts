import { join } from 'node:path';
import { snippetOfTidy, type SnippetPart } from '../../contract/search/match.js';
import { parseQuery, type Query } from '../../contract/search/query.js';
import { Turns } from '../../storage/turns.js';
import { comparePlaces, type Place } from '../order.js';
import { Finder } from './finder.js';
import { UnusableSegment } from './segment-file.js';
import type { Segment } from './segment.js';
import { Shelf } from './shelf.js';
import { PlanSource, ReviewSource, type PlanEntry } from './sources.js';
import type { Stamps } from './stamps.js';

export type Kind = 'reviews' | 'plans';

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

export interface Sought {
  search: string;
  /** Only documents of these projects. */
  projects?: string[] | undefined;
  /** Only documents older than this one. They are counted all the same. */
  after?: Place | undefined;
  limit: number;
}

export interface Hit extends Place {
  kind: Kind;
  title: string;
  snippet: SnippetPart[];
}

export interface Hits {
  /** Newest first. */
  hits: Hit[];
  counts: Record<Kind, number>;
  /** Of all the reviews, whether they match or not. */
  overview: { total: number; projects: string[] };
}

interface Match {
  kind: Kind;
  place: Place;
  segment: Segment;
  document: number;
}

/** Postings past this are read again for each search. It holds those of some 10,000 long Chinese reviews. */
const KEPT_POSTINGS_BYTES = 120e6;
/** Few searches need the sequences, so they are kept only while postings and they together are within this. */
const KEPT_SEQUENCES_BYTES = 60e6;
const TITLE_LENGTH = 120;

function hitOf(query: Query, { kind, place, segment, document }: Match): Hit {
  const text = segment.textOf(document);
  const titleEnd = text.indexOf('\n');
  const title = Array.from(text.slice(0, Math.min(titleEnd, 2 * TITLE_LENGTH)));
  return {
    kind,
    ...place,
    title: title.length > TITLE_LENGTH ? `${title.slice(0, TITLE_LENGTH).join('')}…` : title.join(''),
    // A plan's title is only its first line, which may be all that it says.
    snippet: snippetOfTidy(query, text.slice(kind === 'plans' && titleEnd > TITLE_LENGTH ? 0 : titleEnd).trim()),
  };
}

function finderOf(query: Query, projects: string[] | undefined): (segment: Segment) => number[] {
  const finder = new Finder(query);
  const allowed = projects && new Set(projects);
  return (segment) => finder.find(segment, segment.catalogue.documentsOf(allowed));
}

function keyOf({ search, projects }: Sought): string {
  return JSON.stringify([search, projects]);
}

function overviewOf(segments: Segment[]): Hits['overview'] {
  const projects = new Set(segments.flatMap(({ catalogue }) => catalogue.names.projects));
  const total = segments.reduce((sum, { catalogue }) => sum + catalogue.count, 0);
  return { total, projects: [...projects].filter(Boolean).sort() };
}

/** The search thread's work. */
export class Searcher {
  readonly #shelves: Record<Kind, Shelf>;
  readonly #planSource: PlanSource;
  readonly #turns = new Turns();
  /** Serves the next search alone. */
  #begun: { key: string; found: Map<Segment, number[]> } | undefined;

  constructor({ dataDir, indexFolder, revisionsFolder }: Folders) {
    this.#planSource = new PlanSource(revisionsFolder);
    this.#shelves = {
      reviews: new Shelf(join(indexFolder, 'reviews'), new ReviewSource(dataDir)),
      plans: new Shelf(join(indexFolder, 'plans'), this.#planSource),
    };
  }

  /**
   * Reads the index as it is, and begins a coming search on it. A segment never changes, so what it gives stays true.
   * A first search keeps nothing in memory, which is quicker.
   */
  readonly load = (coming?: Sought): void => {
    this.#shelves.reviews.look();
    const { segments } = this.#shelves.reviews;
    for (const segment of segments) segment.vocabulary();
    if (!coming) return;
    const find = finderOf(parseQuery(coming.search), coming.projects);
    this.#begun = { key: keyOf(coming), found: new Map(segments.map((segment) => [segment, find(segment)])) };
  };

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
    const { search, projects, after, limit } = sought;
    const query = parseQuery(search);
    const find = finderOf(query, projects);
    const begun = this.#begun?.key === keyOf(sought) ? this.#begun.found : undefined;
    this.#begun = undefined;
    const counts = { reviews: 0, plans: 0 };
    const matches: Match[] = [];
    for (const kind of kinds) {
      for (const segment of this.#shelves[kind].segments) {
        const { catalogue } = segment;
        const found = begun?.get(segment) ?? find(segment);
        counts[kind] += found.length;
        const older = after ? found.filter((document) => comparePlaces(catalogue.placeOf(document), after) < 0) : found;
        // A segment is in the archive's order.
        for (const document of new Uint32Array(older).sort().reverse().subarray(0, limit))
          matches.push({ kind, place: catalogue.placeOf(document), segment, document });
      }
    }
    const newest = matches.sort((a, b) => comparePlaces(b.place, a.place)).slice(0, limit);
    return {
      hits: newest.map((match) => hitOf(query, match)),
      counts,
      overview: overviewOf(this.#shelves.reviews.segments),
    };
  }
}
