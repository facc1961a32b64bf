import { pointerIn } from '../../foundation/zoom.js';
import { lineAt, type Caret, type Point } from '../../markdown/dom/caret.js';
import { selectedRange } from '../../markdown/dom/selection.js';

/** A press that moves less is a click. */
const MIN_DISTANCE = 4;
/** Further than any line reaches. */
const FAR = 1e6;

function rangeOver(from: Caret, to: Caret): Range {
  const range = new Range();
  range.setStart(...from);
  range.setEnd(...to);
  return range;
}

function isBefore(a: Caret, b: Caret): boolean {
  return !rangeOver(a, b).collapsed;
}

/** A drag that stays within a link ends in a click on it. */
function ignoreClick(root: ShadowRoot): void {
  const ignore = (event: Event): void => {
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener('click', ignore, { capture: true, once: true, signal: AbortSignal.timeout(0) });
}

/** A finger scrolls, or selects with handles of its own. Controls, dialogs and scrollbars have their own drags. */
export function startsSelection(press: PointerEvent): boolean {
  const path = press.composedPath().filter((node) => node instanceof Element);
  const ownPath = path.slice(0, path.indexOf(press.currentTarget as Element));
  const [target] = path;
  if (!target || press.pointerType === 'touch') return false;
  const scrolls = target.scrollWidth > target.clientWidth && target.clientHeight > 0;
  if (scrolls && pointerIn(target, press).y > target.getBoundingClientRect().top + target.clientHeight) return false;
  return !ownPath.some((element) => element.matches('button, dialog, img, .diagram, .marker'));
}

/**
 * One drag of the mouse over a document. The browser selects while both ends are on text. Once either is beside it, or
 * if it began on a link, this puts the selection on the lines that the drag has crossed.
 */
export class Drag {
  readonly #listening = new AbortController();
  readonly #container: Element | null;
  /** Where it began, from the corner of the document, which may scroll. */
  readonly #origin: Point;
  readonly #start: ReturnType<typeof lineAt>;
  /** The two ends of the line that it began on. */
  readonly #startLine: (Caret | undefined)[];
  /** What a double click or Shift had selected, which the drag adds to. */
  #seed: Range | undefined;
  #pointer: Point | undefined;
  /** The browser would drag the link away, and select nothing. */
  readonly #isFromLink: boolean;

  constructor(
    private readonly root: ShadowRoot,
    press: PointerEvent,
  ) {
    const { signal } = this.#listening;
    const { left, top } = root.host.getBoundingClientRect();
    const point = pointerIn(root.host, press);
    this.#container = root.querySelector('.document');
    this.#origin = { x: point.x - left, y: point.y - top };
    this.#start = this.#lineAt(point);
    this.#startLine = [-FAR, FAR].map((x) => this.#lineAt({ x, y: point.y })?.caret);
    this.#isFromLink = press.composedPath().some((node) => node instanceof HTMLAnchorElement);
    if (this.#isFromLink) root.addEventListener('dragstart', (event) => event.preventDefault(), { signal });
    document.addEventListener('pointermove', (event) => this.#onMove(event), { signal, capture: true });
    document.addEventListener('selectionchange', () => this.#correct(), { signal });
  }

  end(): void {
    this.#correct();
    if (this.#isFromLink && this.#pointer && !this.#listening.signal.aborted) ignoreClick(this.root);
    this.#listening.abort();
  }

  #lineAt(point: Point): ReturnType<typeof lineAt> {
    return this.#container ? lineAt(this.#container, point) : undefined;
  }

  #onMove(move: PointerEvent): void {
    const { x, y } = pointerIn(this.root.host, move);
    const { left, top } = this.root.host.getBoundingClientRect();
    if (!this.#pointer) {
      if (Math.hypot(x - left - this.#origin.x, y - top - this.#origin.y) < MIN_DISTANCE) return;
      const selected = this.#start?.side === 'on' ? selectedRange(this.root) : undefined;
      this.#seed = selected && selected.toString().length > 1 ? selected : undefined;
    }
    this.#pointer = { x, y };
    // After the browser has had its turn, and before it paints.
    requestAnimationFrame(() => this.#correct());
  }

  /** Undefined while the browser is right by itself. */
  #ends(pointer: Point): [anchor: Caret, focus: Caret] | undefined {
    const start = this.#start;
    const now = this.#lineAt(pointer);
    if (!start || !now || (start.side === 'on' && now.side === 'on' && !this.#isFromLink)) return undefined;
    const [lineStart, lineEnd] = this.#startLine;
    const isAlongMargin = start.side === now.side && (now.side === 'left' || now.side === 'right');
    if (isAlongMargin && lineStart && lineEnd && (isBefore(now.caret, lineStart) || isBefore(lineEnd, now.caret))) {
      const isForwards = isBefore(lineEnd, now.caret);
      const far = this.#lineAt({ x: isForwards ? FAR : -FAR, y: pointer.y })?.caret ?? now.caret;
      return [isForwards ? lineStart : lineEnd, far];
    }
    const seed = this.#seed;
    if (!seed) return [start.caret, now.caret];
    const isBackwards = seed.comparePoint(...now.caret) < 0;
    const anchor = isBackwards ? [seed.endContainer, seed.endOffset] : [seed.startContainer, seed.startOffset];
    return [anchor as Caret, now.caret];
  }

  #correct(): void {
    const ends = this.#pointer && !this.#listening.signal.aborted ? this.#ends(this.#pointer) : undefined;
    if (!ends) return;
    const [anchor, focus] = ends;
    const wanted = isBefore(anchor, focus) ? rangeOver(anchor, focus) : rangeOver(focus, anchor);
    const selected = selectedRange(this.root);
    const isSame = (how: number): boolean => selected?.compareBoundaryPoints(how, wanted) === 0;
    if (!isSame(Range.START_TO_START) || !isSame(Range.END_TO_END))
      document.getSelection()?.setBaseAndExtent(...anchor, ...focus);
  }
}
