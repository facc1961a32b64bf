import type { PlanDecision, Verdict } from '../../host/contract/decision.js';

/** An intent whose listener may need time to carry it out, and may fail. Bubbles and is composed. */
abstract class AwaitableEvent<Detail> extends CustomEvent<Detail> {
  readonly #work: Promise<unknown>[] = [];

  constructor(type: string, detail: Detail) {
    super(type, { detail, bubbles: true, composed: true });
  }

  /** Call while handling the event. The panel stays busy until `work` settles, and shows it if `work` rejects. */
  waitUntil(work: Promise<unknown>): void {
    this.#work.push(work);
  }

  /** Resolves to whether any listener vouched for the outcome. */
  async settled(): Promise<boolean> {
    await Promise.all(this.#work);
    return this.#work.length > 0;
  }
}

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
