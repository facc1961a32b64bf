import type { HunkRange } from '../../../host/contract/change-review/index.js';
import type { Span } from '../../../host/contract/text.js';
import { wordEdits } from '../../markdown/compare/word-diff.js';
import { MAX_WORD_COMPARISON } from './limits.js';
import { withoutEnding, type BySide, type Side, type TextComparison } from './text-comparison.js';

/** Up to so many pairs of lines are tried, where a change removes more lines than it adds or fewer. */
const MAX_PAIRS_TRIED = 900;
/** Lines that share less than this of the shorter one are not versions of each other. */
const MIN_SHARED = 0.3;
const LIKENESS_LENGTH = 200;
const STRIDE = 4096;

/** How many characters two texts begin with, and then end with, in common. */
function commonEnds(a: string, b: string): { head: number; tail: number } {
  const shortest = Math.min(a.length, b.length);
  let head = 0;
  while (head + STRIDE <= shortest && a.slice(head, head + STRIDE) === b.slice(head, head + STRIDE)) head += STRIDE;
  while (head < shortest && a[head] === b[head]) head++;
  let tail = 0;
  const lastStride = (text: string): string => text.slice(text.length - tail - STRIDE, text.length - tail);
  while (head + tail + STRIDE <= shortest && lastStride(a) === lastStride(b)) tail += STRIDE;
  while (head + tail < shortest && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return { head, tail };
}

function likeness(oldLine: string, newLine: string): number {
  const a = oldLine.slice(0, LIKENESS_LENGTH).trim();
  const b = newLine.slice(0, LIKENESS_LENGTH).trim();
  const { head, tail } = commonEnds(a, b);
  return (head + tail) / Math.max(a.length, b.length, 1);
}

/** For each of the fewer lines, in order, the likeliest of the more that leaves one for each of the rest. */
function choosePartners(fewer: readonly string[], more: readonly string[]): number[] {
  let first = 0;
  return fewer.map((line, index) => {
    const scores = more.slice(first, more.length - fewer.length + index + 1).map((other) => likeness(line, other));
    const partner = first + scores.indexOf(Math.max(...scores));
    first = partner + 1;
    return partner;
  });
}

function changedSpans(before: string, after: string): BySide<Span[]> {
  const isLong = Math.max(before.length, after.length) > MAX_WORD_COMPARISON;
  const { head, tail } = isLong ? commonEnds(before, after) : { head: 0, tail: 0 };
  const oldMiddle = before.slice(head, before.length - tail);
  const newMiddle = after.slice(head, after.length - tail);
  const isTooLong = Math.max(oldMiddle.length, newMiddle.length) > MAX_WORD_COMPARISON;
  const edits = isTooLong
    ? [{ before: { start: 0, end: oldMiddle.length }, after: { start: 0, end: newMiddle.length } }]
    : wordEdits(oldMiddle, newMiddle, true);
  const spansOf = (side: Side): Span[] =>
    edits.map(({ [side]: { start, end } }) => ({ start: start + head, end: end + head }));
  const spans = { before: spansOf('before'), after: spansOf('after') };

  const shared = spans.after.reduce((rest, { start, end }) => rest - (end - start), after.length);
  const sharedIndent = Math.min(before.search(/\S|$/), after.search(/\S|$/));
  const isRewritten = shared - sharedIndent < MIN_SHARED * (Math.min(before.length, after.length) - sharedIndent);
  // A long line is shown around its first span, so it keeps them however little it shares.
  return isRewritten && !isLong ? { before: [], after: [] } : spans;
}

/** Finds what changed within lines. Each is compared only once it is asked for. */
export class ChangedWords {
  readonly #partners = new Map<HunkRange, number[]>();
  /** By the index of the earlier line. */
  readonly #spans = new Map<number, BySide<Span[]>>();

  constructor(private readonly lines: TextComparison['lines']) {}

  /** In order. A span is empty where only the other side has words. */
  in(range: HunkRange, side: Side, index: number): Span[] {
    const other = side === 'before' ? 'after' : 'before';
    const partner = range[other].start + this.#partnerOffset(range, side, index - range[side].start);
    if (partner < range[other].start || partner >= range[other].end) return [];
    const [oldIndex, newIndex] = side === 'before' ? [index, partner] : [partner, index];
    const spans =
      this.#spans.get(oldIndex) ??
      changedSpans(withoutEnding(this.lines.before[oldIndex] ?? ''), withoutEnding(this.lines.after[newIndex] ?? ''));
    this.#spans.set(oldIndex, spans);
    return spans[side];
  }

  #partnerOffset(range: HunkRange, side: Side, offset: number): number {
    const removed = range.before.end - range.before.start;
    const added = range.after.end - range.after.start;
    if (removed === added || removed * added > MAX_PAIRS_TRIED || removed * added === 0) return offset;
    const [fewer, more] = removed < added ? (['before', 'after'] as const) : (['after', 'before'] as const);
    const linesOf = (one: Side): string[] => this.lines[one].slice(range[one].start, range[one].end);
    const partners = this.#partners.get(range) ?? choosePartners(linesOf(fewer), linesOf(more));
    this.#partners.set(range, partners);
    return side === fewer ? (partners[offset] ?? -1) : partners.indexOf(offset);
  }
}
