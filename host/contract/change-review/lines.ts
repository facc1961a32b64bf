import { fingerprint } from '../text.js';
import type { HunkRange, LineCounts } from './index.js';
import { matchLines, type Steps } from './line-matching.js';

export interface LineComparison {
  /** In order, with at least one unchanged line between two. */
  ranges: HunkRange[];
  /** Some stretch was too tangled to match line by line, and is one replacement. The ranges are still exact. */
  isCoarse: boolean;
}

const LINES_PER_PAUSE = 4096;
/** V8 hashes a longer string by its length alone, which would make a map of such lines quadratic. */
const MAX_HASHED_LENGTH = 16_000;
/** How far an insertion is moved to where it reads best. */
const MAX_SLIDE = 100;

/** Lines end after each `\n`, and keep it. Joined, they are the text again. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

/** A byte order mark belongs to the file, and not to its first line. */
export function withoutMark(text: string): string {
  return text.startsWith('\uFEFF') ? text.slice(1) : text;
}

/** Gives equal lines equal numbers. */
class LineIds {
  readonly #short = new Map<string, number>();
  readonly #long = new Map<string, Map<string, number>>();
  #count = 0;

  *of(lines: readonly string[], keyOf?: (line: string) => string): Steps<number[]> {
    const ids: number[] = [];
    for (const line of lines) {
      const key = keyOf?.(line) ?? line;
      const known = this.#mapFor(key);
      const id = known.get(key) ?? this.#count++;
      known.set(key, id);
      ids.push(id);
      if (ids.length % LINES_PER_PAUSE === 0 || line.length > MAX_HASHED_LENGTH) yield;
    }
    return ids;
  }

  #mapFor(line: string): Map<string, number> {
    if (line.length <= MAX_HASHED_LENGTH) return this.#short;
    const key = fingerprint(line);
    const known = this.#long.get(key) ?? new Map<string, number>();
    this.#long.set(key, known);
    return known;
  }
}

function rangesBetween(partners: Int32Array, newLength: number): HunkRange[] {
  const ranges: HunkRange[] = [];
  let oldStart = 0;
  let newStart = 0;
  for (let oldEnd = 0; oldEnd <= partners.length; oldEnd++) {
    const newEnd = partners[oldEnd] ?? newLength;
    if (newEnd < 0) continue;
    if (oldEnd > oldStart || newEnd > newStart)
      ranges.push({ before: { start: oldStart, end: oldEnd }, after: { start: newStart, end: newEnd } });
    oldStart = oldEnd + 1;
    newStart = newEnd + 1;
  }
  return ranges;
}

/** How badly a change that begins or ends just above this line reads. Best is at the margin, under an empty line. */
function cutPenalty(lines: readonly string[], index: number): number {
  const line = lines[index];
  if (line === undefined) return 0;
  const indent = line.slice(0, 80).search(/\S/);
  const isUnderEmptyLine = /^\s*$/.test(lines[index - 1]?.slice(0, 80) ?? '');
  return (indent < 0 ? 40 : indent) + (isUnderEmptyLine ? 0 : 10);
}

/** An added function may as well begin with the `}` of the one above it. This moves it to where a person would cut. */
function slide(ranges: HunkRange[], side: keyof HunkRange, lines: readonly string[], ids: readonly number[]): void {
  for (const [index, range] of ranges.entries()) {
    const other = range[side === 'before' ? 'after' : 'before'];
    if (other.end > other.start) continue;
    const { start, end } = range[side];
    const lowest = Math.max(-MAX_SLIDE, (ranges[index - 1]?.[side].end ?? -1) + 1 - start);
    const highest = Math.min(MAX_SLIDE, (ranges[index + 1]?.[side].start ?? ids.length + 1) - 1 - end);
    const penalty = (shift: number): number => cutPenalty(lines, start + shift) + cutPenalty(lines, end + shift);
    let shift = 0;
    while (shift > lowest && ids[start + shift - 1] === ids[end + shift - 1]) shift--;
    let best = shift;
    while (shift < highest && ids[start + shift] === ids[end + shift]) {
      shift++;
      if (penalty(shift) <= penalty(best)) best = shift;
    }
    for (const moved of [range.before, range.after]) {
      moved.start += best;
      moved.end += best;
    }
  }
}

/** {@link compareLines} in steps, for texts that are already split. Lines with the same `keyOf` count as unchanged. */
export function* compareLinesInSteps(
  before: readonly string[],
  after: readonly string[],
  keyOf?: (line: string) => string,
): Steps<LineComparison> {
  const ids = new LineIds();
  const oldIds = yield* ids.of(before, keyOf);
  const newIds = yield* ids.of(after, keyOf);
  const { partners, isCoarse } = yield* matchLines(oldIds, newIds);
  yield;
  const ranges = rangesBetween(partners, after.length);
  slide(ranges, 'before', before, oldIds);
  slide(ranges, 'after', after, newIds);
  return { ranges, isCoarse };
}

/** The lines that changed. The result depends on the texts alone, and the time grows in step with their length. */
export function compareLines(before: string, after: string): LineComparison {
  const steps = compareLinesInSteps(splitLines(withoutMark(before)), splitLines(withoutMark(after)));
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export function countLines(ranges: readonly HunkRange[]): LineCounts {
  const total = (side: keyof HunkRange): number =>
    ranges.reduce((sum, { [side]: { start, end } }) => sum + end - start, 0);
  return { added: total('after'), removed: total('before') };
}
