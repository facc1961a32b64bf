import { toOwnPixels } from '../../../../elements/foundation/placement.js';
import { nextFrame } from '../../../../elements/foundation/scheduling.js';
import type { ConversationPlace } from '../../../../host/contract/observer/index.js';
import type { Context } from '../../cordis.js';
import { COMPOSER_SEAT } from './composer-seat.js';
import { areaOf } from './conversation-area.js';
import { loadOlderUntil } from './navigation.js';

/** A row's own disclosure, and the button for the lines that a long output leaves out. */
const FOLDED = '[aria-expanded="false"]:not([aria-haspopup])';
const MAX_UNFOLDS = 4;

/** DSH keys a row by the kind of its node and an id. */
function rowSelector(kind: string, id: string): string {
  return `[data-chat-flow-key="${CSS.escape(`${kind.length}:${kind}${id}`)}"]`;
}

function selectorOf(place: ConversationPlace): string {
  if (place.kind === 'message') return rowSelector('input-message', place.messageId);
  if (place.kind === 'reply') return rowSelector('assistant-step', `${place.turn}:${place.step}`);
  return `[data-chat-call-id="${CSS.escape(place.callId)}"]`;
}

function ancestorsOf(element: Element): Element[] {
  return element.parentElement ? [element.parentElement, ...ancestorsOf(element.parentElement)] : [];
}

/** Another tab of the session, such as Trajectory, takes the chat out of the page. Chat is the first. */
function showChatTab(area: ParentNode): void {
  if (area.querySelector('[data-chat-flow-key]')) return;
  const seat = area.querySelector(COMPOSER_SEAT);
  const tabs = 'header [role="tab"]';
  seat?.closest(`:has(${tabs})`)?.querySelector<HTMLElement>(tabs)?.click();
}

/** 0.2 folds a turn's work, and groups of steps within it. Each opens as it would for the browser's Find. */
async function unfoldAround(row: HTMLElement): Promise<void> {
  for (const element of [row, ...ancestorsOf(row)].reverse()) {
    if (element.getAttribute('hidden') !== 'until-found') continue;
    element.dispatchEvent(new Event('beforematch'));
    await nextFrame();
  }
}

/** The row of a place, once older turns have been loaded and the folds round it opened. Undefined if there is none. */
export async function findRow(
  ctx: Context,
  sessionId: string,
  place: ConversationPlace,
): Promise<HTMLElement | undefined> {
  const find = (): HTMLElement | undefined =>
    [...areaOf(sessionId).querySelectorAll<HTMLElement>(selectorOf(place))].at(-1);
  showChatTab(areaOf(sessionId));
  await loadOlderUntil(ctx, sessionId, () => find() !== undefined);
  const row = find();
  if (row) await unfoldAround(row);
  return row;
}

/** Opens a row, and then what is folded within it for as long as `isEnough` is false. */
export async function unfoldRow(row: HTMLElement, place: ConversationPlace, isEnough: () => boolean): Promise<void> {
  // A reply's only fold is its reasoning, which is never quoted.
  if (place.kind === 'reply') return;
  // A folded call may show the words in its summary, cut short.
  const isFoldedCall = (): boolean => 'callId' in place && !row.querySelector('[aria-expanded="true"]');
  for (let count = 0; count < MAX_UNFOLDS && (isFoldedCall() || !isEnough()); count++) {
    const fold = row.querySelector<HTMLElement>(FOLDED);
    if (!fold) return;
    fold.click();
    await nextFrame();
  }
}

/** The part of a scroller that shows its content. In the conversation's own, that ends at the composer's seat. */
function windowOf(scroller: Element): { top: number; bottom: number } {
  const { top, bottom } = scroller.getBoundingClientRect();
  return { top, bottom: scroller.querySelector(COMPOSER_SEAT)?.getBoundingClientRect().top ?? bottom };
}

/** Scrolls each box round the target so that it is in the middle, or starts at the top if it is too tall. */
export function scrollTo(target: Range): void {
  const { startContainer } = target;
  const start = startContainer instanceof Element ? startContainer : startContainer.parentElement;
  for (const box of start ? [start, ...ancestorsOf(start)] : []) {
    if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
    const { top, bottom } = windowOf(box);
    const { left, right } = box.getBoundingClientRect();
    const found = target.getBoundingClientRect();
    const isBeside = found.left < left || found.right > right;
    box.scrollBy({
      top: toOwnPixels(box, found.top - top - Math.max(0, bottom - top - found.height) / 2),
      left: isBeside ? toOwnPixels(box, found.left - left - Math.max(0, right - left - found.width) / 2) : 0,
      behavior: 'instant',
    });
  }
}
