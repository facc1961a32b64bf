import type { PlanDecision, Verdict } from '../../host/contract/decision.js';
import { AwaitableEvent } from '../foundation/kit-event.js';

/** The person decided. The draft is cleared once `waitUntil` work succeeds or, without any, when the next plan is set. */
export class PlanDecisionEvent extends AwaitableEvent<PlanDecision> {
  constructor(
    detail: PlanDecision,
    /** What `detail.decision` means, whatever its wording. */
    readonly verdict: Verdict,
  ) {
    super('plan-decision', detail);
  }
}

/** The person closed the review without answering. The draft is kept. */
export class PlanCloseEvent extends AwaitableEvent<null> {
  constructor() {
    super('plan-close', null);
  }
}

declare global {
  interface HTMLElementEventMap {
    'plan-decision': PlanDecisionEvent;
    'plan-close': PlanCloseEvent;
  }
}
