import { snippetOfTidy, type SnippetPart } from '../../contract/search/match.js';
import { parseQuery, type Query } from '../../contract/search/query.js';
import { comparePlaces, type Place } from '../order.js';
import { Finder, type Foresee } from './finder.js';
import type { Segment } from './segment.js';

export type Kind = 'reviews' | 'plans';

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

export interface Match {
  kind: Kind;
  place: Place;
  segment: Segment;
  document: number;
}

const TITLE_LENGTH = 120;

export function overviewOf(reviews: Segment[]): Hits['overview'] {
  const projects = new Set(reviews.flatMap(({ catalogue }) => catalogue.names.projects));
  const total = reviews.reduce((sum, { catalogue }) => sum + catalogue.count, 0);
  return { total, projects: [...projects].filter(Boolean).sort() };
}

/** What one search has found in the segments so far. */
export class Tally {
  readonly counts = { reviews: 0, plans: 0 };
  readonly #sought: Sought;
  readonly #query: Query;
  readonly #finder: Finder;
  readonly #projects: Set<string> | undefined;
  readonly #matches: Match[] = [];

  constructor(sought: Sought, foresee?: Foresee) {
    this.#sought = sought;
    this.#query = parseQuery(sought.search);
    this.#finder = new Finder(this.#query, foresee);
    this.#projects = sought.projects && new Set(sought.projects);
  }

  search(kind: Kind, segment: Segment): void {
    const { after, limit } = this.#sought;
    const { catalogue } = segment;
    const found = this.#finder.find(segment, catalogue.documentsOf(this.#projects));
    this.counts[kind] += found.length;
    const older = after ? found.filter((document) => comparePlaces(catalogue.placeOf(document), after) < 0) : found;
    // A segment is in the archive's order.
    for (const document of new Uint32Array(older).sort().reverse().subarray(0, limit))
      this.#matches.push({ kind, place: catalogue.placeOf(document), segment, document });
  }

  newest(): Match[] {
    return this.#matches.sort((a, b) => comparePlaces(b.place, a.place)).slice(0, this.#sought.limit);
  }

  hitOf({ kind, place, segment, document }: Match): Hit {
    const text = segment.textOf(document);
    const titleEnd = text.indexOf('\n');
    const title = Array.from(text.slice(0, Math.min(titleEnd, 2 * TITLE_LENGTH)));
    // A plan's title is only its first line, which may be all that it says.
    const body = text.slice(kind === 'plans' && titleEnd > TITLE_LENGTH ? 0 : titleEnd).trim();
    return {
      kind,
      ...place,
      title: title.length > TITLE_LENGTH ? `${title.slice(0, TITLE_LENGTH).join('')}…` : title.join(''),
      snippet: snippetOfTidy(this.#query, body),
    };
  }
}
