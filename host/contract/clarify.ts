import type { Call } from './call.js';

export interface ClarifyState {
  enabled: boolean;
  /** The questions that hold the agent back. */
  waitingFor: string[];
  /** A plan review that was closed holds it back too, and has no default to go on with. */
  isWaitingOnPlan: boolean;
}

/** Starts the refusal of a repeated question, by which the log shows that it never reached the person. */
export const NOT_ASKED_AGAIN = 'Not asked again:';

/** Starts the refusal of a change, by which the log shows that the call never ran. */
export const REFUSED = 'Refused:';

export interface ClarifyGetRoutes {
  clarify: Call<{ sessionId: string }, ClarifyState>;
}

export interface ClarifyPostRoutes {
  'clarify/switch': Call<{ sessionId: string; enabled: boolean }, ClarifyState>;
  'clarify/defaults': Call<{ sessionId: string }, ClarifyState>;
}
