import type { HunkRange, LineRange } from '../../../host/contract/change-review/index.js';
import { ChangedWords } from '../compare/changed-words.js';
import { hunksOf, type Hunk } from '../compare/hunks.js';
import { CONTEXT_LINES } from '../compare/limits.js';
import { hasLine, rowIndexOf, rowsOf, type BarRow, type LineRow, type Row } from '../compare/rows.js';
import { SIDES, withoutEnding, type BySide, type Side, type TextComparison } from '../compare/text-comparison.js';
import type { LinePick } from './types.js';

export interface LayoutOptions {
  isSplit: boolean;
  headsEveryHunk: boolean;
  /** Lines that are never folded. */
  kept: readonly LinePick[];
}

/** The rows of one comparison, as far as the person has unfolded them. */
export class Layout {
  readonly words: ChangedWords;
  rows: Row[] = [];
  /** The indexes of the rows that are bars. */
  bars: number[] = [];
  isSplit = false;
  readonly #hunks: Hunk[];
  readonly #unfolded: HunkRange[];
  #signature = '';

  /** What was unfolded in `earlier` stays so, if that compared the same texts. */
  constructor(
    readonly comparison: TextComparison,
    earlier?: Layout,
  ) {
    this.words = new ChangedWords(comparison.lines);
    this.#hunks = hunksOf(comparison);
    this.#unfolded = earlier ? earlier.#unfolded : [];
  }

  /** Call before each render. `rows` is another array only if something that it depends on has changed. */
  update({ isSplit, headsEveryHunk, kept }: LayoutOptions): void {
    const places = kept.map(({ side, first, last }) => [side, first, last]);
    const signature = JSON.stringify([isSplit, headsEveryHunk, places, this.#unfolded.length]);
    if (signature === this.#signature) return;
    this.#signature = signature;
    this.isSplit = isSplit;
    const shown = this.#shownLines(kept);
    const isUnfolded = (before: number, after: number): boolean =>
      shown.before[before] === 1 || shown.after[after] === 1;
    const lineCounts = { before: shown.before.length, after: shown.after.length };
    const rows = rowsOf(this.#hunks, { lineCounts, isSplit, headsEveryHunk, isUnfolded });
    // A file with no changes to show is not worth a bar.
    this.rows = rows.some((row) => row.kind === 'line') ? rows : [];
    this.bars = [];
    for (const [index, row] of this.rows.entries()) if (row.kind === 'bar') this.bars.push(index);
  }

  hasLine(side: Side, line: number): boolean {
    return SIDES.includes(side) && Number.isInteger(line) && line >= 1 && line <= this.comparison.lines[side].length;
  }

  /** The index of the row that shows a line, counted from 1, or -1. */
  indexOf(side: Side, line: number): number {
    const index = this.hasLine(side, line) ? rowIndexOf(this.rows, side, line - 1) : -1;
    return hasLine(this.rows[index], side) ? index : -1;
  }

  rowOf(side: Side, line: number): LineRow | undefined {
    return this.rows[this.indexOf(side, line)] as LineRow | undefined;
  }

  textOf({ side, first, last }: LinePick): string {
    return withoutEnding(this.comparison.lines[side].slice(first - 1, last).join(''));
  }

  /** The changes of each hunk that has one of these lines. */
  rangesAt({ side, first, last }: LinePick): HunkRange[] {
    const touched = this.#hunks.filter((hunk) => hunk[side].start < last && hunk[side].end >= first);
    return structuredClone(touched.flatMap((hunk) => hunk.ranges));
  }

  /** Shows some of a bar's folded lines, counted from its first. */
  unfold({ before, after }: BarRow, { start, end }: LineRange): void {
    this.#unfolded.push({
      before: { start: before + start, end: before + end },
      after: { start: after + start, end: after + end },
    });
  }

  unfoldAround(side: Side, line: number): void {
    if (this.indexOf(side, line) >= 0) return;
    const nothing = { start: 0, end: 0 };
    const lines = { start: Math.max(0, line - 1 - CONTEXT_LINES), end: line + CONTEXT_LINES };
    this.#unfolded.push({ before: nothing, after: nothing, [side]: lines });
  }

  #shownLines(kept: readonly LinePick[]): BySide<Uint8Array> {
    const { lines } = this.comparison;
    const shown = { before: new Uint8Array(lines.before.length), after: new Uint8Array(lines.after.length) };
    for (const range of [...this.#hunks, ...this.#unfolded])
      for (const side of SIDES) shown[side].fill(1, range[side].start, range[side].end);
    // Lines that are in sight get no more context, or the page would shift under a new comment.
    const isFolded = ({ side, first, last }: LinePick): boolean => shown[side].subarray(first - 1, last).includes(0);
    for (const { side, first, last } of kept.filter((pick) => this.hasLine(pick.side, pick.first) && isFolded(pick)))
      shown[side].fill(1, Math.max(0, first - 1 - CONTEXT_LINES), last + CONTEXT_LINES);
    return shown;
  }
}
