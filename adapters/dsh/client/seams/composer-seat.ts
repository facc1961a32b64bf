import { composerField } from './composer.js';

/*
 * The seat sticks to the bottom of the conversation's scroller, and holds the composer or whatever takes its place.
 * It has no slot that outlasts a question. DSH keeps the conversation's end above the seat, however that grows.
 */

export const COMPOSER_SEAT = '[data-composer-seat]';

/** What takes the composer's place and scrolls within itself, and so can give up some height. */
const YIELDING = ':is(plan-review-panel, [data-question-key], [data-plan-review-key])';
/** The margins round one of those. */
const YIELDING_MARGINS = 16;
const YIELDING_HEIGHT = '--review-kit-takeover-height';

export const SEAT_CSS = `
[data-review-kit-room] { flex: none; }
[data-review-kit-room='used'] ~ ${YIELDING}, [data-review-kit-room='used'] ~ * ${YIELDING} {
  min-height: 0 !important; max-height: var(${YIELDING_HEIGHT});
}
`;

/** Shares of the scroller's height, and pixels. */
const CONVERSATION = { share: 0.3, besideTakeover: 0.2, mostBesideTakeover: 96 };
const TAKEOVER = { share: 0.45, most: 320 };
const ROOM = { share: 0.5, besideTakeover: 0.35 };

/** Within this many pixels of the end, DSH follows it. */
const AT_END = 25;

export interface Room {
  /** The most that its content may take, in pixels. */
  height: number;
  /** Whether a question, a plan or the like has the composer's place, and hides the cards above it. */
  isTakenOver: boolean;
}

function share(seat: HTMLElement, scroller: HTMLElement, room: HTMLElement): Room {
  const whole = scroller.clientHeight;
  const used = room.offsetHeight;
  const rest = seat.offsetHeight - used;
  const isTakenOver = !composerField(seat);
  room.dataset.reviewKitRoom = used > 0 ? 'used' : '';
  if (!seat.querySelector(YIELDING)) {
    const free = whole * (1 - CONVERSATION.share) - rest;
    return { height: Math.floor(Math.min(whole * ROOM.share, free)), isTakenOver };
  }
  const shared = whole - Math.min(whole * CONVERSATION.besideTakeover, CONVERSATION.mostBesideTakeover);
  // The takeover never shrinks below this, so the room's height does not depend on what the room takes.
  const least = Math.min(whole * TAKEOVER.share, TAKEOVER.most);
  seat.style.setProperty(YIELDING_HEIGHT, `${Math.max(least, shared - used) - YIELDING_MARGINS}px`);
  return { height: Math.floor(Math.min(whole * ROOM.besideTakeover, shared - Math.min(rest, least))), isTakenOver };
}

/**
 * DSH stops following the conversation's end when it takes a scroll for the reader's. As the room and its neighbour
 * settle, the browser makes such scrolls. Returns what to call after each change of size, which undoes them.
 */
function keepAtEnd(seat: HTMLElement, scroller: HTMLElement, room: HTMLElement, signal: AbortSignal): () => void {
  const sizesNow = (): string =>
    [seat.offsetHeight, room.offsetHeight, scroller.clientHeight, scroller.clientWidth].join();
  const isAtEnd = (): boolean => scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop <= AT_END;
  let sizes: string | undefined;
  let wasAtEnd = false;
  function onScroll(): void {
    if (sizes === sizesNow()) wasAtEnd = isAtEnd();
  }
  scroller.addEventListener('scroll', onScroll, { signal, passive: true });
  return () => {
    sizes = sizesNow();
    if (wasAtEnd && room.offsetHeight > 0) scroller.scrollTop = scroller.scrollHeight;
    wasAtEnd = isAtEnd() && scroller.scrollTop > 0;
  };
}

/**
 * Puts `room` at the top of a seat, and reports how much of the window it may take. Returns a function that stops, and
 * leaves DSH's elements as they were.
 */
export function addRoom(seat: HTMLElement, room: HTMLElement, onChange: (room: Room) => void): () => void {
  const scroller = seat.parentElement ?? seat;
  const fit = (): void => onChange(share(seat, scroller, room));
  const listening = new AbortController();
  const onResize = keepAtEnd(seat, scroller, room, listening.signal);
  let frame = 0;
  const observer = new ResizeObserver(() => {
    onResize();
    // A change of size from within the observer's call would be reported as an error.
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fit);
  });
  seat.prepend(room);
  for (const element of [scroller, seat, room]) observer.observe(element);
  return () => {
    listening.abort();
    observer.disconnect();
    cancelAnimationFrame(frame);
    room.remove();
    seat.style.removeProperty(YIELDING_HEIGHT);
  };
}
