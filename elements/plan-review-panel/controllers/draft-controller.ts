import type { ReactiveController, ReactiveControllerHost } from 'lit';
import {
  isEmptyFeedback,
  type Anchor,
  type CommentKind,
  type Feedback,
  type PlanComment,
} from '../../../host/contract/comments.js';
import { NOTE_ENTRY_ID, type DraftComment, type DraftEntry } from '../../../host/contract/drafts.js';
import type { Round } from '../../../host/contract/rounds.js';
import { DraftBook, effectiveComment } from '../../foundation/draft-book.js';
import type { DraftStorage } from '../../foundation/draft-storage.js';
import type { HostClient } from '../../foundation/host-client.js';

export interface DraftPlace {
  scope: string;
  plan: string;
  /** The path as the agent wrote it, under which feedback is kept while the real one is unknown. */
  alias: string;
  storage: DraftStorage;
  client: HostClient | undefined;
}

/** `crypto.randomUUID` is absent on plain http. */
function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join('');
}

/** What the person has written about this plan and not yet sent. */
export class DraftController implements ReactiveController {
  /** The comment whose editor is open in this tab. */
  editing: string | undefined;
  /** Settles once what was stored has been read. */
  loaded: Promise<void> = Promise.resolve();

  readonly #host: ReactiveControllerHost;
  #place: DraftPlace | undefined;
  #book: DraftBook | undefined;
  #following = new AbortController();
  #deleted: DraftComment[] = [];
  /** Entries on their way from earlier drafts. The plan may change again before they arrive. */
  #carried: { from: DraftBook; entries: DraftEntry[] }[] = [];

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    host.addController(this);
  }

  /** Comments that say something, or are being written here. */
  get comments(): DraftComment[] {
    return (this.#book?.comments(this.#plan) ?? []).filter(
      (comment) => comment.id === this.editing || effectiveComment(comment),
    );
  }

  get note(): string {
    return this.#book?.note(this.#plan) ?? '';
  }

  get feedback(): Feedback {
    return this.#book?.feedback(this.#plan) ?? { comments: [], note: '' };
  }

  get hasFeedback(): boolean {
    return !isEmptyFeedback(this.feedback);
  }

  get isEditorEmpty(): boolean {
    const comment = this.#get(this.editing ?? '');
    return !comment || !effectiveComment(comment);
  }

  get canUndo(): boolean {
    return this.#deleted.length > 0;
  }

  get isAtRisk(): boolean {
    return this.#book?.isAtRisk ?? false;
  }

  get #plan(): string {
    return this.#place?.plan ?? '';
  }

  hostConnected(): void {
    if (this.#following.signal.aborted) this.#open();
  }

  hostDisconnected(): void {
    this.#following.abort();
  }

  /** Switches to another draft if the place differs. With `carryOver`, what is written moves along. */
  follow(place: DraftPlace, carryOver: boolean): void {
    const [old, oldBook] = [this.#place, this.#book];
    if (old && (Object.keys(place) as (keyof DraftPlace)[]).every((name) => place[name] === old[name])) return;
    if (!carryOver) this.#carried = [];
    else if (oldBook && old?.scope !== place.scope)
      this.#carried.push({ from: oldBook, entries: oldBook.snapshot(this.#plan) });
    const book = new DraftBook({
      scope: place.scope,
      storage: place.storage,
      host: place.client,
      onChange: () => this.#host.requestUpdate(),
    });
    [this.#place, this.#book, this.#deleted, this.editing] = [place, book, [], undefined];
    this.#open(() => {
      const aliased = place.alias === place.plan ? [] : book.snapshot(place.alias);
      const carried = book === this.#book ? this.#carried.splice(0) : [];
      book.adopt(place.plan, [...carried.flatMap(({ entries }) => entries), ...aliased]);
      book.clear(aliased);
      for (const { from, entries } of carried) if (entries.length > 0) from.clear(entries);
    });
  }

  /** Starts a comment. All but a deletion, which needs no words, open an editor. */
  add(kind: CommentKind, anchor: Anchor, text = ''): string {
    this.save();
    const comment = { id: newId(), kind, anchor, text, saved: kind === 'delete' };
    this.#put(comment.saved ? comment : { ...comment, typing: text });
    if (!comment.saved) this.editing = comment.id;
    return comment.id;
  }

  /** Whether an earlier round's comment is in the draft again. */
  isResent(comment: PlanComment): boolean {
    return this.#get(this.#resentId(comment)) !== undefined;
  }

  resend(comment: PlanComment, anchor: Anchor): void {
    this.#put({ id: this.#resentId(comment), kind: comment.kind, text: comment.text, anchor, saved: true });
  }

  edit(id: string): void {
    if (id !== this.editing) this.save();
    this.editing = id;
    this.#host.requestUpdate();
  }

  /** Stores a keystroke. Renders only if the comment begins or ceases to count, so typing stays cheap. */
  type(id: string, typing: string): void {
    const comment = this.#get(id);
    if (!comment) return;
    const typed = { ...comment, typing };
    this.#book?.write(this.#plan, id, typed);
    if (!effectiveComment(comment) !== !effectiveComment(typed)) this.#host.requestUpdate();
  }

  typeNote(note: string): void {
    const wasBlank = this.note.trim() === '';
    this.#book?.write(this.#plan, NOTE_ENTRY_ID, note === '' ? null : note);
    if (wasBlank !== (note.trim() === '')) this.#host.requestUpdate();
  }

  appendNote(text: string): void {
    this.typeNote([this.note, text].filter(Boolean).join('\n\n'));
    this.#host.requestUpdate();
  }

  /** Closes the editor and keeps its words. A new comment with none is dropped. */
  save(): void {
    const comment = this.#takeEdited();
    const result = comment && effectiveComment(comment);
    if (result) this.#put({ ...result, saved: true });
    else if (comment) this.remove(comment.id);
  }

  /** Closes the editor and gives up its words, which Undo brings back. */
  cancel(): void {
    const comment = this.#takeEdited();
    if (!comment?.saved) {
      if (comment) this.remove(comment.id);
      return;
    }
    if (effectiveComment(comment)?.text !== comment.text) this.#deleted.push(comment);
    this.#put({ ...comment, typing: undefined });
  }

  remove(id: string): void {
    const comment = this.#get(id);
    if (comment && effectiveComment(comment)) this.#deleted.push(comment);
    if (this.editing === id) this.editing = undefined;
    this.#book?.write(this.#plan, id, null);
    this.#host.requestUpdate();
  }

  undo(): string | undefined {
    const comment = this.#deleted.pop();
    if (comment) this.#put(comment);
    return comment?.id;
  }

  /** Returns a function that clears what is written now, and nothing written later. It outlives the panel. */
  prepareClear(): () => void {
    const [book, snapshot] = [this.#book, this.#book?.snapshot(this.#plan) ?? []];
    return () => {
      book?.clear(snapshot);
      this.#deleted = [];
      this.#host.requestUpdate();
    };
  }

  /** Drops comments that an earlier round already carried, which a browser that missed the send still has. */
  dropSent(rounds: readonly Round[]): void {
    for (const sent of rounds.flatMap((round) => round.feedback?.comments ?? [])) {
      const comment = this.#get(sent.id);
      if (comment && effectiveComment(comment)?.text === sent.text) this.#book?.write(this.#plan, sent.id, null);
    }
    this.#host.requestUpdate();
  }

  #resentId({ id }: PlanComment): string {
    const [base, count = '0'] = id.split('.');
    return `${base ?? id}.${Number(count) + 1}`;
  }

  #open(onLoaded?: () => void): void {
    this.#following.abort();
    this.#following = new AbortController();
    const book = this.#book;
    if (!book) return;
    this.loaded = book.open(this.#following.signal, this.#plan).then(() => {
      onLoaded?.();
      if (book !== this.#book) return;
      this.editing ??= this.comments.find((comment) => comment.typing !== undefined)?.id;
      this.#host.requestUpdate();
    });
  }

  #get(id: string): DraftComment | undefined {
    return this.#book?.comment(this.#plan, id);
  }

  #put(comment: DraftComment): void {
    this.#book?.write(this.#plan, comment.id, comment);
    this.#host.requestUpdate();
  }

  #takeEdited(): DraftComment | undefined {
    const comment = this.editing === undefined ? undefined : this.#get(this.editing);
    this.editing = undefined;
    this.#host.requestUpdate();
    return comment;
  }
}
