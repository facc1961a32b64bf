import type { CommentKind, Feedback, PlanComment } from '../feedback/comments.js';
import { blockQuote, codeBlock, inQuotes, isPlain } from '../quote.js';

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

const REPLACE = 'Replace this passage with:';
const HEADING_OR_FENCE = /^[ \p{Cf}]*(?:#|```|~~~|===|---)/mu;

const requests: Record<CommentKind, (text: string) => string> = {
  comment: (text) => text,
  replace: (text) => `${REPLACE}\n${text}`,
  delete: (text) => (text.trim() === '' ? 'Delete this passage.' : `Delete this passage. Reason: ${text}`),
  question: (text) => `Answer this question about the passage: ${text}`,
};

function describeComment({ kind, text, anchor, orphaned }: PlanComment): DecisionComment {
  const { quote, lines, occurrence } = anchor;
  const note = [requests[kind](text)];
  if (orphaned) note.push('(The quote and its line numbers are from an earlier version of the plan.)');
  else if (occurrence)
    note.push(`(This is about occurrence ${occurrence} of the quote, counting from line ${lines[0]}.)`);
  const described: DecisionComment = { quote, note: note.join('\n\n'), kind, lines };
  if (occurrence) described.occurrence = occurrence;
  if (kind === 'replace' && note.length > 1) described.replacement = text;
  return described;
}

export function toDecision(label: string, feedback: Feedback): PlanDecision {
  return {
    decision: label,
    comments: feedback.comments.map(describeComment),
    note: feedback.note.trim() === '' ? '' : feedback.note,
  };
}

/** A person's words as they are, or set off where they would otherwise read as structure of ours. */
function wordsMarkdown(words: string): string {
  if (isPlain(words)) return words;
  // A model may take a heading or a fence for ours even inside a code block, so those get a mark on every line.
  const block = HEADING_OR_FENCE.test(words) ? undefined : codeBlock(words);
  return `The user wrote:\n\n${block ?? blockQuote(words)}`;
}

/** The agent is to copy a replacement, so it has to see every character, and where the text ends. */
function replacementMarkdown(text: string): string {
  if (isPlain(text) && text === text.trim() && !text.includes('\n')) return `${REPLACE}\n${text}`;
  const block = codeBlock(text);
  return block === undefined
    ? `Replace this passage with the value of this JSON string:\n${inQuotes(text)}`
    : `${REPLACE}\n${block}`;
}

function requestMarkdown({ kind, note, replacement }: DecisionComment): string {
  if (kind !== 'replace' || !note.startsWith(`${REPLACE}\n`)) return wordsMarkdown(note);
  const rest = note.slice(REPLACE.length + 1);
  const text = replacement ?? rest;
  const remark = rest.slice(text.length).trim();
  return [replacementMarkdown(text), remark && wordsMarkdown(remark)].filter(Boolean).join('\n\n');
}

/** Feedback as Markdown that an agent can act on, wherever it is pasted. */
export function feedbackMarkdown({ comments, note }: Pick<PlanDecision, 'comments' | 'note'>): string {
  const sections = comments.map((comment) => {
    const [first, last] = comment.lines;
    const place = first === last ? `Line ${first}` : `Lines ${first}-${last}`;
    return `## ${place}\n\n${blockQuote(comment.quote)}\n\n${requestMarkdown(comment)}`;
  });
  if (note !== '') sections.push(`## Overall note\n\n${wordsMarkdown(note)}`);
  return sections.join('\n\n');
}
