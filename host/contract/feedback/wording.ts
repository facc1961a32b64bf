import { blockQuote, codeBlock, codeSpan, inQuotes, isPlain } from '../quote.js';
import type { Anchor, CommentKind, Feedback, FeedbackComment } from './comments.js';
import type { SubjectKind } from './subjects.js';

/** A comment as the agent is told it. */
export interface WordedComment extends Pick<Anchor, 'document' | 'whole' | 'quote' | 'lines'> {
  /** The request in words, complete without `kind`. */
  note: string;
  kind: CommentKind;
  occurrence?: number;
  /** The new text alone. Present only where `note` has to go on after it. */
  replacement?: string;
}

export interface WordedFeedback {
  comments: WordedComment[];
  note: string;
}

const REPLACE = 'Replace this passage with:';
const HEADING_OR_FENCE = /^[ \p{Cf}]*(?:#|```|~~~|===|---)/mu;

/** What a comment's lines are counted in. */
const TEXT_NAMES: Record<SubjectKind, string> = { plan: 'plan', reply: 'reply', changes: 'file' };
const SIDES = { before: ' (before the change)', after: '' };

const requests: Record<CommentKind, (text: string, anchor: Anchor) => string> = {
  comment: (text) => text,
  replace: (text) => `${REPLACE}\n${text}`,
  delete: (text) => (text.trim() === '' ? 'Delete this passage.' : `Delete this passage. Reason: ${text}`),
  question: (text, { whole }) => `Answer this question${whole ? '' : ' about the passage'}: ${text}`,
};

function remarkOn({ anchor, orphaned }: FeedbackComment, subject: SubjectKind): string | undefined {
  const { whole, occurrence, lines } = anchor;
  const name = TEXT_NAMES[subject];
  if (orphaned && whole) return `(This is about an earlier version of the ${name}.)`;
  if (orphaned) return `(The quote and its line numbers are from an earlier version of the ${name}.)`;
  return occurrence
    ? `(This is about occurrence ${occurrence} of the quote, counting from line ${lines[0]}.)`
    : undefined;
}

function wordComment(comment: FeedbackComment, subject: SubjectKind): WordedComment {
  const { kind, text, anchor } = comment;
  const { quote, lines, occurrence, document, whole } = anchor;
  const request = requests[kind](text, anchor);
  const remark = remarkOn(comment, subject);
  const worded: WordedComment = { quote, note: remark ? `${request}\n\n${remark}` : request, kind, lines };
  if (occurrence) worded.occurrence = occurrence;
  if (kind === 'replace' && remark) worded.replacement = text;
  if (document) worded.document = document;
  if (whole) worded.whole = whole;
  return worded;
}

export function wordFeedback({ comments, note }: Feedback, subject: SubjectKind): WordedFeedback {
  return { comments: comments.map((comment) => wordComment(comment, subject)), note: note.trim() === '' ? '' : note };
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

function requestMarkdown({ kind, note, replacement }: WordedComment): string {
  if (kind !== 'replace' || !note.startsWith(`${REPLACE}\n`)) return wordsMarkdown(note);
  const rest = note.slice(REPLACE.length + 1);
  const text = replacement ?? rest;
  const remark = rest.slice(text.length).trim();
  return [replacementMarkdown(text), remark && wordsMarkdown(remark)].filter(Boolean).join('\n\n');
}

function placeMarkdown({ document, whole, lines: [first, last] }: WordedComment): string {
  const range = first === last ? ` ${first}` : `s ${first}-${last}`;
  if (!document) return whole ? 'As a whole' : `Line${range}`;
  return `${codeSpan(document.path)}, ${whole ? 'the whole file' : `line${range}`}${SIDES[document.side ?? 'after']}`;
}

/** Feedback as Markdown that an agent can act on, wherever it is pasted. */
export function wordedMarkdown({ comments, note }: WordedFeedback): string {
  const sections = comments.map((comment) => {
    const quote = comment.whole ? [] : [blockQuote(comment.quote)];
    return [`## ${placeMarkdown(comment)}`, ...quote, requestMarkdown(comment)].join('\n\n');
  });
  if (note !== '') sections.push(`## Overall note\n\n${wordsMarkdown(note)}`);
  return sections.join('\n\n');
}
