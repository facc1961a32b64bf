import { KitEvent } from '../foundation/kit-event.js';

/** What to open of a session's plans. */
export interface PlanAddress {
  sessionId: string;
  /** Without one, the only plan opens, or the person chooses among several. */
  planId?: string | undefined;
  /** Counted from 1. By default, the last. */
  round?: number | undefined;
}

/** The person wants to read a plan that was reviewed. */
export class PlanOpenEvent extends KitEvent<PlanAddress> {
  constructor(address: PlanAddress) {
    super('plan-open', address);
  }
}
