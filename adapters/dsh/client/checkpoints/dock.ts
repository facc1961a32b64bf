import { createElement as h, Fragment, useEffect, useState, type ReactNode } from 'react';
import { dismissRestore, isRestoreDismissed } from '../../../../elements/checkpoints/dismissed-restores.js';
import { restoresIn } from '../../../../elements/checkpoints/receipts.js';
import { Travels } from '../../../../elements/checkpoints/travels.js';
import { ownFailure } from '../../../../elements/foundation/failure.js';
import { useLiveValue, useReading } from '../live-value.js';
import { CARD_STYLE, LoadState } from '../on-demand/load-state.js';
import { useShown, useShownAlone } from '../presence.js';
import type { RowProps } from '../seams/chat-rows.js';
import { DOCK_ORDER, DOCK_STYLE, focusComposer } from '../seams/composer.js';
import { isChildSession } from '../seams/navigation.js';
import type { CheckpointsPage } from './page.js';
import { useStore } from '../store.js';
import { WithViews } from './with-views.js';

type DockProps = Pick<RowProps, 'sessionId' | 'useSession'>;

interface CardProps {
  sessionId: string;
  restoreId: string;
  onClose: () => void;
}

/**
 * The offer of a branch's files and the undo of a restore, above the composer. Undo waits while the offer or another
 * feature's card is there. Returns functions that take them away.
 */
export function offerDock(page: CheckpointsPage, hasBranches: boolean): (() => void)[] {
  const { ctx, slots, client, cards, undoCards, lastRestore, onRestoreRequest } = page;
  const travels = new Travels();

  function Outranking({ sessionId }: { sessionId: string }): null {
    useShown(cards, sessionId);
    return null;
  }

  function Offer({ sessionId, useSession }: DockProps): ReactNode {
    const points = useLiveValue(client, 'branches', sessionId)?.points;
    const isRunning = useSession(({ running }) => running);
    const [fromSessionId, setFrom] = useState<string>();
    const [isShown, setShown] = useState(false);
    const restored = useStore(lastRestore);
    useEffect(() => {
      if (!points) return;
      const relatives = points.flatMap(({ sessions }) => sessions);
      const from = travels.arrive(sessionId, relatives);
      if (isRunning) travels.settle(sessionId);
      setFrom(isRunning ? undefined : from);
    }, [sessionId, points, isRunning, restored]);
    if (!fromSessionId) return null;

    function onRestoreClose(): void {
      travels.decline(sessionId);
      setFrom(undefined);
      focusComposer();
    }
    return h(
      Fragment,
      null,
      h(WithViews, {
        client,
        render: ({ RestoreOffer }) =>
          h(RestoreOffer, {
            target: { kind: 'branch', sessionId, fromSessionId },
            style: DOCK_STYLE,
            onRestoreOffer: ({ detail }) => setShown(detail.isShown),
            onRestoreRequest,
            onRestoreClose,
          }),
      }),
      isShown && h(Outranking, { sessionId }),
    );
  }

  function Shown({ restoreId }: { restoreId: string }): null {
    useShown(undoCards, restoreId);
    return null;
  }

  function Card({ sessionId, restoreId, onClose }: CardProps): ReactNode {
    if (!useShownAlone(cards, sessionId)) return null;
    return h(
      Fragment,
      null,
      h(Shown, { restoreId }),
      h(WithViews, {
        client,
        render: ({ RestoreNotice }) =>
          h(RestoreNotice, { sessionId, style: DOCK_STYLE, onRestoreRequest, onRestoreClose: onClose }),
        meanwhile: (loading) =>
          loading.phase !== 'slow' && h(LoadState, { loading, style: { ...CARD_STYLE, ...DOCK_STYLE } }),
      }),
    );
  }

  function Undo({ sessionId }: DockProps): ReactNode {
    const { value, failure } = useReading(client, 'checkpoints/restores', { sessionId }, 'checkpoints');
    const { id = '', isUndone = false } = restoresIn(value?.restores ?? []).at(-1) ?? {};
    // That a restore was undone is news only to the one who saw its card.
    const [seenId, setSeenId] = useState<string>();
    const [closedId, setClosedId] = useState<string>();
    if (!isUndone && seenId !== id) setSeenId(id);
    const isDue = id ? id === seenId && id !== closedId && !isRestoreDismissed(id) : ownFailure(failure);

    function onClose(): void {
      dismissRestore(id);
      setClosedId(id);
      focusComposer();
    }
    return isDue && h(Card, { sessionId, restoreId: id, onClose });
  }

  function Dock(props: DockProps): ReactNode {
    const key = props.sessionId;
    return !isChildSession(ctx, key) && h(Fragment, { key }, hasBranches && h(Offer, props), h(Undo, props));
  }

  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  document.body.addEventListener('branch-created', ({ detail }) => travels.made(detail.sessionId), options);
  document.body.addEventListener('branch-select', ({ detail }) => travels.paged(detail.sessionId), options);
  return [
    () => listening.abort(),
    lastRestore.subscribe(() => travels.settle(lastRestore.value?.sessionId ?? '')),
    slots.fill('conversation.input.dock', { id: 'review-kit-restore', order: DOCK_ORDER }, Dock),
  ];
}
