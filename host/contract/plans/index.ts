import type { RoundDecision } from './series.js';

/** Names where plans are reviewed: a session's plan file, or the session alone for a plan with no file. */
export interface PlanRef {
  sessionId: string;
  path?: string | undefined;
}

export interface PlanFile {
  /** The file's real path. */
  path: string;
  markdown: string;
}

/** A decision that the agent has, and whose round is to be recorded. */
export interface SentDecision extends RoundDecision {
  plan: PlanRef;
  id: string;
}
