import type { Feedback } from './comments.js';

/** Names a series of rounds: a session's plan file, or the session alone for a plan with no file. */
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
}

/** The rounds once `revision` is on screen. Showing an unanswered round again adds nothing. */
export function withRevisionShown(rounds: Round[], revision: string, now: number): Round[] {
  const last = rounds.at(-1);
  return last?.revision === revision && !last.feedback ? rounds : [...rounds, { revision, shownAt: now }];
}

/** The rounds once feedback was sent on `revision`, which a stale tab may hold after a newer one was shown. */
export function withFeedback(rounds: Round[], revision: string, feedback: Feedback, now: number): Round[] {
  const shown = rounds.at(-1)?.revision === revision ? rounds : withRevisionShown(rounds, revision, now);
  return shown.map((round, index) => (index === shown.length - 1 ? { ...round, feedback, answeredAt: now } : round));
}
