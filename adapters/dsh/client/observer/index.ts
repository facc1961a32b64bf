import { createElement as h, useLayoutEffect, useRef, type CSSProperties, type ReactNode } from 'react';
import type { NoteChatEvent } from '../../../../elements/observer/events.js';
import type { YskNote as NoteElement } from '../../../../elements/observer/ysk-note/ysk-note.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { YskHistory } from '../../../react/generated/ysk-history.js';
import { YskNote } from '../../../react/generated/ysk-note.js';
import { LoadState } from '../on-demand/load-state.js';
import { onDemand } from '../on-demand/use-module.js';
import { focusComposer, useIsComposerEmpty, type InputProps } from '../seams/composer.js';
import { fillHeader, HEADER } from '../seams/header.js';
import type { ClientFeature, Mount } from '../feature.js';
import { placeNote } from './note-placement.js';
import { useIsShown } from '../presence.js';

/** The slot is a line along the top of the composer's card. DSH's own menus open there too, and stay on top. */
const FLOATING: CSSProperties & Record<`--${string}`, string> = {
  position: 'absolute',
  left: 0,
  right: 0,
  bottom: 'calc(100% + var(--lift, 0px) + 8px)',
  // DSH's button for scrolling to the end floats in that corner.
  '--review-kit-note-inset': '58px',
};

/** The note above the composer, and the button in the session's header. */
function mountObserver(mount: Mount): (() => void)[] {
  const { slots, client, cards } = mount;

  function Note(props: InputProps): ReactNode {
    const { sessionId, inputActions } = props;
    const ref = useRef<NoteElement>(null);
    const hasDraft = !useIsComposerEmpty(props);
    const isOutranked = useIsShown(cards, sessionId);
    useLayoutEffect(() => (ref.current ? placeNote(ref.current) : undefined), []);

    function onNoteChat(event: NoteChatEvent): void {
      inputActions.setDraft(event.detail.text);
      focusComposer();
      event.waitUntil(Promise.resolve());
    }

    const style = isOutranked ? { display: 'none' } : FLOATING;
    return h(ReviewKitProvider, { client }, h(YskNote, { ref, sessionId, hasDraft, style, onNoteChat }));
  }

  const History = ({ sessionId }: InputProps): ReactNode => h(YskHistory, { sessionId });

  return [
    slots.fill('conversation.input.overlay', { id: 'review-kit-note', order: -10 }, Note),
    fillHeader(mount, 'notes', History),
  ];
}

const useSettings = onDemand(() => import('../../../react/generated/ysk-settings.js'));

function Options(): ReactNode {
  const [module, loading] = useSettings();
  return module ? h(module.YskSettings) : h(LoadState, { loading });
}

export const observer: ClientFeature = {
  needs: { 'conversation.input.overlay': 'notes above the composer' },
  uses: { [HEADER]: 'earlier notes' },
  mount: mountObserver,
  Options,
};
