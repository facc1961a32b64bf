import type { Span } from '../text.js';

export const COMMENT_KINDS = ['comment', 'replace', 'delete', 'question'] as const;
export type CommentKind = (typeof COMMENT_KINDS)[number];

/** A passage of one version of a plan, with what is needed to find it in another. */
export interface Anchor extends Span {
  /** The fingerprint of the source that `start` and `end` point into. */
  version: string;
  /** The passage as the person saw it, without Markdown marks. */
  quote: string;
  /** Its first and last source line, from 1. */
  lines: [number, number];
  /** Which copy it is, from 1, where the quote repeats within those lines. */
  occurrence?: number | undefined;
  /** The passage's source, or the beginning of a long one. */
  exact: string;
  prefix: string;
  suffix: string;
  /** Whether `exact` also stands elsewhere in that source. */
  repeated: boolean;
}

export interface PlanComment {
  id: string;
  kind: CommentKind;
  /** The person's words: a remark, the replacement, a reason to delete, or a question. */
  text: string;
  anchor: Anchor;
  /** Set when the passage is not in the version under review, so `anchor` describes an earlier one. */
  orphaned?: boolean | undefined;
}

/** Everything a person wrote about one round. */
export interface Feedback {
  comments: PlanComment[];
  note: string;
}

export function isEmptyFeedback(feedback: Feedback): boolean {
  return feedback.comments.length === 0 && feedback.note.trim() === '';
}
