import { createElement as h, Fragment, type ReactNode } from 'react';
import { restoresIn } from '../../../../elements/checkpoints/receipts.js';
import { marksOf } from '../../../../elements/checkpoints/turn-marks.js';
import type { RestoreTarget } from '../../../../host/contract/checkpoints/restores.js';
import { RestoreButton } from '../../../react/generated/restore-button.js';
import { useLiveValue, useReading } from '../live-value.js';
import { Presence, useIsShown, useShown } from '../presence.js';
import { ACTION_STRIP, lacksStrip, turnOfStrip } from '../seams/action-strip.js';
import { addToRows, useSurroundings, type RowProps } from '../seams/chat-rows.js';
import { isChildSession } from '../seams/navigation.js';
import { AtEndOfOpenTurn } from '../seams/open-turn.js';
import { addToTurnTail, type TailProps } from '../seams/turn-tail.js';
import type { CheckpointsPage } from './page.js';
import { WithViews } from './with-views.js';

interface SessionProps {
  sessionId: string;
}

/** Lines the icon up with those of an action strip. */
const TAIL_STYLE = { display: 'flex', flexWrap: 'wrap', marginLeft: -10 } as const;

/** Puts the way to a restore, or the reason that there is none, under each turn. Returns functions that take them away. */
export function offerTurnControls({
  ctx,
  slots,
  client,
  onRestoreRequest,
  undoCards,
}: CheckpointsPage): (() => void)[] {
  const openTurns = new Presence();
  const isMain = ({ sessionId }: SessionProps): boolean => !isChildSession(ctx, sessionId);

  /** The last turn also keeps Undo within reach, while its card is dismissed or has to wait. */
  function useTargets(sessionId: string, turn: number): RestoreTarget[] {
    const reply = useLiveValue(client, 'checkpoints', sessionId);
    const receipts = useReading(client, 'checkpoints/restores', { sessionId }, 'checkpoints').value?.restores;
    const isLast = turn === reply?.turns.at(-1)?.turn;
    const restoreId = isLast ? restoresIn(receipts ?? []).findLast(({ isUndone }) => !isUndone)?.id : undefined;
    const hasCard = useIsShown(undoCards, restoreId ?? '');
    const marks = reply && marksOf(reply);
    const targets: RestoreTarget[] = [];
    if (marks && turn <= marks.lastChanged && !marks.unsaved.has(turn))
      targets.push({ kind: 'before', sessionId, turn });
    if (restoreId && !hasCard) targets.push({ kind: 'undo', sessionId, restoreId });
    return targets;
  }

  const buttons = (targets: RestoreTarget[], withLabel: boolean): ReactNode =>
    targets.map((target) => h(RestoreButton, { key: target.kind, target, withLabel, onRestoreRequest }));

  function Strip({ sessionId }: SessionProps): ReactNode {
    const [marker, turn = Infinity] = useSurroundings(turnOfStrip);
    return h(Fragment, null, marker, buttons(useTargets(sessionId, turn), false));
  }

  /** What stands at a turn's end. The buttons are in its action strip, if it has one. */
  function useTail({ sessionId, turn }: TailProps): ReactNode {
    const reply = useLiveValue(client, 'checkpoints', sessionId);
    const targets = useTargets(sessionId, turn.turn);
    const mark = reply && marksOf(reply).gaps.get(turn.turn);
    const gap = mark && h(WithViews, { client, render: ({ CheckpointGap }) => h(CheckpointGap, mark) });
    const row = targets.length > 0 && lacksStrip(turn) && h('div', { style: TAIL_STYLE }, buttons(targets, true));
    return (gap ?? row) && h(Fragment, null, gap, row);
  }

  const Tail = (props: TailProps): ReactNode => useTail(props);

  /** The first of a turn's messages stands in for the tail that it lacks. */
  function TailOfOpenTurn(props: RowProps & TailProps): ReactNode {
    const { sessionId, turn, useSession } = props;
    const tail = useTail(props);
    const isFirst = useShown(openTurns, `${sessionId} ${turn.turn}`);
    return isFirst && tail && h(AtEndOfOpenTurn, { turn, useSession }, tail);
  }

  function Row(props: RowProps): ReactNode {
    const { turn } = props.node.location;
    return turn?.status === 'open' && isMain(props) && h(TailOfOpenTurn, { ...props, turn });
  }

  return [
    slots.fill(
      ACTION_STRIP,
      { id: 'review-kit-restore', order: 19 },
      (props: SessionProps) => isMain(props) && h(Strip, props),
    ),
    addToTurnTail(slots, 'checkpoint', (props) => isMain(props) && h(Tail, props)),
    addToRows(slots, Row),
  ];
}
