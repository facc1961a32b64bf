import { createElement as h, useEffect, useMemo, useRef, useState, type CSSProperties, type ReactElement } from 'react';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { encodeDecision } from '../../../../host/contract/answer.js';
import { PlanDraftNotice, PlanReviewPanel, RequirementsCard, ReviewKitProvider } from '../../../react/index.js';
import { DOCK_ORDER, DOCK_STYLE } from '../seams/composer.js';
import type { Mount } from '../mount.js';
import { requestIn, toPendingQuestion, type ComposerOwner, type DshRequest } from '../seams/pending-question.js';
import { planQuestionOf } from './plan-question.js';

/** Ahead of DSH's question card (0), approval card (1) and read-only composer (-10). */
const PRIORITY = -20;

const PANEL_STYLE: CSSProperties = {
  // Wider than the conversation, to make room for the comments beside the plan.
  width: 'min(100% - 16px, 980px)',
  height: 'min(100dvh - 170px, 820px)',
  minHeight: 300,
  margin: '6px auto 10px',
};

function Panel({ request, client }: { request: DshRequest; client: HostClient }): ReactElement | null {
  const pending = useMemo(() => toPendingQuestion(request), [request]);
  const plan = useMemo(() => planQuestionOf(pending.questions, true), [pending]);
  const panel = useRef<HTMLElementTagNameMap['plan-review-panel']>(null);
  const [startsWide] = useState(innerWidth >= 900);
  // Reading a plan takes longer than any countdown.
  useEffect(() => pending.stopClock(), [pending]);
  if (!plan) return null;
  return h(
    ReviewKitProvider,
    { client },
    h(
      PlanReviewPanel,
      {
        ...plan,
        ref: panel,
        sessionId: request.sessionId,
        takesFocus: true,
        style: PANEL_STYLE,
        onPlanDecision: (event) =>
          event.waitUntil(pending.answer(encodeDecision(plan.question, event.verdict, event.detail).answer)),
        onPlanClose: (event) => event.waitUntil(pending.close()),
      },
      // The composer is hidden, so a correction goes into the feedback.
      h(RequirementsCard, {
        slot: 'context',
        inline: true,
        open: startsWide,
        sessionId: request.sessionId,
        onRequirementsCorrect: ({ detail }) => panel.current?.addToNote(detail.text),
      }),
    ),
  );
}

/** Takes the composer's place for plan reviews. Returns a function that gives it back. */
export function claimPlanReviews({ slots, client }: Mount, claimNative: boolean): () => void {
  const select = (owner: ComposerOwner): DshRequest | null => {
    try {
      const request = requestIn(owner);
      return request && planQuestionOf(toPendingQuestion(request).questions, claimNative) ? request : null;
    } catch {
      // A shape that we do not know is left to DSH's own card.
      return null;
    }
  };
  return slots.fill('conversation.composer', { priority: PRIORITY, select }, ({ matched }: { matched: DshRequest }) =>
    h(Panel, { key: matched.key, request: matched, client }),
  );
}

/** Offers unsent feedback above the composer, where it shows whenever no review has taken the composer's place. */
export function offerUnsentFeedback({ slots, client }: Mount): () => void {
  return slots.fill(
    'conversation.input.dock',
    { id: 'review-kit-plan-draft', order: DOCK_ORDER },
    ({ sessionId }: { sessionId: string }) =>
      h(ReviewKitProvider, { client }, h(PlanDraftNotice, { sessionId, style: DOCK_STYLE })),
  );
}
