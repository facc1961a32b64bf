import {
  isEmptyFeedback,
  type Anchor,
  type CommentKind,
  type Exchange,
  type Feedback,
  type FeedbackComment,
} from '../../host/contract/feedback/comments.js';
import type { DraftComment, DraftEntry } from '../../host/contract/feedback/drafts.js';
import type { Round } from '../../host/contract/feedback/rounds.js';
import { fingerprint } from '../../host/contract/text.js';
import {
  effectiveComment,
  isSameAddress,
  replacesNothing,
  type DraftAddress,
  type DraftBook,
  type DraftRisk,
} from './draft-book.js';
import { newId } from './new-id.js';
import { resentIdOf } from './resent-id.js';
import type { DraftHome } from './subject.js';

/** Is the same in every tab and browser, until one of the entries is written again. */
function stampOf(entries: readonly DraftEntry[]): string {
  return fingerprint(JSON.stringify(entries.map(({ id, at }) => `${id}@${at}`).sort()));
}

/** The text between line breaks, so that only whole lines of it are found in another. */
function asLines(text: string): string {
  const lines = text.trim().split('\n');
  return `\n${lines.map((line) => line.trim()).join('\n')}\n`;
}

/** What the person has written about one subject and not yet sent. */
export class Draft {
  /** The comment whose editor is open in this tab. */
  editing: string | undefined;
  /** What became of a replacement that changes nothing: its editor was kept open, or it was dropped. */
  unchangedReplacement: 'refused' | 'dropped' | undefined;

  #deleted: DraftComment[] = [];
  #resumedAt: DraftAddress | undefined;

  constructor(
    private readonly home: DraftHome,
    private readonly onChange: () => void,
  ) {}

  /** Comments that say something, once did, or are being written here. */
  get comments(): DraftComment[] {
    return (this.#book?.comments(this.#key) ?? []).filter(
      (comment) => comment.id === this.editing || comment.saved || effectiveComment(comment),
    );
  }

  get note(): string {
    return this.#book?.note(this.#key) ?? '';
  }

  get feedback(): Feedback {
    return this.#book?.feedback(this.#key) ?? { comments: [], note: '' };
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

  /** Names the draft as it is written now, so that sending it twice can be told from sending two. */
  get stamp(): string {
    return `${stampOf(this.#book?.snapshot(this.#key) ?? [])}.${this.#noteStamp}`;
  }

  get #noteStamp(): string {
    return stampOf(this.#book?.noteEntries(this.#key) ?? []);
  }

  get #book(): DraftBook | undefined {
    return this.home.address?.book;
  }

  get #key(): string {
    return this.home.address?.key ?? '';
  }

  /** Takes up what was stored: drops what these rounds already carried, and opens a half-typed comment again. */
  resume(rounds: readonly Round[]): void {
    this.#dropSent(rounds);
    const { address } = this.home;
    if (!isSameAddress(address, this.#resumedAt)) this.#deleted = [];
    this.#resumedAt = address;
    if (!this.#get(this.editing ?? '')) this.editing = this.comments.find(({ typing }) => typing !== undefined)?.id;
  }

  /** Resolves once the draft holds all that was stored, by other browsers too. */
  async refresh(): Promise<void> {
    await this.home.loaded;
    await this.#book?.sync();
  }

  /** Starts a comment. All but a deletion, which needs no words, open an editor. */
  add(kind: CommentKind, anchor: Anchor, text = '', orphaned = false): string {
    this.save();
    const comment = { id: newId(), kind, anchor, text, saved: kind === 'delete', ...(orphaned && { orphaned }) };
    this.#put(comment.saved ? comment : { ...comment, typing: text });
    if (!comment.saved) this.editing = comment.id;
    return comment.id;
  }

  /** Opens an editor for a reply to the agent's answer. */
  addReply(anchor: Anchor, replyTo: Exchange): string {
    this.save();
    this.editing = newId();
    this.#put({ id: this.editing, kind: 'comment', anchor, text: '', typing: '', saved: false, replyTo });
    return this.editing;
  }

  /** Whether an earlier round's overall note is in this one's, on lines of its own. */
  holdsNote(note: string): boolean {
    return asLines(this.note).includes(asLines(note));
  }

  /** Whether an earlier round's comment is in the draft again. */
  isResent(comment: FeedbackComment): boolean {
    return this.#get(resentIdOf(comment)) !== undefined;
  }

  resend(comment: FeedbackComment, anchor: Anchor): void {
    const { kind, text, replyTo } = comment;
    this.#put({ id: resentIdOf(comment), kind, text, anchor, saved: true, ...(replyTo && { replyTo }) });
  }

  edit(id: string): void {
    if (id !== this.editing) this.save();
    this.editing = id;
    this.onChange();
  }

  setKind(id: string, kind: CommentKind): void {
    const comment = this.#get(id);
    if (comment) this.#put({ ...comment, kind });
  }

  /** Stores a keystroke. Renders only if the comment begins or ceases to count, so typing stays cheap. */
  type(id: string, typing: string): void {
    const comment = this.#get(id);
    if (!comment) return;
    const typed = { ...comment, typing };
    this.#book?.write(this.#key, id, typed);
    if (this.unchangedReplacement || !effectiveComment(comment) !== !effectiveComment(typed)) this.onChange();
    this.unchangedReplacement = undefined;
  }

  typeNote(note: string): void {
    const wasBlank = this.note.trim() === '';
    this.#book?.writeNote(this.#key, note);
    this.home.noteWasTyped?.();
    if (wasBlank !== (note.trim() === '')) this.onChange();
  }

  appendNote(text: string): void {
    this.typeNote([this.note, text].filter(Boolean).join('\n\n'));
    this.onChange();
  }

  /** Keeps the editor open, and says why, if it holds a replacement that changes nothing. Returns whether it does. */
  refuseUnchanged(): boolean {
    const comment = this.#get(this.editing ?? '');
    if (!comment || !replacesNothing(comment)) return false;
    this.unchangedReplacement = 'refused';
    this.onChange();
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
    this.#book?.write(this.#key, id, null);
    this.onChange();
  }

  undo(): string | undefined {
    const comment = this.#deleted.pop();
    if (comment) this.#put(comment);
    return comment?.id;
  }

  /** Returns a function that clears what is written now, and nothing written later. It outlives the view. */
  prepareClear(): () => void {
    const book = this.#book;
    const snapshot = book?.snapshot(this.#key) ?? [];
    return () => {
      book?.clear(snapshot);
      this.#deleted = [];
      this.onChange();
    };
  }

  /** A browser that missed the send, or the host's reply to it, still has what was sent. */
  #dropSent(rounds: readonly Round[]): void {
    const noteStamp = `.${this.#noteStamp}`;
    if (rounds.some(({ decisionId }) => decisionId?.endsWith(noteStamp)))
      this.#book?.clear(this.#book.noteEntries(this.#key));
    for (const sent of rounds.flatMap((round) => round.feedback?.comments ?? [])) {
      const comment = this.#get(sent.id);
      if (comment && effectiveComment(comment)?.text === sent.text) this.#book?.write(this.#key, sent.id, null);
    }
  }

  #get(id: string): DraftComment | undefined {
    return this.#book?.comment(this.#key, id);
  }

  #put(comment: DraftComment): void {
    this.#book?.write(this.#key, comment.id, comment);
    this.onChange();
  }

  #takeEdited(): DraftComment | undefined {
    const comment = this.editing === undefined ? undefined : this.#get(this.editing);
    this.editing = undefined;
    this.unchangedReplacement = undefined;
    this.onChange();
    return comment;
  }
}
