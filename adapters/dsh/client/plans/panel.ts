import { createElement as h, useEffect, useMemo, useRef, useState, type CSSProperties, type ReactElement } from 'react';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import { encodeDecision } from '../../../../host/contract/answer.js';
import { PlanReviewPanel } from '../../../react/generated/plan-review-panel.js';
import { RequirementsCard } from '../../../react/generated/requirements-card.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { hasComposerText, rescueFocus } from '../seams/composer-focus.js';
import type { PendingQuestion } from '../seams/pending-question.js';
import { planQuestionOf } from './plan-question.js';

interface PanelProps {
  pending: PendingQuestion;
  sessionId: string;
  client: HostClient;
  style: CSSProperties;
}

/** The review of a waiting plan question, which its decision answers. */
export function Panel({ pending, sessionId, client, style }: PanelProps): ReactElement | null {
  const plan = useMemo(() => planQuestionOf(pending.questions, true), [pending]);
  const panel = useRef<HTMLElementTagNameMap['plan-review-panel']>(null);
  const [startsWide] = useState(innerWidth >= 900);
  const [interrupts] = useState(() => hasComposerText(sessionId));
  useEffect(() => rescueFocus, []);
  if (!plan) return null;
  return h(
    ReviewKitProvider,
    { client },
    h(
      PlanReviewPanel,
      {
        ...plan,
        ref: panel,
        sessionId,
        takesFocus: true,
        interrupts,
        style,
        onPlanDecision: (event) =>
          event.waitUntil(pending.answer(encodeDecision(plan.question, event.verdict, event.detail).answer)),
        onPlanClose: (event) => event.waitUntil(pending.close()),
      },
      // The composer is hidden, so a correction goes into the feedback.
      h(RequirementsCard, {
        slot: 'context',
        inline: true,
        open: startsWide,
        sessionId,
        onRequirementsCorrect: ({ detail }) => panel.current?.addToNote(detail.text),
      }),
    ),
  );
}
