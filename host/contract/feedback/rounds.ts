import { isEmptyFeedback, type Feedback } from './comments.js';

/** One version of a subject as it was shown, and the feedback sent on it. */
export interface Round {
  /** Names the text; equal texts share a revision. */
  revision: string;
  shownAt: number;
  feedback?: Feedback | undefined;
  answeredAt?: number | undefined;
  /** Names the delivery of `feedback`, so that it is recorded once. */
  decisionId?: string | undefined;
  /** Set while it is only a guess whether this round revises the one shown before it. */
  inDoubt?: boolean | undefined;
}

export function hasFeedback({ feedback }: Round): boolean {
  return feedback !== undefined && !isEmptyFeedback(feedback);
}
