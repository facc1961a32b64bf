import { RECONNECT_MS } from '../page/protocol.js';

/** A reload looks like a closed tab until the page is back. */
const RELOAD_GRACE_MS = 5000;

interface Page {
  heldRequests: number;
  isUnloaded: boolean;
  expiry?: NodeJS.Timeout;
}

/** The pages that show a review. One that has lost its connection still counts for a while. */
export class OpenPages {
  readonly #pages = new Map<string, Page>();
  readonly #onLeft: () => void;

  constructor(onLeft: () => void) {
    this.#onLeft = onLeft;
  }

  get isEmpty(): boolean {
    return this.#pages.size === 0;
  }

  has(id: string): boolean {
    return this.#pages.has(id);
  }

  heardFrom(id: string): void {
    this.#update(id, () => undefined);
  }

  /** The page counts as open, with no time limit, until `connected` aborts. */
  hold(id: string, connected: AbortSignal): void {
    connected.throwIfAborted();
    const held = this.#update(id, (page) => {
      page.heldRequests++;
      // A browser may send a page's last word early.
      page.isUnloaded = false;
    });
    connected.addEventListener('abort', () => {
      if (this.#pages.get(id) === held) this.#update(id, (page) => page.heldRequests--);
    });
  }

  unloaded(id: string): void {
    this.#update(id, (page) => (page.isUnloaded = true));
  }

  remove(id: string): void {
    clearTimeout(this.#pages.get(id)?.expiry);
    if (this.#pages.delete(id)) this.#onLeft();
  }

  #update(id: string, change: (page: Page) => unknown): Page {
    const page = this.#pages.get(id) ?? { heldRequests: 0, isUnloaded: false };
    this.#pages.set(id, page);
    change(page);
    this.#scheduleExpiry(id, page);
    return page;
  }

  #scheduleExpiry(id: string, page: Page): void {
    clearTimeout(page.expiry);
    const isConnected = page.heldRequests > 0;
    if (isConnected && !page.isUnloaded) return;
    const graceMs = page.isUnloaded && !isConnected ? RELOAD_GRACE_MS : RECONNECT_MS;
    page.expiry = setTimeout(() => this.remove(id), graceMs).unref();
  }
}
