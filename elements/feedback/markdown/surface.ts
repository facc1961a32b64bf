import type { ReactiveElement } from 'lit';
import { COMMENT_KINDS, type CommentKind } from '../../../host/contract/feedback/comments.js';
import type { Span } from '../../../host/contract/text.js';
import { pointerIn } from '../../foundation/zoom.js';
import { renderedText, type Block } from '../../markdown/blocks.js';
import { createAnchor, type SourceText } from '../../markdown/compare/anchor.js';
import type { DocumentElement } from '../../markdown/document-element.js';
import { editableText } from '../../markdown/editable-text.js';
import type { MarkdownDiff } from '../../markdown/markdown-diff/markdown-diff.js';
import type { MarkdownView } from '../../markdown/markdown-view/markdown-view.js';
import type { Shortcut } from '../keyboard.js';
import type { Placed } from '../placed.js';
import type { Marks, PickedPassage, Surface } from '../surface.js';
import { OverlayController } from './overlay-controller.js';
import { PickController } from './pick-controller.js';

/** Chromium paints every highlight again on each keystroke, so comments get one only this near the text in sight. */
const HIGHLIGHT_MARGIN = 250;

/** A comparison with an earlier version, shown in place of the text. */
export interface Comparison {
  view: MarkdownDiff | undefined;
  earlier: SourceText | undefined;
}

export interface MarkdownSurfaceOptions {
  text: () => SourceText | undefined;
  /** Undefined while the text itself is shown. */
  comparison?: () => Comparison | undefined;
  /** Called after each layout, which a scroll causes too. */
  onScrolled?: () => void;
}

/** Rendered Markdown as a surface. `renderSheet` draws it. */
export class MarkdownSurface implements Surface {
  readonly picks: PickController;
  readonly overlay: OverlayController;

  readonly shortcuts: readonly Shortcut[] = [
    {
      meaning: 'block',
      actions: {
        j: ({ shiftKey }) => this.picks.moveByBlock(1, shiftKey, this.visible),
        k: ({ shiftKey }) => this.picks.moveByBlock(-1, shiftKey, this.visible),
      },
    },
    {
      meaning: 'word',
      labels: ['←', '→'],
      actions: {
        arrowleft: ({ shiftKey }) => this.picks.moveByWord(-1, shiftKey),
        arrowright: ({ shiftKey }) => this.picks.moveByWord(1, shiftKey),
      },
    },
    { meaning: 'extend', labels: ['Shift'] },
  ];

  #marks: Marks = { own: [], earlier: [], activeId: undefined };

  constructor(
    private readonly host: ReactiveElement,
    private readonly options: MarkdownSurfaceOptions,
  ) {
    const view = (): DocumentElement | undefined => this.view;
    this.picks = new PickController(host, view);
    this.overlay = new OverlayController(host, view, this.picks, {
      struckRangeOf: (id) => this.#struckRangeOf(id),
      onScrolled: () => {
        this.#paint();
        options.onScrolled?.();
      },
    });
  }

  get text(): SourceText | undefined {
    return this.options.text();
  }

  /** It stays in the DOM under a comparison, which lacks the blocks that it has folded. */
  get textView(): MarkdownView | undefined {
    return this.host.shadowRoot?.querySelector('markdown-view') ?? undefined;
  }

  get isComparing(): boolean {
    return this.options.comparison?.() !== undefined;
  }

  /** What is on screen: the text, or a comparison. */
  get view(): DocumentElement | undefined {
    const comparison = this.options.comparison?.();
    return comparison ? comparison.view : this.textView;
  }

  get blocks(): readonly Block[] {
    return this.textView?.blockMap.blocks ?? [];
  }

  /** The stretch of source in sight. */
  get visible(): Span {
    return this.overlay.visible;
  }

  get hasPick(): boolean {
    return this.picks.hasPick;
  }

  /** What can be said about the pick. */
  get kinds(): readonly CommentKind[] {
    return this.picks.removal ? ['comment', 'question'] : COMMENT_KINDS;
  }

  get pickedRange(): Range | undefined {
    const { span, removal } = this.picks;
    return span ? this.view?.rangeOf(span) : removal?.range;
  }

  get ready(): Promise<void> {
    return this.textView?.renderComplete ?? Promise.resolve();
  }

  get #scroller(): HTMLElement | undefined {
    return this.host.shadowRoot?.querySelector<HTMLElement>('.scroller') ?? undefined;
  }

  async anchorPick(): Promise<PickedPassage | undefined> {
    if (this.isComparing) await this.ready;
    const { text, kinds } = this;
    const { span, removal } = this.picks;
    const earlier = this.options.comparison?.()?.earlier;
    if (removal && earlier) {
      const anchor = createAnchor(earlier, removal.span, (part) => renderedText(removal.blocks, part));
      return { anchor, kinds, editableText: '', isOrphaned: true };
    }
    if (!span || !text) return undefined;
    const anchor = createAnchor(text, span, (part) => this.shownText(part));
    return { anchor, kinds, editableText: editableText(text.text, span, this.shownText(span)) };
  }

  clearPick(): void {
    this.picks.pick(undefined);
  }

  reset(): void {
    this.picks.reset();
  }

  shownText(span: Span): string {
    return renderedText(this.blocks, span);
  }

  mark(marks: Marks): void {
    this.#marks = marks;
    this.#paint();
  }

  async reveal(placed: Placed): Promise<void> {
    const { span, position } = placed;
    const struck = this.#struckSpanOf(placed);
    if (struck && (await this.options.comparison?.()?.view?.revealStruck(struck))) return;
    if (position !== undefined) await this.view?.reveal(span ?? { start: position, end: position + 1 });
  }

  focus(): void {
    this.#scroller?.focus({ preventScroll: true });
  }

  scrollToTop(): void {
    this.#scroller?.scrollTo({ top: 0 });
  }

  /** The marked comment whose passage is under the pointer. */
  commentAt(event: MouseEvent): Placed | undefined {
    const { visible, view } = this;
    if (!view) return undefined;
    const { x, y } = pointerIn(view, event);
    const isHit = ({ span }: Placed): boolean => {
      if (!span || span.end < visible.start || span.start > visible.end) return false;
      const boxes = [...(view.rangeOf(span)?.getClientRects() ?? [])];
      return boxes.some((box) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
    };
    return [...this.#marks.own, ...this.#marks.earlier].find(isHit);
  }

  /** Where a passage that is gone stood in the version that is compared with. */
  #struckSpanOf({ span, comment: { anchor } }: Placed): Span | undefined {
    const earlier = this.options.comparison?.()?.earlier;
    if (span || anchor.whole || !earlier) return undefined;
    if (anchor.version === earlier.version) return anchor;
    const inContext = earlier.text.indexOf(anchor.prefix + anchor.exact);
    const start = inContext >= 0 ? inContext + anchor.prefix.length : earlier.text.indexOf(anchor.exact);
    return start < 0 ? undefined : { start, end: start + anchor.exact.length };
  }

  #struckRangeOf(id: string): Range | undefined {
    const placed = this.#marks.earlier.find(({ comment }) => comment.id === id);
    const span = placed && this.#struckSpanOf(placed);
    return span && this.options.comparison?.()?.view?.struckRangeOf(span);
  }

  #paint(): void {
    const { visible, view } = this;
    const { own, earlier, activeId } = this.#marks;
    if (!view || !this.host.isConnected) return;
    const isNear = ({ start, end }: Span): boolean =>
      end >= visible.start - HIGHLIGHT_MARGIN && start <= visible.end + HIGHLIGHT_MARGIN;
    const spans = (placed: readonly Placed[]): Span[] => placed.flatMap(({ span }) => span ?? []).filter(isNear);
    view.highlight('earlier', spans(earlier));
    view.highlight('comment', spans(own.filter(({ comment }) => comment.kind !== 'delete')));
    view.highlight('delete', spans(own.filter(({ comment }) => comment.kind === 'delete')));
    view.highlight('active', spans([...own, ...earlier].filter(({ comment }) => comment.id === activeId)));
    view.highlight('picked', this.picks.span ? [this.picks.span] : []);
  }
}
