import type { CommentKind, Feedback, PlanComment } from './comments.js';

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

const requests: Record<CommentKind, (text: string) => string> = {
  comment: (text) => text,
  replace: (text) => `Replace this passage with:\n${text}`,
  delete: (text) => (text.trim() === '' ? 'Delete this passage.' : `Delete this passage. Reason: ${text}`),
  question: (text) => `Answer this question about the passage: ${text}`,
};

function describeComment({ kind, text, anchor, orphaned }: PlanComment): DecisionComment {
  const { quote, lines, occurrence } = anchor;
  const note = [requests[kind](text)];
  if (orphaned) note.push('(The quote and its line numbers are from an earlier version of the plan.)');
  else if (occurrence)
    note.push(`(This is about occurrence ${occurrence} of the quote, counting from line ${lines[0]}.)`);
  return { quote, note: note.join('\n\n'), kind, lines, ...(occurrence ? { occurrence } : {}) };
}

export function toDecision(label: string, feedback: Feedback): PlanDecision {
  return {
    decision: label,
    comments: feedback.comments.map(describeComment),
    note: feedback.note.trim() === '' ? '' : feedback.note,
  };
}

/** Feedback as Markdown that an agent can act on, wherever it is pasted. */
export function feedbackMarkdown({ comments, note }: Pick<PlanDecision, 'comments' | 'note'>): string {
  const sections = comments.map(({ lines: [first, last], quote, note: request }) => {
    const place = first === last ? `Line ${first}` : `Lines ${first}-${last}`;
    return `## ${place}\n\n${quote.replace(/^/gm, '> ')}\n\n${request}`;
  });
  if (note !== '') sections.push(`## Overall note\n\n${note}`);
  return sections.join('\n\n');
}
