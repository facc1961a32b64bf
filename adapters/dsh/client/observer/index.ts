import { createElement as h, type ReactNode } from 'react';
import type { EvidenceOpenEvent, NoteChatEvent } from '../../../../elements/observer/events.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { YskHistory } from '../../../react/generated/ysk-history.js';
import { YskNote } from '../../../react/generated/ysk-note.js';
import { openChanges } from '../change-review/surface.js';
import { LoadState } from '../on-demand/load-state.js';
import { onDemand } from '../on-demand/use-module.js';
import { DOCK_STYLE, focusComposerOf, useIsComposerEmpty, type InputProps } from '../seams/composer.js';
import { fillHeader, HEADER } from '../seams/header.js';
import type { ClientFeature, Mount } from '../feature.js';
import { useIsShown } from '../presence.js';
import { useRoom } from './use-room.js';

/** In pixels, what a card needs for its heading, one line and its buttons. With less room, a note waits as a mark. */
const LEAST_CARD_HEIGHT = 110;

/** The note above the composer, and the button in the session's header. */
function mountObserver(mount: Mount): (() => void)[] {
  const { ctx, slots, client, cards } = mount;

  async function showEvidence({ sessionId, note, place }: EvidenceOpenEvent['detail']): Promise<void> {
    if (place.kind === 'changes') return openChanges(sessionId, place.turn, place.location);
    const { showQuote } = await import('./show-quote.js');
    await showQuote(ctx, sessionId, place, note.evidence ?? '');
  }
  const onEvidenceOpen = (event: EvidenceOpenEvent): void => event.waitUntil(showEvidence(event.detail));

  function Note(props: InputProps): ReactNode {
    const { sessionId, inputActions } = props;
    const hasDraft = !useIsComposerEmpty(props);
    const [{ height, isTakenOver }, inRoom] = useRoom();
    const isOutranked = useIsShown(cards, sessionId) && !isTakenOver;

    function onNoteChat(event: NoteChatEvent): void {
      inputActions.setDraft(event.detail.text);
      event.isOutOfSight = isTakenOver;
      focusComposerOf(sessionId);
      event.waitUntil(Promise.resolve());
    }

    const style = {
      ...DOCK_STYLE,
      '--review-kit-note-gap': '6px',
      '--review-kit-note-height': height === undefined ? undefined : `${Math.max(height, LEAST_CARD_HEIGHT)}px`,
    };
    const waits = isOutranked || (height !== undefined && height < LEAST_CARD_HEIGHT);
    const note = h(YskNote, { sessionId, hasDraft, waits, style, onNoteChat, onEvidenceOpen });
    return inRoom(h(ReviewKitProvider, { client }, note));
  }

  const History = ({ sessionId }: InputProps): ReactNode => h(YskHistory, { sessionId, onEvidenceOpen });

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
  needs: ['conversation.input.overlay'],
  uses: [HEADER],
  mount: mountObserver,
  Options,
};
