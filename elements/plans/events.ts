import type { PlanDecision, Verdict } from '../../host/contract/plans/decision.js';
import { AwaitableEvent } from '../foundation/kit-event.js';

/** The person decided. The draft is cleared once `waitUntil` work succeeds or, without any, when the next plan is set. */
export class PlanDecisionEvent extends AwaitableEvent<PlanDecision> {
  constructor(
    detail: PlanDecision,
    /** `accept` only where `detail.decision` is known to accept. A label of unknown meaning comes as `revise`. */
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
