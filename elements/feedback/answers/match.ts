import type { Feedback, FeedbackComment } from '../../../host/contract/feedback/comments.js';
import type { Span } from '../../../host/contract/text.js';
import { isBesideThePoint } from './cues.js';
import { impliedBy } from './implied.js';
import { referencesIn } from './labels.js';
import { byOrder } from './order.js';
import { partsOf, type Part } from './parts.js';
import { Targets, type Match } from './targets.js';

/** A shorter part may stand in the plan by chance. */
const MIN_COPY_LENGTH = 12;

export interface MatchOptions {
  /** The agent had this feedback and no other request, so "1." can mean the first comment. */
  mayGoByOrder: boolean;
  /** The plan that the words came with. Its agent was asked to answer the comments, and may repeat the plan too. */
  plan?: string | undefined;
}

/** An answer, shared out. Both are Markdown. */
export interface SplitAnswer {
  byComment: Map<string, string>;
  /** All that is under no comment. */
  rest: string;
}

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

const isSection = ({ markdown }: Part): boolean => /^#+ /.test(markdown);

function opensAnswer(part: Part): boolean {
  return isSection(part) || part.markdown.startsWith('>') || part.numbers.length + referencesIn(part.words).length > 0;
}

/**
 * A section goes on to the next heading, and paragraphs between two labelled answers go on from the first.
 * Where a list's items are just titles, the last has a paragraph too.
 */
function continuationsOf(parts: readonly Part[], matches: readonly Match[], isProse: (part: Part) => boolean): Match[] {
  const labelled = matches.filter(([part]) => opensAnswer(part)).sort(([a], [b]) => a.start - b.start);
  let doAllGoOn = labelled.length > 1;
  return labelled.flatMap(([first, target]) => {
    const [next] = labelled.find(([{ start }]) => start >= first.end) ?? [];
    const later = parts.filter(({ start, end }) => start >= first.end && end <= (next?.start ?? Infinity));
    const stop = later.findIndex((part) => !isProse(part) || (!next && isBesideThePoint(part.words)));
    const prose = stop < 0 ? later : later.slice(0, stop);
    const between = stop < 0 ? later : [];
    const own = isSection(first) ? prose : next ? between : prose.slice(0, doAllGoOn && first.isListItem ? 1 : 0);
    doAllGoOn &&= own.length > 0;
    return own.map((part): Match => [part, target]);
  });
}

function matchParts(all: readonly Part[], { comments, note }: Feedback, { mayGoByOrder, plan }: MatchOptions): Match[] {
  const targets = new Targets(comments, note, mayGoByOrder);
  const copies = all.filter(({ markdown }) => markdown.length >= MIN_COPY_LENGTH && plan?.includes(markdown));
  // One answer may well have gone into the plan word for word.
  const parts = copies.length > 1 ? all.filter((part) => !copies.includes(part)) : all;
  const named = new Map(parts.map((part) => [part, targets.namedBy(part)]));
  const matches = mayGoByOrder ? byOrder(parts, targets, plan !== undefined) : [];
  const isTaken = (part: Part): boolean => matches.some(([other]) => overlap(part, other));
  const isFree = (part: Part): boolean => named.get(part)?.length === 0 && !isTaken(part);
  const isProse = (part: Part): boolean => isFree(part) && part.numbers.length === 0 && !isSection(part);
  for (const [part, [only, ...others]] of named) {
    if (!only || others.length > 0 || isTaken(part)) continue;
    const next = parts.find(({ start }) => start >= part.end);
    // A question that is only repeated has its answer below it, or none.
    if (!only.isQuestion || !targets.isEcho(part, only)) matches.push([part, only]);
    else if (next && isProse(next)) matches.push([part, only], [next, only]);
  }
  const goOnFrom = (begun: readonly Match[]): void => {
    for (const match of continuationsOf(parts, begun, isProse)) if (!isTaken(match[0])) matches.push(match);
  };
  goOnFrom(matches);
  if (plan === undefined || !mayGoByOrder) return matches;

  const answered = new Set(matches.map(([, target]) => target));
  // What follows a copy of the plan's text is more likely the plan too.
  const copyStart = all.find((part) => !named.has(part))?.start ?? Infinity;
  for (const part of parts.filter(({ start }) => start < copyStart)) {
    if (!isFree(part) || (part.lead !== undefined && targets.all.length > 1 && !isSection(part))) continue;
    const implied = impliedBy(part, targets).filter(([, target]) => !answered.has(target));
    matches.push(...implied);
    goOnFrom(implied);
  }
  return matches;
}

function restOf(answer: string, matched: readonly Part[]): string {
  const isWhollyMatched = ({ table }: Part): boolean =>
    matched.filter((other) => other.table === table).length === table?.rowCount;
  const pieces: string[] = [];
  let from = 0;
  for (const part of matched) {
    const { start, end } = (isWhollyMatched(part) && part.table) || part;
    pieces.push(answer.slice(from, Math.max(from, start)));
    // A row takes its line break along, so that the table goes on.
    from = Math.max(from, part.table ? end + 1 : end);
  }
  return [...pieces, answer.slice(from)].join('').trim();
}

/**
 * Gives each comment the parts of the agent's answer that are about it and no other. A part is matched by the path, lines,
 * quote or number that it names, or by its place in a numbered list. What is unclear stays in the rest.
 */
export function splitAnswer(answer: string, feedback: Feedback, options: MatchOptions): SplitAnswer {
  const matches = matchParts(partsOf(answer), feedback, options).sort(([a], [b]) => a.start - b.start);
  const byComment = new Map<string, string>();
  for (const [{ markdown }, { id }] of matches)
    byComment.set(id, [byComment.get(id), markdown].filter(Boolean).join('\n\n'));
  return { byComment, rest: restOf(answer, [...new Set(matches.map(([part]) => part))]) };
}

/** By comment id, what {@link splitAnswer} gives it. */
export function matchAnswers(
  answer: string,
  comments: readonly FeedbackComment[],
  mayGoByOrder: boolean,
): Map<string, string> {
  return splitAnswer(answer, { comments: [...comments], note: '' }, { mayGoByOrder }).byComment;
}
