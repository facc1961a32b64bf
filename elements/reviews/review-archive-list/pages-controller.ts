import type { ReactiveController, ReactiveElement } from 'lit';
import {
  MAX_QUERY_LENGTH,
  type Review,
  type ReviewPage,
  type ReviewQuery,
} from '../../../host/contract/reviews/index.js';
import type { Failure } from '../../foundation/failure.js';
import type { HostClient } from '../../foundation/host-client.js';
import { QueryController } from '../../foundation/query-controller.js';
import { givenArchive, hostArchive, pageOf, type Archive } from './archives.js';

const TYPING_PAUSE_MS = 150;

interface List extends ReactiveElement {
  readonly reviews: Review[] | undefined;
}

/** Searches and pages through the host's reviews, or else the element's `reviews`. */
export class PagesController implements ReactiveController {
  query: ReviewQuery = {};
  /** The last one stays while the next is loading. */
  page: ReviewPage | undefined;

  readonly #host: List;
  readonly #hostPage: QueryController<'reviews'>;
  /** The `after` of each page before this one. */
  #trail: (string | undefined)[] = [];
  #client: HostClient | undefined;
  #typing: ReturnType<typeof setTimeout> | undefined;

  constructor(host: List) {
    this.#host = host;
    // First, so that the query starts from the first page of a new source.
    host.addController({ hostUpdate: () => this.#followSource() });
    this.#hostPage = new QueryController(host, 'reviews', { input: () => (host.reviews ? undefined : this.query) });
    host.addController(this);
  }

  /** The host, while the reviews are its own. */
  get client(): HostClient | undefined {
    return this.#hostPage.client;
  }

  get archive(): Archive {
    return this.client ? hostArchive(this.client) : givenArchive(this.#host.reviews ?? []);
  }

  get failure(): Failure | undefined {
    return this.#hostPage.failure;
  }

  /** Whether the page that is shown is still that of an earlier query. */
  get isLoading(): boolean {
    return this.client !== undefined && this.#hostPage.isLoading;
  }

  get hasNewer(): boolean {
    return this.#trail.length > 0;
  }

  hostUpdate(): void {
    if (!this.client) this.page = pageOf(this.#host.reviews ?? [], this.query);
    else if (!this.#hostPage.isLoading) this.page = this.#hostPage.value;
  }

  hostUpdated(): void {
    queueMicrotask(() => {
      // The last row of this page was deleted.
      const { rows, plans = [] } = this.#hostPage.value ?? {};
      if (rows?.length === 0 && plans.length === 0) this.showNewer();
    });
  }

  hostDisconnected(): void {
    clearTimeout(this.#typing);
  }

  refresh(): Promise<void> {
    return this.#hostPage.refresh();
  }

  /** Has the host look for reviews that it was not told of. If it cannot, reading fails too, and that is shown. */
  async rescan(): Promise<void> {
    await this.#hostPage.send('reviews/refresh', {}).catch(() => this.refresh());
  }

  /** Searches once typing has paused. Half-spelt pinyin is not worth searching for. */
  type(text: string, isComposing: boolean): void {
    clearTimeout(this.#typing);
    if (isComposing) return;
    // One character past the limit has the host say what the limit is.
    const search = text.trim().slice(0, MAX_QUERY_LENGTH + 1) || undefined;
    this.#typing = setTimeout(() => this.narrow({ search }), TYPING_PAUSE_MS);
  }

  narrow(changes: ReviewQuery): void {
    this.query = { ...this.query, ...changes, after: undefined };
    this.#trail = [];
    this.#host.requestUpdate();
  }

  showOlder(): void {
    const next = this.#hostPage.value?.next;
    if (next === undefined) return;
    this.#trail.push(this.query.after);
    this.#turnTo(next);
  }

  showNewer(): void {
    if (this.hasNewer) this.#turnTo(this.#trail.pop());
  }

  #turnTo(after: string | undefined): void {
    this.query = { ...this.query, after };
    this.#host.requestUpdate();
    this.#host.scrollIntoView({ block: 'start' });
  }

  #followSource(): void {
    if (this.#client === this.client) return;
    this.#client = this.client;
    this.page = undefined;
    this.narrow({});
  }
}
