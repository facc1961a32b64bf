// A page sees a whole element as the target of a key, so it cannot tell typing from one of its shortcuts.
import { isTextField } from './focus.js';
import { isOwnInput } from './own-keys.js';

const INPUT_EVENTS = ['keydown', 'keypress', 'paste', 'copy', 'cut'];
/** Registered, because one load of the kit may render the elements of another. */
const GUARDED = Symbol.for('review-kit/guarded');

/** By `code`, the keys whose press did not reach the page. */
const hiddenPresses = new Set<string>();

function targetOf(event: Event): Element {
  return event.composedPath()[0] as Element;
}

/** The kit's shadow roots that hold a node, from the inside out. Slotted content is the page's own. */
function guardedRoots(node: Partial<Node>): ShadowRoot[] {
  const root = node.getRootNode?.();
  if (!(root instanceof ShadowRoot)) return [];
  return [...(GUARDED in root ? [root] : []), ...guardedRoots(root.host)];
}

/** Only the outermost element stops an event, since it may have a use for the keys of those inside it. */
function onLeave(event: Event): void {
  const target = targetOf(event);
  const roots = guardedRoots(target);
  if (event.currentTarget !== roots.at(-1)) return;
  if (isOwnInput(event, target, roots)) event.stopPropagation();
  else if (isFreshPress(event)) hiddenPresses.delete(event.code);
}

function isFreshPress(event: Event): event is KeyboardEvent {
  return event instanceof KeyboardEvent && event.type === 'keydown' && !event.repeat;
}

/** Capturing listeners hear an event before it can be stopped. They get to see the field, as if it were the page's. */
function revealField(event: Event, target: Element): void {
  if (isTextField(target)) Object.defineProperty(event, 'target', { value: target, configurable: true });
}

/** Runs before any element's listener. A press counts as hidden unless `onLeave` lets it out. */
function onEnter(event: Event): void {
  const target = targetOf(event);
  const roots = guardedRoots(target);
  if (isFreshPress(event)) hiddenPresses[roots.length > 0 ? 'add' : 'delete'](event.code);
  if (roots.length > 0 && isOwnInput(event, target, roots)) revealField(event, target);
}

/** The rest of a stroke goes the way of its press, even if that moved focus out of the element. */
function onRestOfStroke(event: KeyboardEvent): void {
  if (!hiddenPresses.has(event.code)) return;
  if (event.type === 'keyup') hiddenPresses.delete(event.code);
  const target = targetOf(event);
  revealField(event, target);
  const stop = (arrived: Event): void => {
    if (arrived === event) event.stopPropagation();
  };
  // Not here, or a capturing listener that heard the press would take the key to be held for good.
  target.addEventListener(event.type, stop, { capture: true, once: true });
}

/** Keeps what is typed in an element, and the keys that it uses, from the page's listeners. */
export function guardKeys(root: HTMLElement | DocumentFragment): void {
  Object.assign(root, { [GUARDED]: true });
  for (const type of INPUT_EVENTS) root.addEventListener(type, onLeave);
}

// On import, to be ahead of the listeners that the page adds. A server has no window.
if (typeof window !== 'undefined') {
  for (const type of INPUT_EVENTS) addEventListener(type, onEnter, true);
  for (const type of ['keypress', 'keyup'] as const) addEventListener(type, onRestOfStroke, true);
}
