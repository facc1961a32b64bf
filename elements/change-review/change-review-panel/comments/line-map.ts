import type { LineRange } from '../../../../host/contract/change-review/index.js';
import { compareLinesInSteps } from '../../../../host/contract/change-review/lines.js';
import { readerFor } from '../../../feedback/applied.js';
import { align, type Item } from '../../../markdown/compare/align.js';
import type { Work } from '../../../markdown/work.js';

/** What became of some lines. If they were removed, `lines` is the empty place where they stood. */
export interface Followed {
  status: 'unchanged' | 'changed' | 'removed';
  lines: LineRange;
}

const NONE = -1;
/** How many lines on each side have to agree for a suggestion to be known by its surroundings. */
const CONTEXT_LINES = 3;
/** Lines with this many characters, standing once in each version, are the same lines wherever they went. */
const DISTINCTIVE_LENGTH = 8;
/** Bounds the search for copies of a long passage among lines that all look alike. */
const MAX_COMPARISONS = 2_000_000;

const isWordy = (line: string): boolean => /[\p{L}\p{N}]/u.test(line);
const isBlank = (line: string): boolean => line.trim() === '';
const toItem = (line: string): Item => ({ key: line.trim(), text: line, kind: 'line' });
const sizeOf = ({ start, end }: LineRange): number => end - start;
const rangeAt = (start: number, size: number): LineRange => ({ start, end: start + size });
const slice = (lines: readonly string[], { start, end }: LineRange): string[] => lines.slice(start, end);

function holds(outer: LineRange, inner: LineRange): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

function standsAt(lines: readonly string[], part: readonly string[], start: number): boolean {
  return start >= 0 && part.every((line, index) => lines[start + index] === line);
}

/** Where each copy of `part` begins. */
function copiesOf(lines: readonly string[], part: readonly string[]): number[] {
  const copies: number[] = [];
  let tries = MAX_COMPARISONS / part.length;
  for (let at = lines.indexOf(part[0] ?? ''); at >= 0 && tries > 0; at = lines.indexOf(part[0] ?? '', at + 1)) {
    if (standsAt(lines, part, at)) copies.push(at);
    tries--;
  }
  return copies;
}

/** Follows whole lines from one version of a file to another. Lines added beside a passage are never part of it. */
export class LineMap {
  static *between(before: readonly string[], after: readonly string[]): Work<LineMap> {
    const { ranges } = yield* compareLinesInSteps(before, after, (line) => line.trim());
    const twins = new Int32Array(before.length).fill(NONE);
    const end = { before: rangeAt(before.length, 0), after: rangeAt(after.length, 0) };
    let row = 0;
    for (const hunk of [...ranges, end]) {
      for (; row < hunk.before.start; row++) twins[row] = row + hunk.after.start - hunk.before.start;
      const edited = yield* align(slice(before, hunk.before).map(toItem), slice(after, hunk.after).map(toItem));
      for (const [old, fresh] of edited) twins[hunk.before.start + old] = hunk.after.start + fresh;
      row = hunk.before.end;
    }
    return new LineMap(before, after, twins);
  }

  private constructor(
    readonly before: readonly string[],
    readonly after: readonly string[],
    /** For each old line, the new line that it is or was edited into. */
    private readonly twins: Int32Array,
  ) {}

  /** `wanted` are the lines that were suggested in place of these, or none for a deletion. */
  follow(range: LineRange, wanted?: readonly string[]): Followed {
    const moved = this.#moved(range);
    const asWanted = wanted && (this.#asWanted(range, wanted) ?? this.#asWantedAmongEdits(range, wanted));
    // Lines that still stand somewhere else were neither replaced nor deleted.
    if (asWanted && (!moved || holds(asWanted.lines, moved.lines))) return asWanted;
    return this.#intact(range) ?? moved ?? this.#edited(range) ?? this.#rewritten(range);
  }

  /** All that now stands between the nearest unchanged lines above and below. The range may be empty. */
  placeOf(range: LineRange): LineRange {
    return this.#gapAround(range, (row) => this.#isSame(row)).after;
  }

  #twinOf(row: number): number {
    return this.twins[row] ?? NONE;
  }

  #isSame(row: number): boolean {
    return this.after[this.#twinOf(row)] === this.before[row];
  }

  #gapAround(range: LineRange, isBorder: (row: number) => boolean): { before: LineRange; after: LineRange } {
    let { start, end } = range;
    while (start > 0 && !isBorder(start - 1)) start--;
    while (end < this.before.length && !isBorder(end)) end++;
    const after = {
      start: this.#twinOf(start - 1) + 1,
      end: end < this.before.length ? this.#twinOf(end) : this.after.length,
    };
    return { before: { start, end }, after };
  }

  /** Goes by the surroundings, since a diff may cut a run of like lines elsewhere than the person did. */
  #asWanted(range: LineRange, wanted: readonly string[]): Followed | undefined {
    const above = this.before.slice(Math.max(0, range.start - CONTEXT_LINES), range.start);
    const below = this.before.slice(range.end, range.end + CONTEXT_LINES);
    const fits = (lines: readonly string[], start: number): boolean =>
      standsAt(this.after, [...above, ...lines, ...below], start - above.length) &&
      (above.length > 0 || start === 0) &&
      (below.length > 0 || start + lines.length === this.after.length);
    const starts = [0, CONTEXT_LINES, Infinity].flatMap((reach) => {
      const around = { start: Math.max(0, range.start - reach), end: Math.min(this.before.length, range.end + reach) };
      const { before, after } = this.#gapAround(around, (row) => this.#isSame(row));
      return [after.start + range.start - before.start, after.end - (before.end - range.end) - wanted.length];
    });
    const start = starts.find((at) => fits(wanted, at) && !fits(slice(this.before, range), at));
    if (start === undefined) return undefined;
    return { status: wanted.length > 0 ? 'changed' : 'removed', lines: rangeAt(start, wanted.length) };
  }

  /** The suggested lines, if they are new where the passage stood and it does not stand beside them still. */
  #asWantedAmongEdits(range: LineRange, wanted: readonly string[]): Followed | undefined {
    if (wanted.length === 0) return undefined;
    const passage = slice(this.before, range);
    const read = readerFor(passage.join('\n'), wanted.join('\n'));
    const gap = this.#gapAround(range, (row) => this.#isSame(row) && isWordy(this.before[row] ?? ''));
    const old = slice(this.before, gap.before).map(read);
    const fresh = slice(this.after, gap.after).map(read);
    const suggested = wanted.map(read);
    const copies = copiesOf(fresh, suggested);
    if (copies[0] === undefined || copies.length <= copiesOf(old, suggested).length) return undefined;
    const passagesIn = (lines: string[]): number => copiesOf(lines, passage.map(read)).length;
    if (passagesIn(fresh) - passagesIn(suggested) >= passagesIn(old)) return undefined;
    return { status: 'changed', lines: rangeAt(gap.after.start + copies[0], wanted.length) };
  }

  /** Like lines at the edge of a passage may have been matched with their copies next to it. */
  #intact(range: LineRange): Followed | undefined {
    const passage = slice(this.before, range);
    const shifts = new Set<number>();
    for (let row = range.start; row < range.end; row++) if (this.#isSame(row)) shifts.add(this.#twinOf(row) - row);
    const shift = [...shifts].find((by) => standsAt(this.after, passage, range.start + by));
    return shift === undefined
      ? undefined
      : { status: 'unchanged', lines: rangeAt(range.start + shift, passage.length) };
  }

  #moved(range: LineRange): Followed | undefined {
    const passage = slice(this.before, range);
    const trim = (lines: readonly string[]): string[] => lines.map((line) => line.trim());
    if (trim(passage).join('').length < DISTINCTIVE_LENGTH) return undefined;
    const [start, other] = copiesOf(trim(this.after), trim(passage));
    if (start === undefined || other !== undefined || copiesOf(trim(this.before), trim(passage)).length > 1)
      return undefined;
    const status = standsAt(this.after, passage, start) ? 'unchanged' : 'changed';
    return { status, lines: rangeAt(start, passage.length) };
  }

  /** A stray bracket or empty line that still matches does not make a passage survive. */
  #edited(range: LineRange): Followed | undefined {
    const survivors = [...this.twins.subarray(range.start, range.end)].filter((twin) => twin !== NONE);
    const hasWords = slice(this.before, range).some(isWordy);
    if (!survivors.some((twin) => !hasWords || isWordy(this.after[twin] ?? ''))) return undefined;
    return { status: 'changed', lines: { start: survivors[0] ?? 0, end: (survivors.at(-1) ?? 0) + 1 } };
  }

  /** Nothing resembles the lines. They were changed if other lines took their very place. */
  #rewritten(range: LineRange): Followed {
    const gap = this.#gapAround(range, (row) => this.#twinOf(row) !== NONE);
    const isTaken = (line: string): boolean => isWordy(line) || (sizeOf(range) === 1 && !isBlank(line));
    const hasSuccessor = slice(this.after, gap.after).some(isTaken);
    if (hasSuccessor && sizeOf(gap.before) === sizeOf(gap.after))
      return { status: 'changed', lines: rangeAt(gap.after.start + range.start - gap.before.start, sizeOf(range)) };
    if (hasSuccessor && (sizeOf(gap.before) === sizeOf(range) || sizeOf(gap.before) < sizeOf(gap.after)))
      return { status: 'changed', lines: gap.after };
    return { status: 'removed', lines: rangeAt(gap.after.start, 0) };
  }
}
