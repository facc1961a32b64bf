export interface ClarifyState {
  enabled: boolean;
  /** The questions that hold the agent back. Empty unless it is waiting. */
  waitingFor: string[];
}

/** Starts the refusal of a repeated question, by which the log shows that it never reached the person. */
export const NOT_ASKED_AGAIN = 'Not asked again:';
