import {
  wholeAnchor,
  type Anchor,
  type CommentKind,
  type DocumentRef,
  type Feedback,
  type FeedbackComment,
} from '../../host/contract/feedback/comments.js';
import type { DraftComment } from '../../host/contract/feedback/drafts.js';
import { wordedMarkdown, wordFeedback } from '../../host/contract/feedback/wording.js';
import { Draft } from './draft.js';
import { documentIn, outcomeIn, pending, type Placed } from './placed.js';
import { placeAll, Placer, type Placing } from './placer.js';
import { Sender } from './sender.js';
import type { Subject, Version } from './subject.js';
import type { Surface } from './surface.js';

/** Gives what places comments in a version. By default their passages are followed as prose. */
export type PlacerOf = (version: Version) => Placing;

/** Where focus can be sent. */
export type FocusTarget = 'surface' | 'editor' | 'note' | 'undo' | { card: string };

/** Whatever draws a session. */
export interface SessionView {
  /** Asks for {@link FeedbackSession.update} and a render, soon. */
  requestUpdate(): void;
  /** Resolves once that has rendered and the target has focus. */
  focus(target: FocusTarget): Promise<void>;
  /** Resolves once that has rendered and the active comment's card is in sight. */
  revealActiveCard(): Promise<void>;
}

/** A person's comments on one subject, and all that they can do with them. Buttons and keys call it. */
export class FeedbackSession<Refusal = unknown> {
  readonly draft: Draft;
  readonly sender: Sender<Refusal>;

  /** The draft's comments, and those last sent, in reading order. */
  comments: Placed<DraftComment>[] = [];
  earlier: Placed[] = [];
  /** Threads that were last added to in a round before that. */
  older: Placed[] = [];
  activeId: string | undefined;

  #placer: Placing | undefined;
  /** The draft's replies, by the comment that each is to. */
  #replies = new Map<string, Placed<DraftComment>>();
  /** What the draft was last resumed with. */
  #resumedWith: unknown[] = [];

  constructor(
    readonly subject: Subject,
    readonly surface: Surface,
    private readonly view: SessionView,
    private readonly placerOf: PlacerOf = (version) =>
      new Placer(version, subject, surface, () => view.requestUpdate()),
  ) {
    const onChange = (): void => view.requestUpdate();
    this.draft = new Draft(subject.draftHome, onChange);
    this.sender = new Sender({
      subject,
      draft: this.draft,
      refresh: () => this.#refresh(),
      currentFeedback: () => this.currentFeedback(),
      onChange,
    });
  }

  /** Resolves once no comment of the last update is still being looked for. */
  get placed(): Promise<void> {
    return this.#placer?.settled ?? Promise.resolve();
  }

  /** A reply never changes, so nothing becomes of its passages. */
  get hasOutcomes(): boolean {
    const { kind, version, lastSent } = this.subject;
    return kind !== 'reply' || version?.id !== lastSent?.version?.id;
  }

  /** Follows the subject. Runs before each render. */
  update(): void {
    const { version, lastSent, standing, answered } = this.subject;
    if (version !== this.#placer?.version) {
      this.#placer = version && this.placerOf(version);
      this.activeId = undefined;
      this.surface.reset();
    }
    this.#resumeDraft();
    this.sender.followRounds();
    const own = answered?.comments.map((comment) => ({ ...comment, saved: true })) ?? this.draft.comments;
    this.comments = this.#placer?.place(own) ?? own.map(pending);
    this.#replies = new Map(
      this.comments.flatMap((own) => (own.comment.replyTo ? [[own.comment.replyTo.id, own]] : [])),
    );
    const sent = standing ?? (lastSent && !lastSent.isLoading ? lastSent.feedback.comments : []);
    this.earlier = this.#placeSent(sent, lastSent?.version);
    this.older = this.#placeSent(this.subject.talk?.olderThreads ?? []);
  }

  /** Turns the surface's pick into a comment. */
  async comment(kind: CommentKind): Promise<void> {
    const pick = await this.surface.anchorPick();
    if (!pick?.kinds.includes(kind) || this.sender.isLocked) return;
    const id = this.draft.add(kind, pick.anchor, kind === 'replace' ? pick.editableText : '', pick.isOrphaned);
    this.surface.clearPick();
    // Its card moves once removed words have found their place, and a card that moves loses focus.
    if (pick.isOrphaned && this.#placer) await placeAll(this.#placer, this.draft.comments);
    await this.activate(id);
    await this.view.focus(kind === 'delete' ? 'surface' : 'editor');
  }

  /** Starts a comment on all of a document or, without one, on all of the subject. */
  async commentOnWhole(kind: 'comment' | 'question', document?: DocumentRef): Promise<void> {
    const { version } = this.subject;
    const content = document ? version && documentIn(version, document)?.version : version?.id;
    if (content !== undefined) await this.start(kind, wholeAnchor(content, document));
  }

  /** Starts a comment with no pick. `text` is what its editor opens with. */
  async start(kind: CommentKind, anchor: Anchor, text = ''): Promise<void> {
    if (this.sender.isLocked) return;
    await this.activate(this.draft.add(kind, anchor, text));
    await this.view.focus(kind === 'delete' ? 'surface' : 'editor');
  }

  /** Makes the open comment another kind. Remarks are no replacement, so words typed for the one stay a comment of their own. */
  async changeKind(comment: DraftComment, kind: CommentKind, editableText: string): Promise<void> {
    if (kind === comment.kind || (kind !== 'replace' && comment.kind !== 'replace')) {
      this.draft.setKind(comment.id, kind);
      await this.view.focus('editor');
      return;
    }
    if (this.draft.isEditorEmpty) this.draft.cancel();
    await this.start(kind, comment.anchor, kind === 'replace' ? editableText : '');
  }

  async edit(id: string): Promise<void> {
    this.draft.edit(id);
    await this.activate(id);
    await this.view.focus('editor');
  }

  async closeEditor(how: 'save' | 'cancel'): Promise<void> {
    this.draft[how]();
    this.activeId = undefined;
    await this.view.focus('surface');
  }

  async remove(id: string): Promise<void> {
    this.draft.remove(id);
    await this.view.focus('undo');
  }

  async undo(): Promise<void> {
    const id = this.sender.isLocked ? undefined : this.draft.undo();
    if (id === undefined) return;
    await this.activate(id);
    await this.view.focus({ card: id });
  }

  /** Copies a comment that was sent into the draft. */
  async resend(placed: Placed): Promise<void> {
    await this.surface.ready;
    const anchor = this.#placer?.anchorToResend(placed) ?? placed.comment.anchor;
    if (!this.draft.isResent(placed.comment)) this.draft.resend(placed.comment, anchor);
  }

  /** The draft's reply to a comment that was sent. */
  replyTo({ comment: { id } }: Placed): Placed<DraftComment> | undefined {
    return this.#replies.get(id);
  }

  /** Starts a reply to the agent's answer. */
  async reply(placed: Placed): Promise<void> {
    await this.surface.ready;
    const { talk } = this.subject;
    if (!talk || this.sender.isLocked || this.draft.comments.some(({ replyTo }) => replyTo?.id === placed.comment.id))
      return;
    const anchor = this.#placer?.anchorToResend(placed) ?? placed.comment.anchor;
    await this.activate(this.draft.addReply(anchor, talk.exchangeOf(placed.comment)));
    await this.view.focus('editor');
  }

  /** Stores a keystroke in a comment. */
  type(id: string, text: string): void {
    const wasEmpty = this.draft.isEditorEmpty;
    this.draft.type(id, text);
    // The first words bring up "Copy as Markdown", which takes room from the cards.
    if (wasEmpty) void this.view.revealActiveCard();
  }

  /** Stores a keystroke in the overall note. Renders only if an earlier note begins or ceases to be part of it. */
  typeNote(note: string): void {
    const held = (): string =>
      this.subject.rounds.map(({ feedback }) => this.draft.holdsNote(feedback?.note ?? '')).join();
    const before = held();
    this.draft.typeNote(note);
    if (held() !== before) this.view.requestUpdate();
  }

  quoteOf(placed: Placed): string {
    return this.#placer?.quoteOf(placed) ?? placed.comment.anchor.quote;
  }

  /** Undefined if the passage is not in the version on screen. */
  linesOf(placed: Placed): [number, number] | undefined {
    return this.#placer && !placed.isPending ? this.#placer.linesOf(placed) : placed.comment.anchor.lines;
  }

  /** Brings up a comment's card, or none. */
  async activate(id: string | undefined): Promise<void> {
    this.activeId = id;
    this.view.requestUpdate();
    await this.view.revealActiveCard();
  }

  /** Shows a comment's passage and its card. */
  async locate(placed: Placed): Promise<void> {
    void this.activate(placed.comment.id);
    await this.surface.reveal(placed);
  }

  /** Moves to the next or previous comment of either round, among those that are wanted. */
  async stepComment(direction: 1 | -1, isWanted: (placed: Placed) => boolean = () => true): Promise<void> {
    const all = (this.surface.commentsInOrder ?? [...this.comments, ...this.earlier, ...this.older]).filter(isWanted);
    const index = all.findIndex(({ comment }) => comment.id === this.activeId);
    const placed = all.at(index < 0 ? Math.min(direction, 0) : (index + direction) % all.length);
    if (!placed) return;
    void this.locate(placed);
    await this.view.focus({ card: placed.comment.id });
  }

  /** The draft as it would be sent now, with its quotes and lines as they are in the version on screen. */
  async currentFeedback(): Promise<Feedback> {
    const { comments, note } = this.draft.feedback;
    const placer = this.#placer;
    if (!placer) return { comments, note };
    if (!comments.every((comment) => placer.isCurrent(comment))) await this.surface.ready;
    return { comments: (await placeAll(placer, comments)).map((placed) => placer.rebase(placed)), note };
  }

  async asMarkdown(): Promise<string> {
    return wordedMarkdown(wordFeedback(await this.currentFeedback(), this.subject.kind));
  }

  /** Sends the draft in the subject's own way. */
  send(this: FeedbackSession): Promise<void> {
    return this.sender.send(this.subject.delivery);
  }

  #placeSent(comments: readonly FeedbackComment[], sentAbout?: Version): Placed[] {
    const { talk } = this.subject;
    const found = this.#placer?.place(comments, sentAbout).filter(({ isPending }) => !isPending) ?? [];
    return talk ? found.map((placed) => ({ ...placed, status: outcomeIn(talk, placed) })) : found;
  }

  async #refresh(): Promise<void> {
    // A stored draft that is still on its way counts too.
    await Promise.all([this.subject.loaded, this.draft.refresh(), this.subject.refreshRounds?.()]);
    this.update();
  }

  #resumeDraft(): void {
    const { draftHome, version, rounds } = this.subject;
    const inputs = [draftHome.address?.book, draftHome.address?.key, version, rounds];
    if (!draftHome.isFound || inputs.every((input, index) => input === this.#resumedWith[index])) return;
    this.#resumedWith = inputs;
    this.draft.resume(rounds);
  }
}
