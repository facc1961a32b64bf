import { indexAt, wholeCharacterCut } from '../../../host/contract/text.js';
import { lineBoxesOf } from './line-boxes.js';

export interface Point {
  x: number;
  y: number;
}

export type Caret = [node: Node, offset: number];

/** The line of text nearest to a point. */
export interface Line {
  /** The place in it that is nearest to the point. */
  caret: Caret;
  /** Where the point lies. */
  side: 'above' | 'below' | 'left' | 'right' | 'on';
}

/** Text, or a typeset formula, which is taken whole. */
type Run = Text | Element;

/** One character or formula on screen. */
interface Glyph {
  start: Caret;
  end: Caret;
  box: DOMRect;
}

/** What is in the document without being text that can be picked. */
const NO_TEXT = 'button, input, .diagram, .no-picture, .notice, details:not([open]) > :not(summary)';
/** Boxes that hold lines, or other such boxes, from top to bottom. A row is one, since its cells stand side by side. */
const STACKED =
  '.chunk, blockquote, details, div, dl, h1, h2, h3, h4, h5, h6, li, ol, p, pre, summary, table, tbody, thead, tr, ul';

function rangeIn(node: Node, start = 0, end = node instanceof Text ? node.length : node.childNodes.length): Range {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range;
}

function boxOf(node: Node, start?: number, end?: number): DOMRect {
  return rangeIn(node, start, end).getBoundingClientRect();
}

function distanceTo(value: number, from: number, to: number): number {
  return Math.max(from - value, value - to, 0);
}

function nearest<Item>(items: readonly Item[], distanceOf: (item: Item) => number): Item | undefined {
  const distances = items.map(distanceOf);
  return items[distances.indexOf(distances.reduce((least, distance) => Math.min(least, distance), Infinity))];
}

function shownTextIn(root: Node): Run[] {
  if (root instanceof Text) return root.data.trim() !== '' && boxOf(root).width > 0 ? [root] : [];
  if (!(root instanceof Element) || root.matches(NO_TEXT)) return [];
  return root.matches('.typeset') ? [root] : [...root.childNodes].flatMap(shownTextIn);
}

function linesOf(run: Run): DOMRect[] {
  if (run instanceof Element) return [(run.firstElementChild ?? run).getBoundingClientRect()];
  return lineBoxesOf(rangeIn(run));
}

/** A caret inside the formula would select it from either side, so its two ends lie around it. */
function formulaGlyph(typeset: Element): Glyph[] {
  const formula = typeset.closest('.formula');
  const parent = formula?.parentNode;
  if (!parent) return [];
  const index = [...parent.childNodes].indexOf(formula);
  return linesOf(typeset).map((box) => ({ start: [parent, index], end: [parent, index + 1], box }));
}

/** The text around a point: that of one paragraph, code block or cell. It descends, so folded chunks stay unmeasured. */
function textNear(parent: Element, point: Point): Run[] {
  const isRow = parent.matches('tr, dl > div');
  const children = [...parent.childNodes].filter((node) => node.textContent?.trim());
  const isBox = (node: Node): node is Element => node instanceof Element && (isRow || node.matches(STACKED));
  if (!children.some(isBox)) return shownTextIn(parent);
  const candidates = children.flatMap((node) => {
    if (node instanceof Element && node.matches(NO_TEXT)) return [];
    const own = node instanceof Element ? node.getBoundingClientRect() : undefined;
    const box = own?.height ? own : boxOf(node);
    return box.height > 0 ? [{ node, box }] : [];
  });
  const found = nearest(candidates, ({ box }) =>
    isRow ? distanceTo(point.x, box.left, box.right) : distanceTo(point.y, box.top, box.bottom),
  );
  if (!found) return [];
  if (!isBox(found.node)) return children.filter((node) => !isBox(node)).flatMap(shownTextIn);
  const text = textNear(found.node, point);
  return text.length > 0 ? text : shownTextIn(parent);
}

/** The characters of a node that may stand on the line through a height. */
function glyphsAt(node: Text, y: number): Glyph[] {
  const glyphs: Glyph[] = [];
  const offsets = Array.from({ length: node.length }, (_, offset) => offset);
  // White space may have no box, so each probe takes a few characters.
  const bottomAt = (offset: number): number => boxOf(node, Math.max(0, offset - 8), offset + 1).bottom;
  for (let start = wholeCharacterCut(node.data, indexAt(offsets, y, bottomAt) + 1); start < node.length;) {
    const end = start + String.fromCodePoint(node.data.codePointAt(start) ?? 0).length;
    const [box] = lineBoxesOf(rangeIn(node, start, end));
    if (box && box.top > y) break;
    if (box && box.bottom >= y) glyphs.push({ start: [node, start], end: [node, end], box });
    start = end;
  }
  return glyphs;
}

function sideOf({ x, y }: Point, row: DOMRect, first: Glyph, last: Glyph, rows: readonly DOMRect[]): Line['side'] {
  // The room between two lines belongs to them, and the margin between two blocks does not.
  const slack = Math.min(row.height * 0.3, 6);
  if (y < row.top - slack && rows.every(({ bottom }) => bottom > row.top + slack)) return 'above';
  if (y > row.bottom + slack && rows.every(({ top }) => top < row.bottom - slack)) return 'below';
  if (x < first.box.left) return 'left';
  return x > last.box.right ? 'right' : 'on';
}

/**
 * Finds the line by measuring. The browser's own answer for a point beside the text of a shadow root is often the
 * start or the end of the whole document.
 */
export function lineAt(container: Element, point: Point): Line | undefined {
  const fragments = textNear(container, point).flatMap((run) => linesOf(run).map((box) => ({ run, box })));
  const row = nearest(fragments, ({ box }) => Math.abs(point.y - (box.top + box.bottom) / 2))?.box;
  if (!row) return undefined;
  const middle = (row.top + row.bottom) / 2;
  const onRow = fragments.filter(({ box }) => box.top <= middle && box.bottom >= middle);
  const glyphs = [...new Set(onRow.map(({ run }) => run))].flatMap((run) =>
    run instanceof Text ? glyphsAt(run, middle) : formulaGlyph(run),
  );
  const first = glyphs[0];
  const last = glyphs.at(-1);
  if (!first || !last) return undefined;

  const rows = fragments.map(({ box }) => box);
  const side = sideOf(point, row, first, last, rows);
  if (side === 'above' || side === 'left') return { side, caret: first.start };
  if (side === 'below' || side === 'right') return { side, caret: last.end };
  const { start, end, box } = nearest(glyphs, (glyph) => distanceTo(point.x, glyph.box.left, glyph.box.right)) ?? first;
  return { side, caret: point.x < (box.left + box.right) / 2 ? start : end };
}
