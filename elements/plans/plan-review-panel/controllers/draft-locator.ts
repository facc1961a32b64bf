import type { ReactiveControllerHost } from 'lit';
import { isEmptyFeedback, type Feedback } from '../../../../host/contract/feedback/comments.js';
import type { DraftComment, DraftEntry } from '../../../../host/contract/feedback/drafts.js';
import { likenessOf } from '../../../../host/contract/plans/likeness.js';
import { DraftBookController, type BookPlace } from '../../../feedback/draft-book-controller.js';
import { effectiveComment, type DraftAddress, type DraftBook } from '../../../feedback/draft-book.js';
import type { DraftHome } from '../../../feedback/subject.js';
import { draftKey, pathOfDraft } from '../../draft-keys.js';
import type { SourceText } from '../../../markdown/compare/anchor.js';
import type { PlanIdentity } from './plan-rounds.js';

export interface DraftPlace extends BookPlace {
  path: string;
  /** The path as the agent wrote it, under which feedback is kept while the real one is unknown. */
  alias: string;
  /** Whether the scope is the plan's text, so that the draft has to move along to each revision. */
  isAnonymous: boolean;
  source: SourceText | undefined;
  /** Undefined until it is known which plan this is. */
  identity: PlanIdentity | undefined;
}

export interface OtherDraft extends DraftAddress {
  feedback: Feedback;
}

/** Stands for the series in a draft's key until the series is known. */
const UNPLACED = '?';

function isOnText({ anchor }: DraftComment, source: SourceText | undefined): boolean {
  return anchor.version === source?.version;
}

/** Without the plan that they were written on, the words around the comments have to tell. */
function readsLike(comments: readonly DraftComment[], source: SourceText | undefined): boolean {
  if (!source || comments.length === 0) return true;
  const contexts = comments.map(({ anchor }) => `${anchor.prefix}${anchor.exact}${anchor.suffix}`);
  const lines = contexts.flatMap((context) => context.split('\n')).map((line) => line.trim());
  return (
    comments.some(({ anchor }) => anchor.exact.includes(' ') && source.text.includes(anchor.exact)) ||
    lines.some((line) => line.length > 30 && source.text.includes(line)) ||
    likenessOf(contexts.join('\n'), source.text) !== 'unrelated'
  );
}

/** Finds the draft of the plan on screen, and keeps it apart from those of other plans in the same session and file. */
export class DraftLocator implements DraftHome {
  readonly #books: DraftBookController;
  #key = '';
  #place: DraftPlace | undefined;
  /** The keys given to series that no host has named. */
  readonly #guessed = new Map<string, string>();
  /** Drafts under the texts that an anonymous plan had before. */
  #leftBehind: DraftAddress[] = [];
  /** A note does not say which text it is about, as a comment does. */
  #noteTyped: { key: string; source: SourceText | undefined } | undefined;

  constructor(private readonly host: ReactiveControllerHost) {
    this.#books = new DraftBookController(host, () => this.#find());
  }

  get address(): DraftAddress | undefined {
    return this.#book && { book: this.#book, key: this.#key };
  }

  get isFound(): boolean {
    return this.#books.isLoaded && this.#place?.identity !== undefined;
  }

  get loaded(): Promise<void> {
    return this.#books.loaded;
  }

  /** Unsent feedback on other plans of this session and file. */
  get others(): OtherDraft[] {
    if (!this.isFound) return [];
    return [...this.#siblings(), ...this.#leftBehind]
      .filter(({ book, key }) => book !== this.#book || key !== this.#key)
      .map((address) => ({ ...address, feedback: address.book.feedback(address.key) }))
      .filter(({ feedback }) => !isEmptyFeedback(feedback));
  }

  get #book(): DraftBook | undefined {
    return this.#books.book;
  }

  follow(place: DraftPlace): void {
    const old = this.#place;
    const differs = (name: keyof DraftPlace): boolean => place[name] !== old?.[name];
    if (!(Object.keys(place) as (keyof DraftPlace)[]).some(differs)) return;
    this.#place = place;
    const isCarried = place.isAnonymous && old?.isAnonymous === true && !differs('storage');
    if (!isCarried && (differs('scope') || differs('path'))) {
      this.#guessed.clear();
      this.#leftBehind = [];
    }
    if (differs('scope') || differs('alias')) this.#noteTyped = undefined;
    if (differs('scope') || differs('storage') || differs('client')) this.#changeBook(place, isCarried);
    this.#find();
  }

  noteWasTyped(): void {
    this.#noteTyped = { key: this.#key, source: this.#place?.source };
  }

  /** Moves a draft, or those of its entries that `isWanted` picks, into this plan's. */
  take({ book, key }: DraftAddress, isWanted: (entry: DraftEntry) => boolean = () => true): void {
    if (book === this.#book && key === this.#key) return;
    const entries = book.snapshot(key).filter(isWanted);
    if (entries.length === 0) return;
    this.#book?.adopt(this.#key, entries);
    book.clear(entries);
    this.host.requestUpdate();
  }

  #changeBook(place: DraftPlace, isCarried: boolean): void {
    const old = this.#book;
    if (isCarried && old) this.#leftBehind.push(...old.keys.map((key) => ({ book: old, key })));
    const known = this.#leftBehind.find(({ book }) => book.scope === place.scope)?.book;
    this.#leftBehind = this.#leftBehind.filter(({ book }) => book !== known);
    this.#books.follow(place, known);
  }

  #siblings(): DraftAddress[] {
    const book = this.#book;
    return book?.keys.filter((key) => pathOfDraft(key) === this.#place?.path).map((key) => ({ book, key })) ?? [];
  }

  #find(): void {
    const book = this.#book;
    if (!book || !this.#place) return;
    const { path, alias, identity, source } = this.#place;
    const unplaced = [path, alias].map((name) => draftKey(name, UNPLACED));
    if (!identity || !this.#books.isLoaded) {
      this.#key = draftKey(path, UNPLACED);
      this.take({ book, key: draftKey(alias, UNPLACED) });
      return;
    }
    this.#key = identity.isRecorded ? draftKey(path, identity.series) : this.#guess(book, this.#place, identity.series);

    for (const key of alias === path ? unplaced : [...unplaced, alias]) this.take({ book, key });
    for (const address of this.#leftBehind) if ([this.#key, ...unplaced].includes(address.key)) this.take(address);
    for (const sibling of this.#siblings())
      this.take(sibling, ({ value }) => value instanceof Object && isOnText(value, source));
    const typed = this.#noteTyped;
    if (typed && (typed.source ?? source) === source) {
      this.take({ book, key: typed.key }, ({ value }) => typeof value === 'string');
      this.noteWasTyped();
    }
  }

  /** With no host to name the series, picks the stored draft that fits the text, or else an unused key. */
  #guess(book: DraftBook, { path, source, isAnonymous }: DraftPlace, series: string): string {
    const known = this.#guessed.get(series);
    if (known !== undefined) return known;
    const taken = [...this.#guessed.values(), draftKey(path, UNPLACED)];
    const says = (key: string): boolean => book.note(key) !== '' || book.comments(key).some(effectiveComment);
    const stored = this.#siblings()
      .map(({ key }) => key)
      .filter((key) => !taken.includes(key) && says(key));
    const unused =
      taken.includes(path) || stored.includes(path) ? draftKey(path, series || (source?.version ?? '')) : path;
    const key =
      stored.find((other) => book.comments(other).some((comment) => isOnText(comment, source))) ??
      stored.find((other) => isAnonymous || readsLike(book.comments(other), source)) ??
      unused;
    this.#guessed.set(series, key);
    return key;
  }
}
