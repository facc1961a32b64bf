import type { Span } from '../text.js';

export const COMMENT_KINDS = ['comment', 'replace', 'delete', 'question'] as const;
export type CommentKind = (typeof COMMENT_KINDS)[number];

/** One document of a subject that has several. */
export interface DocumentRef {
  path: string;
  /** Which side of a comparison. */
  side?: 'before' | 'after' | undefined;
}

/** What a comment is about in one version of a subject, with what is needed to find it in another. */
export interface Anchor extends Span {
  /** Absent where the subject is a single text, such as a plan. */
  document?: DocumentRef | undefined;
  /** Set for all of `document` or, without one, all of the subject. The passage is then empty. */
  whole?: true | undefined;
  /** Set for an acceptance criterion. `quote` holds its words, and `start` its place in their list. */
  criterion?: true | undefined;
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

/** The exchange that a reply goes on from. Its words are shortened, since they only remind the agent. */
export interface Exchange {
  /** The comment that was answered. */
  id: string;
  asked: string;
  /** Empty if it is unclear which of the agent's words were the answer. */
  answer: string;
}

export interface FeedbackComment {
  id: string;
  kind: CommentKind;
  /** The person's words: a remark, the replacement, a reason to delete, or a question. */
  text: string;
  anchor: Anchor;
  /** Set when the passage is not in the version under review, so `anchor` describes an earlier one. */
  orphaned?: boolean | undefined;
  /** The version that its document had when it was sent, where that is not the anchor's. Outcomes count from there. */
  sentAbout?: string | undefined;
  replyTo?: Exchange | undefined;
}

/** Everything a person wrote about one round. */
export interface Feedback {
  comments: FeedbackComment[];
  note: string;
}

export function wholeAnchor(version: string, document?: DocumentRef): Anchor {
  const noPassage = { start: 0, end: 0, quote: '', exact: '', prefix: '', suffix: '', repeated: false };
  return { ...noPassage, lines: [0, 0], version, whole: true, ...(document && { document }) };
}

export function criterionAnchor(text: string, position: number): Anchor {
  const noSource = { version: '', exact: '', prefix: '', suffix: '', repeated: false };
  return { ...noSource, criterion: true, quote: text, start: position, end: position, lines: [0, 0] };
}

export function isEmptyFeedback(feedback: Feedback): boolean {
  return feedback.comments.length === 0 && feedback.note.trim() === '';
}
