import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { HostClient } from '../foundation/host-client.js';
import { DraftBook } from './draft-book.js';
import type { DraftStorage } from './draft-storage.js';

export interface BookPlace {
  /** A session, or any key that an embedder chooses. */
  scope: string;
  storage: DraftStorage;
  /** Keeps the backup. */
  client: HostClient | undefined;
}

export function isSamePlace(a: BookPlace | undefined, b: BookPlace | undefined): boolean {
  return a?.scope === b?.scope && a?.storage === b?.storage && a?.client === b?.client;
}

/** Keeps a draft book open, and in step with other tabs and browsers, while an element is in the page. */
export class DraftBookController implements ReactiveController {
  book: DraftBook | undefined;
  isLoaded = false;
  /** Settles once what was stored has been read. */
  loaded: Promise<void> = Promise.resolve();

  #place: BookPlace | undefined;
  #following = new AbortController();

  constructor(
    private readonly host: Pick<ReactiveControllerHost, 'addController' | 'requestUpdate'>,
    private readonly onLoaded?: () => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    if (this.#following.signal.aborted) this.#open();
  }

  hostDisconnected(): void {
    this.#following.abort();
  }

  /** Opens another book if the place differs: `known`, or else a new one. Returns whether it did. */
  follow(place: BookPlace | undefined, known?: DraftBook): boolean {
    if (isSamePlace(place, this.#place)) return false;
    this.#place = place;
    const onChange = (): void => this.host.requestUpdate();
    this.book =
      place && (known ?? new DraftBook({ scope: place.scope, storage: place.storage, client: place.client, onChange }));
    this.isLoaded = false;
    this.#open();
    return true;
  }

  #open(): void {
    this.#following.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    const { book } = this;
    if (!book) return;
    addEventListener('pagehide', () => void book.flush(), { signal });
    addEventListener('focus', () => void book.sync(), { signal });
    this.loaded = book.open(signal).then(() => {
      if (book !== this.book) return;
      this.isLoaded = true;
      this.onLoaded?.();
      this.host.requestUpdate();
    });
  }
}
