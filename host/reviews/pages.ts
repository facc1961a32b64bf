import { REVIEWS_PER_PAGE, type ReviewPage, type ReviewQuery, type ReviewRow } from '../contract/reviews/index.js';
import { followPlans, type AcceptedPlans, type ListedPlans } from './accepted-plans.js';
import type { Archive, Found } from './archive.js';
import type { Place } from './order.js';
import type { ReviewFiles } from './review-files.js';

/** A run of saves, as in an import, is indexed once it has ended. */
const QUIET_MS = 3000;

function placeOf(after: string): Place {
  const [createdAt, id = ''] = after.split(':');
  return { createdAt: Number(createdAt), id };
}

/** The `next` of a page, given its places and one more if there is one. */
function nextOf(places: Place[]): string | undefined {
  const last = places.length > REVIEWS_PER_PAGE ? places[REVIEWS_PER_PAGE - 1] : undefined;
  return last && `${last.createdAt}:${last.id}`;
}

function characterCount(text: string): number {
  return text.length - (text.match(/[\uDC00-\uDFFF]/g)?.length ?? 0);
}

/** The archive as a person pages through it and searches it. */
export class Pages {
  readonly #plans: () => Promise<ListedPlans>;
  #preparing: NodeJS.Timeout | undefined;
  #wasListed = false;
  #isClosed = false;

  constructor(
    private readonly archive: Archive,
    private readonly files: ReviewFiles,
    plans: AcceptedPlans,
  ) {
    this.#plans = followPlans(plans);
  }

  page({ search = '', project, after }: ReviewQuery): Promise<ReviewPage> {
    const from = after === undefined ? undefined : placeOf(after);
    return search.trim() === '' ? this.#listed(project, from) : this.#searched(search, project, from);
  }

  /** Brings the search index up to date in the background. */
  prepareSoon(): void {
    clearTimeout(this.#preparing);
    // A search does the same, and is where a failure shows.
    if (!this.#isClosed)
      this.#preparing = setTimeout(() => void this.#prepare().catch(() => undefined), QUIET_MS).unref();
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#preparing);
  }

  async #prepare(): Promise<void> {
    const { stored } = await this.#plans();
    if (!this.#isClosed) await this.archive.words.prepare(stored);
  }

  async #listed(project: string | undefined, after: Place | undefined): Promise<ReviewPage> {
    const found = await this.archive.list({ project, after, limit: REVIEWS_PER_PAGE + 1 });
    const rows = found.slice(0, REVIEWS_PER_PAGE).map((each) => this.#rowOf(each));
    const overview = await this.archive.overview();
    // Whoever opens the archive is likely to search it.
    if (!this.#wasListed && overview.total > 0) this.prepareSoon();
    this.#wasListed = true;
    return { rows, next: nextOf(found.map(({ review }) => review)), ...overview };
  }

  async #searched(search: string, project: string | undefined, after: Place | undefined): Promise<ReviewPage> {
    const plans = await this.#plans();
    const sought = {
      search,
      projects: project === undefined ? undefined : [project],
      after,
      limit: REVIEWS_PER_PAGE + 1,
    };
    const { found, hits, counts, overview } = await this.archive.searchWith(plans.stored, sought);
    const shown = hits.slice(0, REVIEWS_PER_PAGE);
    const isShown = ({ review }: Found): boolean => shown.some(({ id }) => id === review.id);
    return {
      rows: found.filter(isShown).map((each) => this.#rowOf(each)),
      plans: shown.filter(({ kind }) => kind === 'plans').flatMap(plans.hitOf),
      next: nextOf(hits),
      matches: counts.reviews,
      planMatches: counts.plans,
      ...overview,
    };
  }

  #rowOf({ review: { text, ...row }, snippet }: Found): ReviewRow {
    return { ...row, length: characterCount(text), file: this.files.stateOf(row.id), snippet };
  }
}
