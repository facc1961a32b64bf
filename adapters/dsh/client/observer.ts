import { createElement as h, useLayoutEffect, useRef, type CSSProperties, type ReactNode } from 'react';
import type { NoteChatEvent } from '../../../elements/observer/events.js';
import type { YskNote as NoteElement } from '../../../elements/ysk-note/ysk-note.js';
import { ReviewKitProvider, YskHistory, YskNote, YskSettings } from '../../react/index.js';
import { useIsComposerEmpty, type InputProps } from './composer.js';
import type { Mount } from './mount.js';
import { useIsShown } from './presence.js';

const CARD = '[data-composer-card]';

/** The slot is a line along the top of the composer's card. DSH's own menus open there too, and stay on top. */
const FLOATING: CSSProperties & Record<`--${string}`, string> = {
  position: 'absolute',
  left: 0,
  right: 0,
  bottom: 'calc(100% + var(--lift, 0px) + 8px)',
  // DSH's button for scrolling to the end floats in that corner.
  '--review-kit-note-inset': '58px',
};

/** Keeps the note above DSH's to-do list and queue, which sit on the composer. Returns a function that stops. */
function clearDock(note: HTMLElement): (() => void) | undefined {
  const card = note.closest(CARD);
  const dock = '[data-slot="conversation.input.dock"]';
  const stack = card?.closest(`:has(> ${dock})`);
  if (!card || !stack) return undefined;
  const observer = new ResizeObserver(() => {
    // Later 0.2 puts each entry in an element that has no box.
    const docked = stack.querySelectorAll(`${dock} > *, ${dock} > [data-slot-item] > *`);
    const boxes = [card, ...docked].map((element) => element.getBoundingClientRect());
    const tops = boxes.filter(({ height }) => height > 0).map(({ top }) => top);
    note.style.setProperty('--lift', `${(tops[0] ?? 0) - Math.min(tops[0] ?? 0, ...tops)}px`);
  });
  observer.observe(stack);
  return () => observer.disconnect();
}

/** The note above the composer, and the button in the session's header. */
export function mountObserver({ slots, client, cards }: Mount): (() => void)[] {
  function Note(props: InputProps): ReactNode {
    const { sessionId, inputActions } = props;
    const ref = useRef<NoteElement>(null);
    const hasDraft = !useIsComposerEmpty(props);
    const isOutranked = useIsShown(cards, sessionId);
    useLayoutEffect(() => (ref.current ? clearDock(ref.current) : undefined), []);

    function onNoteChat(event: NoteChatEvent): void {
      inputActions.setDraft(event.detail.text);
      ref.current?.closest(CARD)?.querySelector<HTMLElement>('textarea, [contenteditable="true"]')?.focus();
      event.waitUntil(Promise.resolve());
    }

    const style = isOutranked ? { display: 'none' } : FLOATING;
    return h(ReviewKitProvider, { client }, h(YskNote, { ref, sessionId, hasDraft, style, onNoteChat }));
  }

  const History = ({ sessionId }: InputProps): ReactNode =>
    h(ReviewKitProvider, { client }, h(YskHistory, { sessionId }));

  return [
    slots.fill('conversation.input.overlay', { id: 'review-kit-note', order: -10 }, Note),
    slots.fill('conversation.session.header.utilities', { id: 'review-kit-notes', order: -5 }, History),
  ];
}

/** Shown under the feature's switch in Settings. */
export function ObserverOptions(): ReactNode {
  return h(YskSettings);
}
