import { selectedRange } from '../../markdown/dom/selection.js';
import { withoutEnding, type Side } from '../compare/text-comparison.js';
import { placeOf } from './gestures.js';
import type { Layout } from './layout.js';

interface Point {
  row: number;
  side: Side;
  /** In the line as the file has it. */
  offset: number;
}

function pointAt(layout: Layout, node: Node, offset: number): Point | undefined {
  const place = placeOf(node);
  const line = (node instanceof Element ? node : node.parentElement)?.closest('.line');
  const text = line?.querySelector<HTMLElement>('.text');
  if (!place || !text) return undefined;
  const ahead = new Range();
  ahead.selectNodeContents(text);
  const where = ahead.comparePoint(node, offset);
  if (where < 0) ahead.collapse(true);
  if (where === 0) ahead.setEnd(node, offset);
  const copy = ahead.cloneContents();
  for (const standIn of copy.querySelectorAll<HTMLElement>('.invisible'))
    standIn.textContent = standIn.textContent && ' '.repeat(Number(standIn.dataset.length));
  const row = layout.indexOf(place.side, place.line);
  return { row, side: place.side, offset: Number(text.dataset.start) + copy.textContent.length };
}

/** A selection in the split view keeps to the side on which it began. */
export function keepToOneSide({ target, currentTarget, button }: PointerEvent): void {
  const side = placeOf(target)?.side;
  if (side && button === 0) (currentTarget as HTMLElement).dataset.selecting = side;
}

/** Copies the selected code from the file itself, since rows may be undrawn and characters may have stand-ins. */
export function copySelection(event: ClipboardEvent, layout: Layout): void {
  const rows = event.currentTarget as HTMLElement;
  const isInChild = event.composedPath().some((target) => target instanceof HTMLSlotElement && rows.contains(target));
  const range = isInChild ? undefined : selectedRange(rows.getRootNode() as ShadowRoot);
  const start = range && pointAt(layout, range.startContainer, range.startOffset);
  const end = range && pointAt(layout, range.endContainer, range.endOffset);
  if (!start || !end || !event.clipboardData) return;
  const column = (rows.dataset.selecting as Side | undefined) ?? start.side;
  const lines = layout.rows.slice(start.row, end.row + 1).flatMap((row, index) => {
    if (row.kind === 'bar') return [];
    const side = layout.isSplit ? column : (row.sides.at(-1) as Side);
    if (!row.sides.includes(side)) return [];
    const from = index === 0 && side === start.side ? start.offset : 0;
    const isLast = index === end.row - start.row;
    // A selection that ends in the left column has nothing of that row's right one.
    const to = side === end.side ? end.offset : side === 'after' ? 0 : undefined;
    return withoutEnding(layout.comparison.lines[side][row[side]] ?? '').slice(from, isLast ? to : undefined);
  });
  event.clipboardData.setData('text/plain', lines.join('\n'));
  event.preventDefault();
}
