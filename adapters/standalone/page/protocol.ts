// What the `review` command and its page say to each other, beside the host's own routes.
import { API_PATH } from '../../../host/contract/api.js';
import type { PlanDecision, Verdict } from '../../../host/contract/plans/decision.js';

/** How a review ended: by a decision, by the person closing it, or by a signal to the command. */
export type Ending = Verdict | 'closed' | 'stopped';

export interface ReviewedPlan {
  sessionId: string;
  path: string;
  name: string;
}

/** All are POST. */
export interface CommandRoutes {
  plan: { input: object; output: ReviewedPlan };
  /** Held until the review ends, which also tells the command that a page is open. */
  ending: { input: object; output: { ending: Ending } };
  decide: { input: { verdict: Verdict; decision: PlanDecision }; output: object };
  close: { input: object; output: object };
  /** The page has heard the ending, and has nothing left to store. */
  leave: { input: object; output: object };
}

export function commandPath(name: keyof CommandRoutes): string {
  return `/${API_PATH}command/${name}`;
}
