import type { ReactiveControllerHost } from 'lit';
import {
  isEmptyFeedback,
  type Anchor,
  type CommentKind,
  type Feedback,
  type PlanComment,
} from '../../../../host/contract/feedback/comments.js';
import type { DraftComment } from '../../../../host/contract/feedback/drafts.js';
import type { Round } from '../../../../host/contract/feedback/rounds.js';
import { effectiveComment, replacesNothing, type DraftBook, type DraftRisk } from '../../../feedback/draft-book.js';
import { newId } from '../../../feedback/draft-keys.js';
import { DraftLocator, type DraftAddress, type DraftPlace, type OtherDraft } from './draft-locator.js';

/** What the person has written about this plan and not yet sent. */
export class DraftController {
  /** The comment whose editor is open in this tab. */
  editing: string | undefined;
  /** What became of a replacement that changes nothing: its editor was kept open, or it was dropped. */
  unchangedReplacement: 'refused' | 'dropped' | undefined;

  readonly #host: ReactiveControllerHost;
  readonly #locator: DraftLocator;
  #deleted: DraftComment[] = [];
  #rounds: readonly Round[] = [];
  #found: DraftAddress | undefined;

  constructor(host: ReactiveControllerHost) {
    this.#host = host;
    this.#locator = new DraftLocator(host, () => this.#onFound());
  }

  /** Settles once what was stored has been read. */
  get loaded(): Promise<void> {
    return this.#locator.loaded;
  }

  /** Comments that say something, once did, or are being written here. */
  get comments(): DraftComment[] {
    return (this.#book?.comments(this.#plan) ?? []).filter(
      (comment) => comment.id === this.editing || comment.saved || effectiveComment(comment),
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

  /** Whether the open editor is that of a new comment with no words yet. */
  get isEditorEmpty(): boolean {
    const comment = this.#get(this.editing ?? '');
    return !comment || (!comment.saved && !effectiveComment(comment));
  }

  get canUndo(): boolean {
    return this.#deleted.length > 0;
  }

  get risk(): DraftRisk | undefined {
    return this.#book?.risk;
  }

  get address(): DraftAddress | undefined {
    return this.#book && { book: this.#book, key: this.#plan };
  }

  get others(): OtherDraft[] {
    return this.#locator.others;
  }

  get #book(): DraftBook | undefined {
    return this.#locator.book;
  }

  get #plan(): string {
    return this.#locator.key;
  }

  /** Switches to another draft if the place differs. Runs before each render. */
  follow(place: DraftPlace, rounds: readonly Round[]): void {
    this.#rounds = rounds;
    this.#locator.follow(place);
  }

  /** Resolves once the draft holds all that was stored, by other browsers too. */
  async refresh(): Promise<void> {
    await this.loaded;
    await this.#book?.sync();
  }

  /** Moves another plan's draft into this one. */
  take(other: DraftAddress): void {
    this.#locator.take(other);
  }

  /** Starts a comment. All but a deletion, which needs no words, open an editor. */
  add(kind: CommentKind, anchor: Anchor, text = '', orphaned = false): string {
    this.save();
    const comment = { id: newId(), kind, anchor, text, saved: kind === 'delete', ...(orphaned && { orphaned }) };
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
    if (this.unchangedReplacement || !effectiveComment(comment) !== !effectiveComment(typed))
      this.#host.requestUpdate();
    this.unchangedReplacement = undefined;
  }

  typeNote(note: string): void {
    const wasBlank = this.note.trim() === '';
    this.#book?.writeNote(this.#plan, note);
    this.#locator.noteWasTyped();
    if (wasBlank !== (note.trim() === '')) this.#host.requestUpdate();
  }

  appendNote(text: string): void {
    this.typeNote([this.note, text].filter(Boolean).join('\n\n'));
    this.#host.requestUpdate();
  }

  /** Keeps the editor open, and says why, if it holds a replacement that changes nothing. Returns whether it does. */
  refuseUnchanged(): boolean {
    const comment = this.#get(this.editing ?? '');
    if (!comment || !replacesNothing(comment)) return false;
    this.unchangedReplacement = 'refused';
    this.#host.requestUpdate();
    return true;
  }

  /** Closes the editor and keeps its words. A comment with none is dropped, and Undo brings back those it had. */
  save(): void {
    const comment = this.#takeEdited();
    const result = comment && effectiveComment(comment);
    if (result) this.#put({ ...result, saved: true });
    else if (comment) this.remove(comment.id);
    if (comment && replacesNothing(comment)) this.unchangedReplacement = 'dropped';
  }

  /** Closes the editor and gives up its words, which Undo brings back. */
  cancel(): void {
    const comment = this.#takeEdited();
    if (!comment?.saved) {
      if (comment) this.remove(comment.id);
      return;
    }
    const typed = effectiveComment(comment);
    if (typed && typed.text !== comment.text) this.#deleted.push(comment);
    this.#put({ ...comment, typing: undefined });
  }

  remove(id: string): void {
    const comment = this.#get(id);
    if (comment && effectiveComment(comment)) this.#deleted.push(comment);
    else if (comment?.saved) this.#deleted.push({ ...comment, typing: undefined });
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
    const book = this.#book;
    const snapshot = book?.snapshot(this.#plan) ?? [];
    return () => {
      book?.clear(snapshot);
      this.#deleted = [];
      this.#host.requestUpdate();
    };
  }

  /** Drops comments that an earlier round already carried, which a browser that missed the send still has. */
  #dropSent(): void {
    for (const sent of this.#rounds.flatMap((round) => round.feedback?.comments ?? [])) {
      const comment = this.#get(sent.id);
      if (comment && effectiveComment(comment)?.text === sent.text) this.#book?.write(this.#plan, sent.id, null);
    }
  }

  #resentId({ id }: PlanComment): string {
    const [base, count = '0'] = id.split('.');
    return `${base ?? id}.${Number(count) + 1}`;
  }

  #onFound(): void {
    this.#dropSent();
    const { address } = this;
    if (address?.book !== this.#found?.book || address?.key !== this.#found?.key) this.#deleted = [];
    this.#found = address;
    if (!this.#get(this.editing ?? '')) this.editing = this.comments.find(({ typing }) => typing !== undefined)?.id;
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
    this.unchangedReplacement = undefined;
    this.#host.requestUpdate();
    return comment;
  }
}
