import type { CommentKind, Feedback } from '../feedback/comments.js';
import { wordedMarkdown, wordFeedback } from '../feedback/wording.js';

export type Verdict = 'accept' | 'revise';

export interface DecisionComment {
  quote: string;
  /** The request in words, complete without `kind`. */
  note: string;
  kind: CommentKind;
  /** First and last line in the plan's source, from 1. */
  lines: [number, number];
  /** Which copy of the quote within those lines is meant, from 1. Present only where it repeats. */
  occurrence?: number;
  /** The new text alone. Present only where `note` has to go on after it. */
  replacement?: string;
}

/** What the agent is told. */
export interface PlanDecision {
  /** The label of the option chosen, verbatim. */
  decision: string;
  comments: DecisionComment[];
  note: string;
  /** Set when part of the feedback follows in a separate message. */
  truncated?: true;
}

export function toDecision(label: string, feedback: Feedback): PlanDecision {
  return { decision: label, ...wordFeedback(feedback, 'plan') };
}

/** Feedback as Markdown that an agent can act on, wherever it is pasted. */
export function feedbackMarkdown(decision: Pick<PlanDecision, 'comments' | 'note'>): string {
  return wordedMarkdown(decision);
}
