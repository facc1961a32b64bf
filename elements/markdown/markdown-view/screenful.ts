import { layoutParentOf } from '../../foundation/layout-parent.js';
import { nextFrame } from '../../foundation/scheduling.js';
import { FIRST_CHUNK_LENGTH, MAX_OPENING_LENGTH } from '../render/limits.js';
import type { Screen } from '../render/render-document.js';

/** At the default text size. A Chinese character is two columns wide. */
const ROW_PIXELS = 24;
const COLUMN_PIXELS = 7;
/** Before anything can be measured, a view is taken to be this wide, and to have this share of the window's height. */
const LIKELY = { width: 720, share: 0.65 };
/** So that a wrong estimate seldom needs another go. */
const SPARE_PIXELS = 72;
const WIDE = /[\u2e80-\ud7ff\uff00-\uff60]/g;

/** About how much source from `start` on fills an area. Lists and code take up several times the room of prose. */
function lengthToFill(source: string, start: number, width: number, height: number): number {
  const columns = Math.max(1, width / COLUMN_PIXELS);
  let length = 0;
  let rowsLeft = height / ROW_PIXELS;
  for (const line of source.slice(start, start + MAX_OPENING_LENGTH).split('\n')) {
    // A blank line stands for the margin between two blocks.
    const rows = line === '' ? 0.5 : Math.ceil((line.length + (line.match(WIDE)?.length ?? 0)) / columns);
    if (rows >= rowsLeft) return length + Math.ceil((line.length * Math.ceil(rowsLeft)) / Math.ceil(rows)) + 1;
    rowsLeft -= rows;
    length += line.length + 1;
  }
  return length;
}

/** The source that the first screen probably needs. A short document counts whole, which spares it the Worker. */
export function screenfulLength(source: string, windowHeight: number): number {
  if (source.length <= FIRST_CHUNK_LENGTH) return FIRST_CHUNK_LENGTH;
  return lengthToFill(source, 0, LIKELY.width, windowHeight * LIKELY.share);
}

/** The line across the window below which nothing of an element can be seen. */
function lowerEdge(element: Element): number {
  let edge = innerHeight;
  for (let box = layoutParentOf(element); box && box !== document.body; box = layoutParentOf(box)) {
    if (getComputedStyle(box).overflowY !== 'visible') edge = Math.min(edge, box.getBoundingClientRect().bottom);
  }
  return edge;
}

/** The screen is full once the view reaches out of sight. Asking lays the page out, which the next frame is then spared. */
export function screenOf(view: Element, source: string): Screen {
  return {
    painted: nextFrame,
    lacks(shown, endsInPreview) {
      const [box] = view.getClientRects();
      if (!box) return 0;
      // The last line of a preview breaks off. A box that grows with the view ends where the view does.
      const gap = lowerEdge(view) - box.bottom + (endsInPreview ? 2 * ROW_PIXELS : 1);
      return gap < 0 ? 0 : lengthToFill(source, shown, box.width, gap + SPARE_PIXELS);
    },
  };
}
