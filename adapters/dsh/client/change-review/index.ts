import { createElement as h, Fragment, type ReactNode } from 'react';
import { ownFailure } from '../../../../elements/foundation/failure.js';
import { MESSAGE_START } from '../../../../host/contract/feedback/subjects.js';
import { ChangesButton } from '../../../react/generated/changes-button.js';
import { FeedbackDraftNotice } from '../../../react/generated/feedback-draft-notice.js';
import { ReplyCommentButton } from '../../../react/generated/reply-comment-button.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { TurnChanges } from '../../../react/generated/turn-changes.js';
import type { ClientFeature, Mount } from '../feature.js';
import { useLiveValue, useReading } from '../live-value.js';
import { Presence, useShown } from '../presence.js';
import { ACTION_STRIP } from '../seams/action-strip.js';
import { addToRows, ROW_SLOT, textOfRow, USER_ROW_SLOT, type RowProps } from '../seams/chat-rows.js';
import { DOCK_ORDER, DOCK_STYLE } from '../seams/composer.js';
import { fillHeader, HEADER } from '../seams/header.js';
import { isChildSession } from '../seams/navigation.js';
import { AtEndOfOpenTurn } from '../seams/open-turn.js';
import { addToTurnTail, TURN_TAIL, type TailProps } from '../seams/turn-tail.js';
import { open, Surface, useStage, useViews } from './surface.js';

interface SessionProps {
  sessionId: string;
}

const DOCK = 'conversation.input.dock';

/** The row at a turn's end, the header's button, the button under a reply, the card, and the surface that they open. */
function mountChangeReview(mount: Mount): (() => void)[] {
  const { ctx, slots, client } = mount;
  const openTurns = new Presence();
  /** A child agent's changes are its parent's, and it takes no messages. */
  const inMainSession =
    <Props extends SessionProps>(Component: (props: Props) => ReactNode) =>
    (props: Props): ReactNode =>
      !isChildSession(ctx, props.sessionId) && h(Component, props);

  function useTurnRow(sessionId: string, turn: number): ReactNode {
    const summary = useLiveValue(client, 'change-review', sessionId);
    const hasChanges = summary?.turns.some((changed) => changed.turn === turn);
    return hasChanges && h(TurnChanges, { sessionId, turn, summary, onChangesOpen: open });
  }

  const Row = ({ sessionId, turn }: TailProps): ReactNode => useTurnRow(sessionId, turn.turn);

  /** The first of a turn's messages stands in for the tail that it lacks. */
  function RowOfOpenTurn({ sessionId, turn, useSession }: RowProps & TailProps): ReactNode {
    const row = useTurnRow(sessionId, turn.turn);
    const isFirst = useShown(openTurns, `${sessionId} ${turn.turn}`);
    return isFirst && row && h(AtEndOfOpenTurn, { turn, useSession }, row);
  }

  function HeaderButton({ sessionId }: SessionProps): ReactNode {
    const { value, failure } = useReading(client, 'change-review', { sessionId }, 'change-review');
    const isNeeded = Boolean(value?.turns.length) || ownFailure(failure) !== undefined;
    return isNeeded && h(ChangesButton, { sessionId, onChangesOpen: open });
  }

  function ReplyButton({ sessionId, messageId }: SessionProps & { messageId: string }): ReactNode {
    return h(ReviewKitProvider, { client }, h(ReplyCommentButton, { sessionId, messageId, onReplyOpen: open }));
  }

  function Card({ sessionId, node }: RowProps): ReactNode {
    const [views] = useViews();
    return views && h(views.FeedbackCard, { client, sessionId, messageId: node.id });
  }

  function MessageRow(props: RowProps): ReactNode {
    const { turn } = props.node.location;
    return h(
      Fragment,
      null,
      textOfRow(props.node).startsWith(MESSAGE_START) && h(Card, props),
      turn && turn.status !== 'closed' && h(RowOfOpenTurn, { ...props, turn }),
    );
  }

  return [
    slots.fill('shell.overlay', { id: 'review-kit-changes', order: 60 }, () => h(Surface, { client })),
    addToTurnTail(slots, 'changes', inMainSession(Row)),
    fillHeader(mount, 'changes', inMainSession(HeaderButton)),
    slots.fill(ACTION_STRIP, { id: 'review-kit-comment', order: 19 }, inMainSession(ReplyButton)),
    addToRows(slots, inMainSession(MessageRow)),
  ];
}

/** Offers unsent feedback above the composer, while no panel is open. */
function offerUnsentFeedback({ slots, client }: Mount): () => void {
  function Notice({ sessionId }: SessionProps): ReactNode {
    const stage = useStage();
    const props = { sessionId, style: DOCK_STYLE, copyOnly: stage === 'off', onChangesOpen: open, onReplyOpen: open };
    return typeof stage === 'string' && h(ReviewKitProvider, { client }, h(FeedbackDraftNotice, props));
  }
  return slots.fill(DOCK, { id: 'review-kit-feedback-draft', order: DOCK_ORDER }, Notice);
}

export const changeReview: ClientFeature = {
  needs: ['shell.overlay'],
  uses: [TURN_TAIL, HEADER, ACTION_STRIP, ROW_SLOT, DOCK],
  alternatives: [USER_ROW_SLOT],
  // What the person wrote stays within reach after the feature is switched off.
  start: (mount) => void mount.ctx.effect(() => offerUnsentFeedback(mount)),
  mount: mountChangeReview,
};
