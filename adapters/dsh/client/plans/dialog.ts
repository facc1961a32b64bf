import { createElement as h, useEffect, useState, type CSSProperties, type ReactElement } from 'react';
import type { HostClient } from '../../../../elements/foundation/host-client.js';
import type { PlanAddress, PlanOpenEvent } from '../../../../elements/plans/open-event.js';
import { outcomeStrings } from '../../../../elements/plans/outcome-strings.js';
import { PlanList } from '../../../react/generated/plan-list.js';
import { PlanReviewPanel } from '../../../react/generated/plan-review-panel.js';
import { ReviewKitProvider } from '../../../react/generated/review-kit-provider.js';
import { useReading } from '../live-value.js';
import { useIsShown, type Presence } from '../presence.js';
import { Modal } from '../seams/modal.js';
import { pageLanguage } from '../seams/page-language.js';

interface PlanDialogProps {
  client: HostClient;
  address: PlanAddress;
  waitingReviews: Presence;
  onClose: () => void;
}

/** A quicker reply shows no loading state, so that no list flashes before the only plan. */
const SLOW_MS = 300;

const LIST_STYLE: CSSProperties = { maxHeight: 'calc(100dvh - 50px)' };

function useIsSlow(): boolean {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  return isSlow;
}

/** A session's plans: the one that was asked for, or the only one, or else a list to choose from. */
export function PlanDialog({ client, address, waitingReviews, onClose }: PlanDialogProps): ReactElement | null {
  const { sessionId } = address;
  const [{ planId, round = 0 }, setChosen] = useState(address);
  const { value, failure } = useReading(client, 'plans/history', { sessionId }, 'plans');
  const isWaiting = useIsShown(waitingReviews, sessionId);
  const isSlow = useIsSlow();
  if (!value && !failure && !isSlow) return null;

  const plans = value?.plans ?? [];
  const record = plans.find(({ id }) => id === planId || (planId === undefined && plans.length === 1));
  const onPlanOpen = (event: PlanOpenEvent): void => {
    event.stopPropagation();
    setChosen(event.detail);
  };
  const shared = { sessionId, takesFocus: true, onPlanOpen, onPlanClose: onClose };
  const view = record
    ? h(PlanReviewPanel, {
        ...shared,
        record,
        // The plan's own links start from there.
        path: record.path ?? '',
        round,
        waiting: isWaiting && record === plans[0],
        withBack: plans.length > 1,
        fillsPage: true,
        style: { height: '100%' },
      })
    : h(PlanList, { ...shared, waiting: isWaiting, style: LIST_STYLE });
  const label = outcomeStrings[pageLanguage()].plans;
  return h(Modal, { kind: record ? 'plan' : 'list', label, onClose }, h(ReviewKitProvider, { client }, view));
}
