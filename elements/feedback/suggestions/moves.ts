import type { Span } from '../../../host/contract/text.js';
import type { Revision } from './revision.js';
import { copiesOf, isJoined, keysOf, type Token, type Wording } from './wording.js';

/** How many tokens on each side tell one place from another. */
const REACH = 30;
/** How many of the best copies are looked at. */
const MAX_COPIES = 8;
const RUN_LENGTH = 3;

/** A copy of some words, with how many tokens before and after it are those that were around the passage. */
export interface Echo {
  span: Span;
  before: number;
  after: number;
}

export function strengthOf({ before, after }: Echo): number {
  return before + after;
}

function echoOf({ old, fresh }: Revision, passage: Span, span: Span): Echo {
  const count = (oldFrom: number, freshFrom: number, step: number): number => {
    for (let length = 0; length < REACH; length++) {
      const key = old.tokens[oldFrom + length * step]?.key;
      if (key === undefined || key !== fresh.tokens[freshFrom + length * step]?.key) return length;
    }
    return REACH;
  };
  return { span, before: count(passage.start - 1, span.start - 1, -1), after: count(passage.end, span.end, 1) };
}

/**
 * Looks through all of the new version for the copy of a phrase that stands among the passage's old neighbours.
 * A copy that is as much at home where the phrase or the passage's words also stood is not the one.
 */
export function findEcho(revision: Revision, passage: Span, phrase: readonly string[]): Echo | undefined {
  const { tokens } = revision.old;
  const others = copiesOf(keysOf(tokens.slice(passage.start, passage.end)), tokens)
    .concat(copiesOf(phrase, tokens))
    .filter(({ start, end }) => start !== passage.start || end !== passage.end);
  return copiesOf(phrase, revision.fresh.tokens)
    .map((copy) => echoOf(revision, passage, copy))
    .sort((a, b) => strengthOf(b) - strengthOf(a))
    .slice(0, MAX_COPIES)
    .find((echo) => others.every((other) => strengthOf(echoOf(revision, other, echo.span)) < strengthOf(echo)));
}

/** How strongly the new version shows a passage's block closed up without it. 0 if it does not, or the passage filled it. */
export function strengthOfSeam(revision: Revision, passage: Span): number {
  const { old, fresh } = revision;
  let { start, end } = passage;
  while (passage.start - start < RUN_LENGTH && isJoined(old, start)) start--;
  while (end - passage.end < RUN_LENGTH && isJoined(old, end)) end++;
  const lead = keysOf(old.tokens.slice(start, passage.start));
  const tail = keysOf(old.tokens.slice(passage.end, end));
  const seamsIn = (wording: Wording): Span[] =>
    copiesOf([...lead, ...tail], wording.tokens)
      .map((copy) => copy.start + lead.length)
      .filter((at) => isJoined(wording, at) === (lead.length > 0 && tail.length > 0))
      .map((at) => ({ start: at, end: at }));
  const seams = seamsIn(fresh);
  if (seams.length <= seamsIn(old).length) return 0;
  return seams.reduce((most, seam) => Math.max(most, strengthOf(echoOf(revision, passage, seam))), 0);
}

function countRuns(runs: ReadonlySet<string>, length: number, tokens: readonly Token[]): Map<string, number> {
  const openings = new Set([...runs].map((run) => run.split('\0', 1).join()));
  const counts = new Map<string, number>();
  tokens.forEach(({ key }, index) => {
    if (!openings.has(key)) return;
    const run = keysOf(tokens.slice(index, index + length)).join('\0');
    if (runs.has(run)) counts.set(run, (counts.get(run) ?? 0) + 1);
  });
  return counts;
}

/**
 * The share of a passage's runs of words that have become rarer in the text. It is low for one that has only moved.
 * A run that other lines have too counts for less.
 */
export function shareGone({ old, fresh }: Revision, { start, end }: Span): number {
  const from = Math.max(0, start - RUN_LENGTH + 1);
  const blocks = [old.tokens[start]?.block, old.tokens[end - 1]?.block];
  // A word or two are told from their other copies by their neighbours.
  const neighboured = old.tokens.slice(from, end + RUN_LENGTH - 1).filter(({ block }) => blocks.includes(block));
  const keys = keysOf(end - start > RUN_LENGTH ? old.tokens.slice(start, end) : neighboured);
  const length = Math.min(RUN_LENGTH, keys.length);
  const runs = new Set(keys.slice(length - 1).map((_, index) => keys.slice(index, index + length).join('\0')));
  const before = countRuns(runs, length, old.tokens);
  const after = countRuns(runs, length, fresh.tokens);
  const weightOf = (some: [string, number][]): number => some.reduce((sum, [, count]) => sum + 1 / count, 0);
  const gone = [...before].filter(([run, count]) => (after.get(run) ?? 0) < count);
  return weightOf(gone) / weightOf([...before]);
}
