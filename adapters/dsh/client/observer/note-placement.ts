import { toOwnPixels } from '../../../../elements/foundation/placement.js';
import { COMPOSER_CARD } from '../seams/composer.js';

const DOCK = '[data-slot="conversation.input.dock"]';
/** What a person does to reach the end of the conversation. */
const REACHING = ['wheel', 'touchmove', 'focusin'] as const;

/** The kit's providers, and the wrappers that later 0.2 puts round each entry, have no box of their own. */
function boxesOf(element: Element): DOMRect[] {
  return getComputedStyle(element).display === 'contents'
    ? [...element.children].flatMap(boxesOf)
    : [element.getBoundingClientRect()];
}

/** Keeps the note above the to-do list, the queue and the notices, which sit on the composer. */
function liftAboveDock(note: HTMLElement, card: Element, stack: Element, signal: AbortSignal): void {
  const observer = new ResizeObserver(() => {
    const boxes = [card, ...stack.querySelectorAll(`${DOCK} > *`)].flatMap(boxesOf);
    const tops = boxes.filter(({ height }) => height > 0).map(({ top }) => top);
    const [cardTop = 0] = tops;
    note.style.setProperty('--lift', `${toOwnPixels(card, cardTop - Math.min(cardTop, ...tops))}px`);
  });
  observer.observe(stack);
  signal.addEventListener('abort', () => observer.disconnect());
}

/** A note arrives without moving the conversation, so it covers the last lines. They come out once they are reached for. */
function makeRoomOnDemand(note: HTMLElement, stack: HTMLElement, signal: AbortSignal): void {
  let isWanted = false;
  function fit(): void {
    isWanted &&= note.offsetHeight > 0 && !signal.aborted;
    stack.style.marginTop = isWanted ? `${note.offsetHeight}px` : '';
  }
  function onReach(event: Event): void {
    if (isWanted || stack.contains(event.target as Node) || (event instanceof WheelEvent && event.deltaY <= 0)) return;
    // Focus from a click must not move what is being clicked.
    if (
      event.type === 'focusin' &&
      !event.composedPath().some((each) => each instanceof Element && each.matches(':focus-visible'))
    )
      return;
    isWanted = true;
    fit();
  }
  const scroller = stack.closest('[data-composer-seat]')?.parentElement;
  for (const type of REACHING) scroller?.addEventListener(type, onReach, { signal, passive: true });
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(note);
  signal.addEventListener('abort', () => {
    observer.disconnect();
    fit();
  });
}

/** Returns a function that stops, and leaves DSH's elements as they were. */
export function placeNote(note: HTMLElement): () => void {
  const placing = new AbortController();
  const card = note.closest(COMPOSER_CARD);
  const stack = card?.closest<HTMLElement>(`:has(> ${DOCK})`);
  if (card && stack) {
    liftAboveDock(note, card, stack, placing.signal);
    makeRoomOnDemand(note, stack, placing.signal);
  }
  return () => placing.abort();
}
