// What the command and its page say to each other, beside the host's own routes.
import { API_PATH } from '../../../host/contract/api.js';
import type { PlanDecision, Verdict } from '../../../host/contract/plans/decision.js';

/** How a review ended: by a decision, by the person closing it, or by a signal to the command. */
export type Ending = Verdict | 'closed' | 'stopped';

/** How long the command and a page wait for each other once their connection has dropped. */
export const RECONNECT_MS = 120_000;

export interface ReviewedPlan {
  sessionId: string;
  path: string;
  name: string;
}

/** Each request also names the `page` that makes it, by an id that is new at every load. */
export interface CommandReads {
  plan: ReviewedPlan;
  /** Held until the review ends, which also tells the command that the page is connected. */
  ending: { ending: Ending };
}

/** As {@link CommandReads}, by their input. All are idempotent. */
export interface CommandWrites {
  decide: { verdict: Verdict; decision: PlanDecision };
  close: object;
  /** The tab is closing, reloading or going elsewhere. Only this tells that from a dropped connection. */
  unload: object;
  /** The page has heard the ending, and has nothing left to store. */
  leave: object;
}

export function commandPath(name: keyof CommandReads | keyof CommandWrites | 'alive' | 'stop'): string {
  return `/${API_PATH}command/${name}`;
}
