import type { ReactiveController, ReactiveControllerHost } from 'lit';
import type { Span } from '../../../host/contract/text.js';
import { isWord, splitWords } from '../../../host/contract/words.js';
import { blockIndexAt, sourceSpan, textSpan, type Block } from '../../markdown/blocks.js';
import type { DocumentElement, Removal } from '../../markdown/document-element.js';
import { cover } from '../../markdown/dom/decorate.js';
import { Drag, startsSelection } from './drag.js';

const LEAF_ELEMENTS = 'pre > code, pre, tr, dt, dd, p, li, summary, h1, h2, h3, h4, h5, h6';

/** The first leaf that begins at or after an offset or, going back, the last that ends at or before it. */
function leafFrom(blocks: readonly Block[], offset: number, direction: 1 | -1): Span | undefined {
  for (let index = blockIndexAt(blocks, offset); index >= 0 && index < blocks.length; index += direction) {
    const leaves = blocks[index]?.leaves ?? [];
    const leaf =
      direction > 0 ? leaves.find(({ start }) => start >= offset) : leaves.findLast(({ end }) => end <= offset);
    if (leaf) return leaf;
  }
  return undefined;
}

/** The words of the leaf at an offset, as stretches of source. */
function wordsAt(blocks: readonly Block[], offset: number): Span[] {
  const block = blocks[blockIndexAt(blocks, offset)];
  const leaf = block?.leaves.find(({ end }) => end > offset);
  const shown = block && leaf && textSpan(block, leaf);
  if (!block || !shown) return [];
  let position = shown.start;
  return splitWords(block.text.slice(shown.start, shown.end)).flatMap((token) => {
    const span = { start: position, end: position + token.length };
    position = span.end;
    return (isWord(token) && sourceSpan(block, span)) || [];
  });
}

/** The passage that the next comment will be about: selected with a pointer, or picked by block or word. */
export class PickController implements ReactiveController {
  span: Span | undefined;
  /** Picked in place of `span`: words that an earlier round had and this one has not. */
  removal: Removal | undefined;
  /** The block under the pointer, which the handle would pick. */
  hovered: Span | undefined;
  /** Whether the keyboard made the pick, so that it is read out. */
  byKeyboard = false;

  readonly #host: ReactiveControllerHost;
  readonly #view: () => DocumentElement | undefined;
  #listening = new AbortController();
  #isDragging = false;
  #drag: Drag | undefined;
  /** Where the keyboard goes on from once the pick is used or cleared. */
  #last: Span | undefined;
  /** Where the keyboard has been since the pick began. A diagram there shows its source while it is picked. */
  #visited: Range[] = [];

  constructor(host: ReactiveControllerHost, view: () => DocumentElement | undefined) {
    this.#host = host;
    this.#view = view;
    host.addController(this);
  }

  get hasPick(): boolean {
    return (this.span ?? this.removal) !== undefined;
  }

  hostConnected(): void {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const endDrag = (): void => {
      if (!this.#isDragging) return;
      this.#isDragging = false;
      this.#drag?.end();
      this.#readSelection();
    };
    document.addEventListener('selectionchange', () => this.#readSelection(), { signal });
    for (const type of ['pointerup', 'pointercancel'])
      document.addEventListener(type, endDrag, { signal, capture: true });
  }

  hostDisconnected(): void {
    this.#listening.abort();
    this.#drag?.end();
  }

  onPointerDown(event: PointerEvent): void {
    const target = event.target as Element;
    const isOnScrollbar = target === event.currentTarget && event.offsetX >= target.clientWidth;
    if (event.button !== 0 || isOnScrollbar || target.closest('button, .pick-menu')) return;
    this.#isDragging = true;
    this.#last = undefined;
    this.#set(undefined, false);
    this.#drag?.end();
    const root = this.#view()?.shadowRoot;
    this.#drag = root && startsSelection(event) ? new Drag(root, event) : undefined;
  }

  /** Returns whether the pointer is over another block than before. */
  onPointerOver(event: PointerEvent): boolean {
    const [target] = event.composedPath();
    const element = target instanceof Element ? target.closest(LEAF_ELEMENTS) : null;
    const leaf = element ? this.#view()?.blockMap.leafOf(element) : undefined;
    if (!leaf || leaf === this.hovered) return false;
    this.hovered = leaf;
    return true;
  }

  pick(span: Span | undefined, byKeyboard = false): void {
    if (this.removal ?? this.#view()?.selectedSpan()) document.getSelection()?.removeAllRanges();
    this.#set(span, byKeyboard);
    this.#coverDiagrams();
  }

  /** Forgets everything, for another document or view. */
  reset(): void {
    this.span = undefined;
    this.removal = undefined;
    this.hovered = undefined;
    this.#last = undefined;
  }

  /** Makes the keyboard go on from just before an offset. */
  resumeAt(offset: number): void {
    this.pick(undefined);
    this.#last = { start: offset, end: offset };
  }

  /** Picks the next or previous block. With nothing picked yet, or nothing in sight, starts from `visible`. */
  moveByBlock(direction: 1 | -1, extend: boolean, visible: Span): void {
    const blocks = this.#view()?.blockMap.blocks ?? [];
    const known = this.span ?? this.#last;
    const from = known && (this.span ?? (known.end >= visible.start && known.start <= visible.end)) ? known : undefined;
    const leaf = from
      ? leafFrom(blocks, direction > 0 ? from.end : from.start, direction)
      : leafFrom(blocks, visible.start, 1);
    if (!leaf) return;
    const grown = extend && this.span ? this.span : leaf;
    this.#moveTo({ start: Math.min(grown.start, leaf.start), end: Math.max(grown.end, leaf.end) }, leaf);
  }

  /** Narrows the pick to a word and moves it along its block, or moves its end. Returns whether there is a pick. */
  moveByWord(direction: 1 | -1, extend: boolean): boolean {
    const { span } = this;
    if (!span) return false;
    const words = wordsAt(this.#view()?.blockMap.blocks ?? [], extend ? span.end - 1 : span.start);
    const inside = words.filter((word) => word.start >= span.start && word.end <= span.end);
    const next = words.find((word) => word.start >= span.end);
    if (extend) {
      const end = (direction > 0 ? next : inside.at(-2))?.end ?? span.end;
      this.#moveTo({ start: span.start, end }, { start: end - 1, end });
    } else {
      const neighbour = direction > 0 ? next : words.findLast((word) => word.end <= span.start);
      const word = (inside.length === words.length ? words.at(direction > 0 ? 0 : -1) : neighbour) ?? span;
      this.#moveTo(word, word);
    }
    return true;
  }

  #moveTo(span: Span, reveal: Span): void {
    this.pick(span, true);
    const view = this.#view();
    const range = view?.rangeOf(reveal);
    if (range) this.#visited.push(range);
    void view?.reveal(reveal);
  }

  #coverDiagrams(): void {
    const picked = this.span && this.#view()?.rangeOf(this.span);
    const isPicked = ({ startContainer }: Range): boolean => picked?.intersectsNode(startContainer) ?? false;
    for (const range of this.#visited) if (!isPicked(range)) cover(range.startContainer);
    this.#visited = this.#visited.filter(isPicked);
  }

  #readSelection(): void {
    const view = this.#isDragging ? undefined : this.#view();
    const span = view?.selectedSpan();
    const removal = span ? undefined : view?.selectedRemoval?.();
    if (span ?? removal) this.#set(span, false, removal);
  }

  #set(span: Span | undefined, byKeyboard: boolean, removal?: Removal): void {
    if (span?.start === this.span?.start && span?.end === this.span?.end && removal === this.removal) return;
    this.span = span;
    this.removal = removal;
    this.#last = span ?? this.#last;
    this.byKeyboard = byKeyboard;
    this.#host.requestUpdate();
  }
}
