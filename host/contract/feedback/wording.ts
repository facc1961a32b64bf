import { blockQuote, codeBlock, codeSpan, holdsCommand, inQuotes, inQuotesWithoutCommands, isPlain } from '../quote.js';
import { wholeCharacterCut } from '../text.js';
import type { Anchor, CommentKind, Exchange, Feedback, FeedbackComment } from './comments.js';
import { MESSAGE_START, type MessageSubjectKind, type SubjectKind } from './subjects.js';

/** A comment as the agent is told it. */
export interface WordedComment extends Pick<Anchor, 'document' | 'whole' | 'criterion' | 'quote' | 'lines'> {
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
const REPLACE_WITH_JSON = 'Replace this passage with the value of this JSON string:\n';
const HEADING_OR_FENCE = /^[ \p{Cf}]*(?:#|```|~~~|===|---)/mu;
const PASSAGE_IN_JSON = 'The passage is the value of this JSON string:\n';
/** What a block quote hides or a reader of Markdown drops: white space at a line's ends, an empty line, a backtick. */
const NEEDS_FENCE = /^\s|\s$|`/m;
/** How much of a reply is quoted to tell it from the others. */
const OPENING_LENGTH = 120;

/** What a comment's lines are counted in. */
const TEXT_NAMES: Record<SubjectKind, string> = { plan: 'plan', reply: 'reply', changes: 'file' };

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

function reminderOf({ asked, answer }: Exchange): string {
  const yours = answer === '' ? '' : ` You answered ${inQuotes(answer)}.`;
  const mine = asked === '' ? '' : ` The user had written ${inQuotes(asked)}.`;
  return `(This is a reply in a thread about the passage.${mine}${yours})`;
}

function wordComment(comment: FeedbackComment, subject: SubjectKind): WordedComment {
  const { kind, text, anchor, replyTo } = comment;
  const { quote, lines, occurrence, document, whole, criterion } = anchor;
  const request = requests[kind](text, anchor);
  const remark = [replyTo && reminderOf(replyTo), remarkOn(comment, subject)].filter(Boolean).join('\n\n');
  const worded: WordedComment = { quote, note: remark ? `${request}\n\n${remark}` : request, kind, lines };
  if (occurrence) worded.occurrence = occurrence;
  if (kind === 'replace' && remark) worded.replacement = text;
  if (document) worded.document = document;
  if (whole) worded.whole = whole;
  if (criterion) worded.criterion = criterion;
  return worded;
}

export function wordFeedback({ comments, note }: Feedback, subject: SubjectKind): WordedFeedback {
  return { comments: comments.map((comment) => wordComment(comment, subject)), note: note.trim() === '' ? '' : note };
}

/** Picks how a text is written: as `markdown`, or else as a JSON string after `lead`. */
type Guard = (markdown: string, text: string, lead: string) => string;

const asItIs: Guard = (markdown) => markdown;
const withoutCommands: Guard = (markdown, text, lead) =>
  holdsCommand(markdown) ? `${lead}${inQuotesWithoutCommands(text)}` : markdown;

/** A person's words as they are, or set off where they would otherwise read as structure of ours. */
function wordsMarkdown(words: string, guard: Guard): string {
  // A model may take a heading or a fence for ours even inside a code block, so those get a mark on every line.
  const block = HEADING_OR_FENCE.test(words) ? undefined : codeBlock(words);
  const markdown = isPlain(words) ? words : `The user wrote:\n\n${block ?? blockQuote(words)}`;
  return guard(markdown, words, 'The user wrote the value of this JSON string:\n');
}

/** The agent is to copy a replacement, so it has to see every character, and where the text ends. */
function replacementMarkdown(text: string, guard: Guard): string {
  const isOneLine = isPlain(text) && text === text.trim() && !text.includes('\n');
  const shown = isOneLine ? text : codeBlock(text);
  const markdown = shown === undefined ? `${REPLACE_WITH_JSON}${inQuotes(text)}` : `${REPLACE}\n${shown}`;
  return guard(markdown, text, REPLACE_WITH_JSON);
}

function requestMarkdown({ kind, note, replacement }: WordedComment, guard: Guard): string {
  if (kind !== 'replace' || !note.startsWith(`${REPLACE}\n`)) return wordsMarkdown(note, guard);
  const rest = note.slice(REPLACE.length + 1);
  const text = replacement ?? rest;
  const remark = rest.slice(text.length).trim();
  return [replacementMarkdown(text, guard), remark && wordsMarkdown(remark, guard)].filter(Boolean).join('\n\n');
}

/** The agent has to find these very characters in a file. */
function codeMarkdown(code: string): string {
  const block = codeBlock(code);
  if (block === undefined) return `${PASSAGE_IN_JSON}${inQuotes(code)}`;
  const isSafeToQuote = isPlain(code) && !NEEDS_FENCE.test(code);
  return isSafeToQuote || HEADING_OR_FENCE.test(code) ? blockQuote(code) : block;
}

function passageMarkdown({ quote, document }: WordedComment, guard: Guard): string {
  return guard(document ? codeMarkdown(quote) : blockQuote(quote), quote, PASSAGE_IN_JSON);
}

/** The agent has to open this very file, and a code span cannot hold every name. */
function pathMarkdown(path: string, guard: Guard): string {
  const span = codeSpan(path);
  return guard(span.includes(path) ? span : inQuotes(path), path, '');
}

function placeMarkdown({ document, whole, criterion, lines: [first, last] }: WordedComment, guard: Guard): string {
  if (criterion) return 'Acceptance criterion';
  const isOneLine = first === last;
  const numbers = isOneLine ? `${first}` : `${first}-${last}`;
  if (!document) return whole ? 'As a whole' : `${isOneLine ? 'Line' : 'Lines'} ${numbers}`;
  const part = whole ? 'the whole file' : `${isOneLine ? 'line' : 'lines'} ${numbers}`;
  return `${pathMarkdown(document.path, guard)}, ${part}${document.side === 'before' ? ' (before the change)' : ''}`;
}

function sectionsOf({ comments, note }: WordedFeedback, guard: Guard): string[] {
  const sections = comments.map((comment) => {
    const passage = comment.whole || comment.quote === '' ? [] : [passageMarkdown(comment, guard)];
    return [`## ${placeMarkdown(comment, guard)}`, ...passage, requestMarkdown(comment, guard)].join('\n\n');
  });
  return note === '' ? sections : [...sections, `## Overall note\n\n${wordsMarkdown(note, guard)}`];
}

/** Feedback as Markdown that an agent can act on, wherever it is pasted. */
export function wordedMarkdown(feedback: WordedFeedback): string {
  return sectionsOf(feedback, asItIs).join('\n\n');
}

function earlierReplyMarkdown(reply: string): string {
  const text = reply.trim();
  const opening = text.slice(0, wholeCharacterCut(text, OPENING_LENGTH));
  return `This is about an earlier reply, which begins ${inQuotesWithoutCommands(opening)}.`;
}

/**
 * Feedback as one message from the person. It quotes what a model wrote, which must not gain the person's commands.
 * `earlierReply` is the reply that it is about, if the agent would take it to be about a later one.
 */
export function feedbackMessage(feedback: Feedback, subject: MessageSubjectKind, earlierReply?: string): string {
  const lead = earlierReply === undefined ? [] : [earlierReplyMarkdown(earlierReply)];
  const sections = sectionsOf(wordFeedback(feedback, subject), withoutCommands);
  return [`${MESSAGE_START}${subject}`, ...lead, ...sections].join('\n\n');
}
