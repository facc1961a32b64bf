import type { HunkRange } from '../../../host/contract/change-review/index.js';
import { indexAt } from '../../../host/contract/text.js';
import type { Hunk } from './hunks.js';
import type { BySide, Side } from './text-comparison.js';

/** On each side, the index of the row's line or, where it has none, of the next line. */
type Position = BySide<number>;

export interface LineRow extends Position {
  kind: 'line';
  sides: readonly Side[];
  /** Absent for context. */
  range?: HunkRange;
}

/** Stands for folded lines, heads a hunk, or both. */
export interface BarRow extends Position {
  kind: 'bar';
  folded: number;
  hunk?: Hunk | undefined;
}

export type Row = LineRow | BarRow;

export interface RowOptions {
  lineCounts: BySide<number>;
  isSplit: boolean;
  /** A hunk gets a bar even where nothing above it is folded. */
  headsEveryHunk: boolean;
  /** Whether to show an unchanged line that is in no hunk. */
  isUnfolded: (before: number, after: number) => boolean;
}

const BOTH = ['before', 'after'] as const;
const BEFORE = ['before'] as const;
const AFTER = ['after'] as const;

class RowWriter {
  readonly rows: Row[] = [];
  #before = 0;
  #after = 0;

  constructor(private readonly options: RowOptions) {}

  /** The unchanged lines up to one of the later text. */
  context(end: number, isInHunk: boolean): void {
    for (; this.#after < end; this.#before++, this.#after++) {
      const isShown = isInHunk || this.options.isUnfolded(this.#before, this.#after);
      if (isShown) this.rows.push({ kind: 'line', before: this.#before, after: this.#after, sides: BOTH });
      else this.#bar().folded++;
    }
  }

  hunk(hunk: Hunk): void {
    this.context(hunk.after.start, false);
    if (this.options.headsEveryHunk || this.rows.at(-1)?.kind === 'bar') this.#bar().hunk = hunk;
    for (const range of hunk.ranges) {
      this.context(range.after.start, true);
      this.#change(range);
    }
    this.context(hunk.after.end, true);
  }

  #change(range: HunkRange): void {
    for (;;) {
      const removes = this.#before < range.before.end;
      const adds = this.#after < range.after.end && (this.options.isSplit || !removes);
      if (!removes && !adds) return;
      const sides = removes && adds ? BOTH : removes ? BEFORE : AFTER;
      this.rows.push({ kind: 'line', before: this.#before, after: this.#after, sides, range });
      if (removes) this.#before++;
      if (adds) this.#after++;
    }
  }

  /** The bar that the rows end in, which is added if need be. */
  #bar(): BarRow {
    const last = this.rows.at(-1);
    if (last?.kind === 'bar') return last;
    const bar: BarRow = { kind: 'bar', before: this.#before, after: this.#after, folded: 0 };
    this.rows.push(bar);
    return bar;
  }
}

export function rowsOf(hunks: readonly Hunk[], options: RowOptions): Row[] {
  const writer = new RowWriter(options);
  for (const hunk of hunks) writer.hunk(hunk);
  writer.context(options.lineCounts.after, false);
  return writer.rows;
}

/** The index of the row that shows a line, or of the bar that it is folded into. */
export function rowIndexOf(rows: readonly Row[], side: Side, lineIndex: number): number {
  return indexAt(rows, lineIndex, (row) => row[side]);
}

export function hasLine(row: Row | undefined, side: Side): row is LineRow {
  return row?.kind === 'line' && row.sides.includes(side);
}
