import type { Feedback } from './comments.js';

/** Names where plans are reviewed: a session's plan file, or the session alone for a plan with no file. */
export interface PlanRef {
  sessionId: string;
  path?: string | undefined;
}

/** One version of a plan as it was shown, and the feedback sent on it. */
export interface Round {
  /** Names the text; equal texts share a revision. */
  revision: string;
  shownAt: number;
  feedback?: Feedback | undefined;
  answeredAt?: number | undefined;
  decisionId?: string | undefined;
  /** Set while it is only a guess whether this round revises the plan shown before it. */
  inDoubt?: boolean | undefined;
}
