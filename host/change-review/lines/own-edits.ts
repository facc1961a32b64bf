import type { HunkRange } from '../../contract/change-review/index.js';
import { compareLines, countLines } from '../../contract/change-review/lines.js';

function rangesBetween(before: string[], after: string[]): HunkRange[] {
  return compareLines(before.join(''), after.join('')).ranges;
}

function sizeOf(ranges: HunkRange[]): number {
  const { added, removed } = countLines(ranges);
  return added + removed;
}

/** How a text differs from the shared one that `side` of the ranges counts in. */
interface Difference {
  /** By index, whether the text lacks that shared line. */
  lacks: Uint8Array;
  /** The text's own lines, by the index of the shared line that they stand above. */
  own: Map<number, string[]>;
}

function differenceOf(text: string[], ranges: HunkRange[], side: keyof HunkRange, sharedLength: number): Difference {
  const difference: Difference = { lacks: new Uint8Array(sharedLength), own: new Map() };
  for (const range of ranges) {
    const shared = range[side];
    const { start, end } = range[side === 'before' ? 'after' : 'before'];
    difference.lacks.fill(1, shared.start, shared.end);
    difference.own.set(shared.start, text.slice(start, end));
  }
  return difference;
}

/** The lines of both in order, and once where they agree: the person may have put back what the agent removed. */
function union(removed: string[], typed: string[]): string[] {
  if (removed.length === 0 || typed.length === 0) return [...removed, ...typed];
  const parts: string[][] = [];
  let taken = 0;
  for (const { before, after } of rangesBetween(removed, typed)) {
    parts.push(removed.slice(taken, before.end), typed.slice(after.start, after.end));
    taken = before.end;
  }
  return [...parts.flat(), ...removed.slice(taken)];
}

/**
 * The agent turned `base` into `left`, and someone else turned that into `found`. Gives `base` with their edits in it,
 * so that it differs from `found` only by what remains of the agent's. There are no conflicts: a line of the agent's
 * that they rewrote is theirs.
 */
export function withOwnEdits(base: string[], left: string[], found: string[]): string[] {
  const agentRanges = rangesBetween(base, left);
  const ownRanges = rangesBetween(left, found);
  const known = new Set(base);
  const onlyTookBack =
    ownRanges.every(({ after }) => found.slice(after.start, after.end).every((line) => known.has(line))) &&
    sizeOf(rangesBetween(base, found)) + sizeOf(ownRanges) === sizeOf(agentRanges);
  if (onlyTookBack) return base;

  const beforeAgent = differenceOf(base, agentRanges, 'after', left.length);
  const afterPerson = differenceOf(found, ownRanges, 'before', left.length);
  const parts: string[][] = [];
  let removed: string[][] = [];
  let typed: string[][] = [];
  for (let index = 0; index <= left.length; index++) {
    removed.push(beforeAgent.own.get(index) ?? []);
    typed.push(afterPerson.own.get(index) ?? []);
    if (beforeAgent.lacks[index] || afterPerson.lacks[index]) continue;
    parts.push(union(removed.flat(), typed.flat()), left.slice(index, index + 1));
    removed = [];
    typed = [];
  }
  return parts.flat();
}
