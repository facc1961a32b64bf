import { layoutParentOf } from '../../foundation/layout-parent.js';
import { toOwnPixels } from '../../foundation/placement.js';
import { nextFrame } from '../../foundation/scheduling.js';

const MAX_FRAMES = 12;

function scrollerOf(element: Element): Element | undefined {
  const parent = layoutParentOf(element);
  if (!parent || parent === document.body) return undefined;
  return /auto|scroll/.test(getComputedStyle(parent).overflowY) ? parent : scrollerOf(parent);
}

/** WebKit gives a range in a chunk that was never drawn no box, until an element in that chunk has been measured. */
function boxOf(target: Range | Element): DOMRect {
  if (target instanceof Range) {
    const { startContainer } = target;
    (startContainer instanceof Element ? startContainer : startContainer.parentElement)?.getBoundingClientRect();
  }
  return target.getBoundingClientRect();
}

function scrollTableTo(target: Range | Element): void {
  const node = target instanceof Range ? target.startContainer : target;
  const table = node.parentElement?.closest('.table');
  if (!table) return;
  const port = table.getBoundingClientRect();
  const { left, right } = boxOf(target);
  if (left < port.left || right > port.right) table.scrollLeft += toOwnPixels(table, left - port.left) - 24;
}

/**
 * Scrolls the nearest scroller around `host`, and no other, to a target. Chunks take their real height only
 * once they are near the viewport, which moves the target, so it is followed until it rests.
 */
export async function scrollTo(
  host: Element,
  target: Range | Element,
  position: 'top' | 'visible',
  signal: AbortSignal,
): Promise<void> {
  const scroller = scrollerOf(host);
  scrollTableTo(target);
  for (let frame = 0, resting = 0; frame < MAX_FRAMES && resting < 2 && !signal.aborted; frame++) {
    const view = scroller?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const { top, bottom } = boxOf(target);
    const isVisible = top >= view.top && Math.min(bottom, top + view.height / 2) <= view.bottom;
    const wanted = position === 'top' ? view.top + 12 : view.top + view.height / 3;
    const away = scroller ? toOwnPixels(scroller, top - wanted) : top - wanted;
    const distance = position === 'visible' && isVisible ? 0 : Math.round(away);
    resting = distance === 0 ? resting + 1 : 0;
    if (distance !== 0) (scroller ?? window).scrollBy({ top: distance, behavior: 'instant' });
    await nextFrame();
  }
}
