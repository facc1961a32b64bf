import { createElement as h, Fragment, type CSSProperties, type ReactElement, type ReactNode } from 'react';
import type { EditRequestEvent, RetryRequestEvent } from '../../../../elements/branches/events.js';
import type { MessageEditDialog } from '../../../../elements/branches/message-edit-dialog/message-edit-dialog.js';
import { BranchPager } from '../../../react/generated/branch-pager.js';
import { EditMessageButton } from '../../../react/generated/edit-message-button.js';
import { RetryButton } from '../../../react/generated/retry-button.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { addToRows, OnActionLine, useSurroundings, wrapRows, type RowProps } from '../seams/chat-rows.js';
import { ACTION_STRIP, lacksStrip, turnOfStrip } from '../seams/action-strip.js';
import { useLiveValue } from '../live-value.js';
import type { Mount } from '../feature.js';
import { isChildSession, loadOlderUntil, openSession } from '../seams/navigation.js';
import { addToTurnTail, type TailProps } from '../seams/turn-tail.js';
import { Presence, useIsShown, useShown } from '../presence.js';

/** Lines up with an action strip, which starts left of the text. */
const TAIL_STYLE: CSSProperties = { display: 'flex', alignItems: 'center', gap: 10, marginLeft: -6 };

/** Under a bubble, which is on the right. */
const COMMAND_STYLE: CSSProperties = { display: 'flex', justifyContent: 'flex-end', gap: 10, marginTop: 6 };

interface TurnProps {
  sessionId: string;
  turn: number | undefined;
  messageId?: string | undefined;
}

/**
 * Puts Edit and the pager on the person's messages, and Retry under each turn. Where a row is not loaded, or
 * another plugin has its place, the other end of the turn stands in. Returns functions that take them away.
 */
export function offerBranchActions(
  { ctx, slots, client }: Mount,
  dialog: () => Promise<MessageEditDialog | undefined>,
): (() => void)[] {
  const shown = new Presence();
  const keyOf = (what: 'edit' | 'retry', { sessionId, turn }: TurnProps): string =>
    `${what} ${sessionId} ${turn ?? ''}`;
  const onEditRequest = (event: EditRequestEvent): void =>
    event.waitUntil(dialog().then((element) => void element?.edit(event.detail)));
  const onRetryRequest = (event: RetryRequestEvent): void =>
    event.waitUntil(dialog().then((element) => element?.retry(event.detail)));

  async function showTurn(place: { sessionId: string; turn: number }): Promise<void> {
    await openSession(ctx, place.sessionId);
    const endOfEarlier = keyOf('retry', { ...place, turn: place.turn - 1 });
    await loadOlderUntil(
      ctx,
      place.sessionId,
      () => (shown.first(keyOf('edit', place)) ?? shown.first(endOfEarlier)) !== undefined,
    );
  }

  const edit = (props: TurnProps): ReactNode => h(EditMessageButton, { ...props, onEditRequest });
  const retry = (props: TurnProps): ReactNode => h(RetryButton, { ...props, onRetryRequest });
  const pager = ({ sessionId, turn }: TurnProps): ReactNode =>
    turn !== undefined &&
    h(
      ReviewKitProvider,
      { client },
      h(BranchPager, {
        sessionId,
        turn,
        onBranchSelect: (event) => event.waitUntil(showTurn(event.detail)),
      }),
    );

  function TypedRow({
    useSession,
    status,
    ...props
  }: TurnProps & Pick<RowProps, 'useSession'> & { status?: string | undefined }): ReactElement {
    const isFirst = useShown(shown, keyOf('edit', props));
    const hasRetry = useIsShown(shown, keyOf('retry', props));
    // On 0.1, a turn that is stopped before the model's first byte stays open for good, and has no tail.
    const isOver = useSession(({ running }) => !running || status === 'closed');
    const standsInForRetry = isFirst && isOver && !hasRetry;
    return h(OnActionLine, null, edit(props), standsInForRetry && retry(props), isFirst && pager(props));
  }

  function TurnEnd(props: TurnProps): ReactNode {
    useShown(shown, keyOf('retry', props));
    const hasEdit = useIsShown(shown, keyOf('edit', props));
    const isFixed = useLiveValue(client, 'branches', props.sessionId)?.fixedTurns.includes(props.turn ?? 0);
    // A branch that has no turn of its own yet still needs its way back.
    const next = { sessionId: props.sessionId, turn: props.turn && props.turn + 1 };
    const isLast = [useIsShown(shown, keyOf('edit', next)), useIsShown(shown, keyOf('retry', next))].every(
      (isShown) => !isShown,
    );
    return h(
      Fragment,
      null,
      !isFixed && !hasEdit && edit(props),
      !isFixed && retry(props),
      !hasEdit && pager(props),
      isLast && pager(next),
    );
  }

  function Row({ sessionId, node, useSession }: RowProps): ReactNode {
    const { turn, status } = node.location.turn ?? {};
    const isTyped = node.data.source?.kind === 'user' && !isChildSession(ctx, sessionId);
    return isTyped && h(TypedRow, { sessionId, turn, status, messageId: node.id, useSession });
  }

  /** A `/goal` has a row of its own, before the turn that it starts. */
  function CommandRow({ sessionId, node, useSession }: RowProps): ReactNode {
    const turn = useLiveValue(client, 'branches', sessionId)?.commandTurns?.[node.id];
    return turn !== undefined && h('div', { style: COMMAND_STYLE }, h(TypedRow, { sessionId, turn, useSession }));
  }

  function Strip({ sessionId, messageId }: { sessionId: string; messageId: string }): ReactNode {
    const [marker, turn] = useSurroundings(turnOfStrip);
    return !isChildSession(ctx, sessionId) && h(Fragment, null, marker, h(TurnEnd, { sessionId, turn, messageId }));
  }

  function Tail({ sessionId, turn }: TailProps): ReactNode {
    const isNeeded = lacksStrip(turn) && !isChildSession(ctx, sessionId);
    return isNeeded && h('div', { style: TAIL_STYLE }, h(TurnEnd, { sessionId, turn: turn.turn }));
  }

  return [
    addToRows(slots, Row),
    wrapRows(slots, 'command-input', CommandRow),
    slots.fill(ACTION_STRIP, { id: 'review-kit-retry', order: 20 }, Strip),
    addToTurnTail(slots, 'retry', Tail),
  ];
}
