import type { ReactiveController, ReactiveControllerHost, ReactiveElement } from 'lit';
import { isEmptyFeedback } from '../../host/contract/feedback/comments.js';
import { draftsContext, hostContext } from '../foundation/contexts.js';
import { Provided } from '../foundation/provided.js';
import { DraftBookController, isSamePlace, type BookPlace } from './draft-book-controller.js';
import type { DraftBook } from './draft-book.js';
import { browserDraftStorage } from './draft-storage.js';
import { onOutgoingChange } from './outgoing-drafts.js';

/** A book that is open for as long as an element reads it. */
class SharedBook {
  static readonly open = new Set<SharedBook>();

  readonly readers = new Set<ReactiveControllerHost>();
  readonly books = new DraftBookController({ addController: () => undefined, requestUpdate: () => this.changed() });
  readonly #stopListening = onOutgoingChange(() => this.changed());
  #unsent: string[] | undefined;

  constructor(readonly place: BookPlace) {
    this.books.follow(place);
    SharedBook.open.add(this);
  }

  get unsent(): string[] {
    const { book } = this.books;
    this.#unsent ??= book?.keys.filter((key) => !isEmptyFeedback(book.feedback(key))) ?? [];
    return this.#unsent;
  }

  changed(): void {
    this.#unsent = undefined;
    for (const reader of this.readers) reader.requestUpdate();
  }

  leave(reader: ReactiveControllerHost): void {
    this.readers.delete(reader);
    if (this.readers.size > 0) return;
    SharedBook.open.delete(this);
    this.#stopListening();
    this.books.hostDisconnected();
  }
}

/** The drafts of an element's session. The many elements that only point to drafts share one book, and one request. */
export class SharedBookController implements ReactiveController {
  readonly #client: Provided<typeof hostContext>;
  readonly #storage: Provided<typeof draftsContext>;
  #shared: SharedBook | undefined;

  constructor(private readonly host: ReactiveElement & { sessionId: string }) {
    this.#client = new Provided(host, hostContext);
    this.#storage = new Provided(host, draftsContext);
    host.addController(this);
  }

  get book(): DraftBook | undefined {
    return this.#shared?.books.book;
  }

  /** The keys of the drafts that say something, the last written first. */
  get unsent(): string[] {
    return this.#shared?.unsent ?? [];
  }

  /** Call after writing to the book. */
  changed(): void {
    this.#shared?.changed();
  }

  hostUpdate(): void {
    const { sessionId: scope, isConnected } = this.host;
    const place = { scope, client: this.#client.value, storage: this.#storage.value ?? browserDraftStorage };
    if (isSamePlace(place, this.#shared?.place)) return;
    this.hostDisconnected();
    if (!scope || !isConnected) return;
    this.#shared = [...SharedBook.open].find((open) => isSamePlace(open.place, place)) ?? new SharedBook(place);
    this.#shared.readers.add(this.host);
  }

  hostDisconnected(): void {
    this.#shared?.leave(this.host);
    this.#shared = undefined;
  }
}
