import type { ReactiveElement } from 'lit';
import type { CommentKind, Feedback, PlanComment } from '../../../host/contract/feedback/comments.js';
import { feedbackMarkdown, toDecision } from '../../../host/contract/plans/decision.js';
import type { DraftComment } from '../../../host/contract/feedback/drafts.js';
import type { Round } from '../../../host/contract/feedback/rounds.js';
import { indexAt, type Span } from '../../../host/contract/text.js';
import { CopyController } from '../../foundation/clipboard.js';
import { toOwnPixels } from '../../foundation/placement.js';
import type { MarkdownDiff } from '../../markdown/markdown-diff/markdown-diff.js';
import type { MarkdownView } from '../../markdown/markdown-view/markdown-view.js';
import { headingsOf, renderedText, type Block, type Heading } from '../../markdown/blocks.js';
import { createAnchor } from '../../markdown/compare/anchor.js';
import { editableText } from '../../markdown/editable-text.js';
import type { DocumentElement } from '../../markdown/document-element.js';
import { DecisionController, type DecisionHost } from './controllers/decision-controller.js';
import { DraftController } from './controllers/draft-controller.js';
import { OverlayController } from './controllers/overlay-controller.js';
import { pending, type Passages, type Placed } from './controllers/passages.js';
import { PickController } from './controllers/pick-controller.js';
import { PlanController } from './controllers/plan-controller.js';

export type ViewName = 'plan' | 'changes';

/** Chromium paints every highlight again on each keystroke, so comments get one only this near the text in sight. */
const HIGHLIGHT_MARGIN = 250;

/** One review's state, and what a person can do to it. The views draw it; buttons and keys call it. */
export class Review {
  readonly plan: PlanController;
  readonly draft: DraftController;
  readonly decision: DecisionController;
  readonly picks: PickController;
  readonly overlay: OverlayController;
  readonly copier: CopyController;
  /** For feedback on other plans. */
  readonly otherCopier: CopyController;

  /** This round's comments, and the last answered round's, in reading order. */
  comments: Placed<DraftComment>[] = [];
  earlier: Placed[] = [];
  headings: Heading[] = [];
  currentHeading: Heading | undefined;
  activeId: string | undefined;
  viewName: ViewName = 'plan';
  showsHelp = false;

  readonly #host: ReactiveElement;
  #passages: Passages | undefined;
  #comparedWith: Round | undefined;

  constructor(host: ReactiveElement & DecisionHost) {
    this.#host = host;
    this.copier = new CopyController(host);
    this.otherCopier = new CopyController(host);
    this.plan = new PlanController(host);
    this.draft = new DraftController(host);
    this.decision = new DecisionController(host, this.plan, this.draft, () => this.#currentFeedback());
    this.picks = new PickController(host, () => this.view);
    this.overlay = new OverlayController(
      host,
      () => this.view,
      this.picks,
      () => this.#followScroll(),
    );
  }

  get planView(): MarkdownView | undefined {
    return this.#find('markdown-view') as MarkdownView | undefined;
  }

  get changesView(): MarkdownDiff | undefined {
    return this.#find('markdown-diff') as MarkdownDiff | undefined;
  }

  get view(): DocumentElement | undefined {
    return this.viewName === 'plan' ? this.planView : this.changesView;
  }

  get comparedRound(): Round | undefined {
    return this.#comparedWith ?? this.plan.rounds.at(-2);
  }

  get pickedText(): string {
    return this.picks.span ? renderedText(this.#blocks, this.picks.span) : '';
  }

  /** The whole plan's, since the Changes view lacks those it has folded. */
  get #blocks(): readonly Block[] {
    return this.planView?.surface.blocks ?? [];
  }

  /** Brings what is derived up to date. Runs before each render. */
  derive(): void {
    const { passages, answeredRound } = this.plan;
    if (passages !== this.#passages) {
      this.#passages = passages;
      this.#comparedWith = this.activeId = undefined;
      this.viewName = 'plan';
      this.picks.reset();
    }
    this.comments = this.#passages?.place(this.draft.comments) ?? this.draft.comments.map(pending);
    const answered =
      (this.plan.sourceOf(answeredRound) ?? this.plan.historyError) ? answeredRound?.feedback?.comments : undefined;
    const earlier = this.#passages?.place(answered ?? [], this.plan.sourceOf(answeredRound)) ?? [];
    this.earlier = earlier.filter(({ isPending }) => !isPending);
  }

  /** Paints the passages. Runs after each render and scroll. */
  paint(): void {
    const { visible } = this.overlay;
    const isNear = ({ start, end }: Span): boolean =>
      end >= visible.start - HIGHLIGHT_MARGIN && start <= visible.end + HIGHLIGHT_MARGIN;
    const spans = (placed: readonly Placed[]): Span[] => placed.flatMap(({ span }) => span ?? []).filter(isNear);
    const layers = {
      earlier: spans(this.earlier),
      comment: spans(this.comments.filter(({ comment }) => comment.kind !== 'delete')),
      delete: spans(this.comments.filter(({ comment }) => comment.kind === 'delete')),
      active: spans([...this.comments, ...this.earlier].filter(({ comment }) => comment.id === this.activeId)),
      picked: this.picks.span ? [this.picks.span] : [],
    };
    for (const layer of Object.keys(layers) as (keyof typeof layers)[]) this.view?.highlight(layer, layers[layer]);
  }

  onDocumentRender(): void {
    this.headings = headingsOf(this.#blocks);
    // The views render inside the panel's own update.
    queueMicrotask(() => this.#host.requestUpdate());
  }

  /** Turns the pick into a comment. */
  async comment(kind: CommentKind): Promise<void> {
    if (this.viewName === 'changes') await this.planView?.renderComplete;
    const { span, removal } = this.picks;
    const source = removal ? this.plan.sourceOf(this.comparedRound) : this.plan.source;
    const passage = removal?.span ?? span;
    if (!source || !passage || this.decision.isLocked || !this.picks.kinds.includes(kind)) return;
    const text = kind === 'replace' ? editableText(source.text, passage, this.pickedText) : '';
    const anchor = createAnchor(source, removal?.blocks ?? this.#blocks, passage);
    const id = this.draft.add(kind, anchor, text, removal !== undefined);
    this.picks.pick(undefined);
    // Its card moves once removed words have found their place, and a card that moves loses focus.
    if (removal) await this.#passages?.placeAll(this.draft.comments);
    await this.#showCard(id);
    await this.focus(kind === 'delete' ? '.scroller' : '.editor textarea');
  }

  async edit(id: string): Promise<void> {
    this.draft.edit(id);
    await this.#showCard(id);
    await this.focus('.editor textarea');
  }

  async closeEditor(how: 'save' | 'cancel'): Promise<void> {
    this.draft[how]();
    this.activeId = undefined;
    await this.focus('.scroller');
  }

  async remove(id: string): Promise<void> {
    this.draft.remove(id);
    await this.focus('.undo');
  }

  async undo(): Promise<void> {
    const id = this.decision.isLocked ? undefined : this.draft.undo();
    if (id === undefined) return;
    await this.#showCard(id);
    await this.focus(`[data-comment="${CSS.escape(id)}"] .quote`);
  }

  async resend(placed: Placed): Promise<void> {
    await this.planView?.renderComplete;
    const anchor = this.#passages?.anchorToResend(placed, this.#blocks) ?? placed.comment.anchor;
    if (!this.draft.isResent(placed.comment)) this.draft.resend(placed.comment, anchor);
  }

  rebase(placed: Placed): PlanComment {
    return this.#passages?.rebase(placed, this.#blocks) ?? placed.comment;
  }

  quoteOf(placed: Placed): string {
    return this.#passages?.quoteOf(placed, this.#blocks) ?? placed.comment.anchor.quote;
  }

  /** Shows a comment's passage and its card. */
  async locate({ comment, span, position }: Placed): Promise<void> {
    void this.#showCard(comment.id);
    if (position !== undefined) await this.view?.reveal(span ?? { start: position, end: position + 1 });
  }

  /** Moves to the next or previous comment of either round. */
  async stepComment(direction: 1 | -1): Promise<void> {
    const all = [...this.comments, ...this.earlier];
    const index = all.findIndex(({ comment }) => comment.id === this.activeId);
    const placed = all.at(index < 0 ? Math.min(direction, 0) : (index + direction) % all.length);
    if (!placed) return;
    void this.locate(placed);
    await this.focus(`[data-comment="${CSS.escape(placed.comment.id)}"] .quote`);
  }

  /** A click on a highlighted passage brings up its card. */
  activateAt({ clientX: x, clientY: y }: MouseEvent): void {
    const { visible } = this.overlay;
    const isHit = ({ span }: Placed): boolean =>
      !!span &&
      span.end >= visible.start &&
      span.start <= visible.end &&
      [...(this.view?.rangeOf(span)?.getClientRects() ?? [])].some(
        (box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom,
      );
    if (!this.picks.hasPick) void this.#showCard([...this.comments, ...this.earlier].find(isHit)?.comment.id);
  }

  async jumpTo(heading: Heading): Promise<void> {
    this.picks.resumeAt(heading.start);
    await Promise.all([this.focus('.scroller'), this.view?.reveal(heading, 'top')]);
  }

  async showView(name: ViewName): Promise<void> {
    if (name === this.viewName || (name === 'changes' && !this.comparedRound)) return;
    const { start } = this.overlay.visible;
    this.picks.pick(undefined);
    this.picks.reset();
    this.viewName = name;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    this.#find('.scroller')?.scrollTo({ top: 0 });
    if (name === 'plan' && start > 0) await this.planView?.reveal({ start, end: start + 200 }, 'top');
  }

  compareWith(round: Round): void {
    this.#comparedWith = round;
    void this.plan.fetchRound(round);
    this.picks.reset();
    this.#host.requestUpdate();
  }

  async stepChange(direction: 1 | -1): Promise<void> {
    await this.showView('changes');
    await this.changesView?.renderComplete;
    const span = this.viewName === 'changes' ? this.changesView?.moveToChange(direction) : undefined;
    if (span) this.picks.resumeAt(span.start);
    this.#host.requestUpdate();
  }

  async toggleHelp(): Promise<void> {
    this.showsHelp = !this.showsHelp;
    this.#host.requestUpdate();
    await this.focus(this.showsHelp ? '.help' : '.scroller');
  }

  async copyFeedback(): Promise<void> {
    await this.copier.copy(feedbackMarkdown(toDecision('', await this.#currentFeedback())));
  }

  /** Focuses a part of the panel, once it has rendered. */
  async focus(selector: string): Promise<void> {
    await this.#host.updateComplete;
    (this.#find(selector) ?? this.#find('.scroller'))?.focus({ preventScroll: true });
  }

  #find(selector: string): HTMLElement | undefined {
    return this.#host.shadowRoot?.querySelector<HTMLElement>(selector) ?? undefined;
  }

  async #showCard(id: string | undefined): Promise<void> {
    this.activeId = id;
    this.#host.requestUpdate();
    await this.#host.updateComplete;
    const [list, card] = [this.#find('.cards'), this.#find('.card.active .editor') ?? this.#find('.card.active')];
    if (!list || !card) return;
    // scrollIntoView would also move the conversation behind the panel.
    const [port, box] = [list.getBoundingClientRect(), card.getBoundingClientRect()];
    const toTop = toOwnPixels(list, box.top - port.top) - 8;
    const toBottom = toOwnPixels(list, box.bottom - port.bottom) + 8;
    list.scrollTop += Math.min(toTop, Math.max(0, toBottom));
  }

  #followScroll(): void {
    this.paint();
    const heading = this.headings[indexAt(this.headings, this.overlay.visible.start, ({ start }) => start)];
    if (heading === this.currentHeading) return;
    this.currentHeading = heading;
    this.#host.requestUpdate();
  }

  async #currentFeedback(): Promise<Feedback> {
    const { comments, note } = this.draft.feedback;
    const passages = this.#passages;
    if (!passages || comments.every(({ anchor }) => anchor.version === passages.source.version))
      return { comments, note };
    await this.planView?.renderComplete;
    return { note, comments: (await passages.placeAll(comments)).map((placed) => this.rebase(placed)) };
  }
}
