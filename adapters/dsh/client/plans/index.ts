import { createElement as h, useEffect, useMemo, type CSSProperties, type ReactElement } from 'react';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { PlanDraftNotice } from '../../../react/generated/plan-draft-notice.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { PlansButton } from '../../../react/generated/plans-button.js';
import type { ClientFeature, Mount } from '../feature.js';
import { useLoadAhead } from '../on-demand/load-ahead.js';
import { CARD_STYLE, LoadState, useOnDemandStrings } from '../on-demand/load-state.js';
import { onDemand } from '../on-demand/use-module.js';
import { useShown } from '../presence.js';
import { ROW_SLOT, type RowProps } from '../seams/chat-rows.js';
import { DOCK_ORDER, DOCK_STYLE } from '../seams/composer.js';
import { fillHeader, HEADER } from '../seams/header.js';
import { requestIn, toPendingQuestion, type ComposerOwner, type DshRequest } from '../seams/pending-question.js';
import { TOOL_SLOT } from '../seams/tool-calls.js';
import type * as PanelModule from './panel.js';
import { planQuestionOf } from './plan-question.js';
import { drawPlanRows } from './rows.js';
import { offerViewer, onPlanOpen, OVERLAY, waitingReviews } from './viewer.js';

/** Ahead of DSH's question card (0), approval card (1) and read-only composer (-10). */
const PRIORITY = -20;

const PANEL_STYLE: CSSProperties = {
  // Wider than the conversation, to make room for the comments beside the plan.
  width: 'min(100% - 16px, 980px)',
  height: 'min(100dvh - 170px, 820px)',
  minHeight: 300,
  margin: '6px auto 10px',
};

const loadPanel = (): Promise<typeof PanelModule> => import('./panel.js');
const usePanel = onDemand(loadPanel);

interface PlanReviewProps {
  request: DshRequest;
  client: HostClient;
  /** Leaves the request to DSH's own card. */
  onDecline: () => void;
}

function PlanReview({ request, client, onDecline }: PlanReviewProps): ReactElement {
  const pending = useMemo(() => toPendingQuestion(request), [request]);
  const [module, loading] = usePanel();
  const strings = useOnDemandStrings();
  useShown(waitingReviews, request.sessionId);
  // Reading a plan takes longer than any countdown.
  useEffect(() => pending.stopClock(), [pending]);
  if (module) return h(module.Panel, { pending, client, sessionId: request.sessionId, style: PANEL_STYLE });
  return h(LoadState, {
    loading,
    heading: strings.planWaits,
    wayOut: { label: strings.answerPlainly, onClick: onDecline },
    style: { ...CARD_STYLE, ...PANEL_STYLE },
  });
}

const identityOf = ({ sessionId, key }: DshRequest): string => `${sessionId} ${key}`;

/** Takes the composer's place for plan reviews. Returns a function that gives it back. */
function claimPlanReviews({ slots, client }: Mount, claimNative: boolean): () => void {
  let release = claimAllBut([]);
  return () => release();

  /** A slot's selector must be pure, so declining a request takes a new entry. */
  function claimAllBut(declined: string[]): () => void {
    function select(owner: ComposerOwner): DshRequest | null {
      try {
        const request = requestIn(owner);
        if (!request || declined.includes(identityOf(request))) return null;
        return planQuestionOf(toPendingQuestion(request).questions, claimNative) ? request : null;
      } catch {
        // A shape that we do not know is left to DSH's own card.
        return null;
      }
    }
    function Entry({ matched }: { matched: DshRequest }): ReactElement {
      function onDecline(): void {
        release();
        release = claimAllBut([...declined, identityOf(matched)]);
      }
      return h(PlanReview, { key: matched.key, request: matched, client, onDecline });
    }
    return slots.fill('conversation.composer', { priority: PRIORITY, select }, Entry);
  }
}

/** Offers unsent feedback above the composer, where it shows whenever no review has taken the composer's place. */
function offerUnsentFeedback({ slots, client }: Mount): () => void {
  function Dock({ sessionId, useSession }: Pick<RowProps, 'sessionId' | 'useSession'>): ReactElement {
    useLoadAhead(useSession, loadPanel);
    return h(ReviewKitProvider, { client }, h(PlanDraftNotice, { sessionId, style: DOCK_STYLE }));
  }
  return slots.fill('conversation.input.dock', { id: 'review-kit-plan-draft', order: DOCK_ORDER }, Dock);
}

export const plans: ClientFeature = {
  isUrgent: true,
  needs: ['conversation.composer'],
  uses: ['conversation.input.dock', HEADER, OVERLAY, TOOL_SLOT, ROW_SLOT],
  // What the person wrote stays within reach after the feature is switched off.
  start(mount) {
    mount.ctx.effect(() => offerUnsentFeedback(mount));
    mount.ctx.effect(() => offerViewer(mount));
  },
  variant: ({ settings }) => settings.nativePlanReview,
  mount: (mount, claimNative) => [
    claimPlanReviews(mount, claimNative),
    fillHeader(mount, 'plans', ({ sessionId }) => h(PlansButton, { sessionId, onPlanOpen })),
  ],
  rows: drawPlanRows,
};
