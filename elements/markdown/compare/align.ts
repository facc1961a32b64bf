import { indexAt } from '../../../host/contract/text.js';
import { isPausePoint, mapWork, type Work } from '../work.js';
import { similarity, wordBag, type WordBag } from './similarity.js';

/** A line, block or list item to be matched with its next version. */
export interface Item {
  /** Equal for items that did not change. */
  key: string;
  text: string;
  /** Only items of one kind can be versions of each other. */
  kind: string;
}

/** Indexes of an old item and the new item it became. Pairs come in order and never cross. */
export type Pair = [before: number, after: number];

interface Gap {
  before: [start: number, end: number];
  after: [start: number, end: number];
}

/** How alike two items must be to count as one item, edited. */
export const SIMILARITY_FLOOR = 0.5;
/** The floor for a lone item that stands exactly where another stood. */
const IN_PLACE_FLOOR = 0.25;
/** The most items a side that are compared each with each. */
const TABLE_SIDE = 64;
const MAX_DEPTH = 8;
/** Taken off a score for each place further down, to break ties. Far less than any real difference. */
const LATENESS = 1e-7;

function* positionsByKey(items: readonly Item[], [start, end]: Gap['before']): Work<Map<string, number[]>> {
  const positions = new Map<string, number[]>();
  for (let index = start; index < end; index++) {
    const { key } = items[index] as Item;
    const list = positions.get(key);
    if (list) list.push(index);
    else positions.set(key, [index]);
    if (isPausePoint(index)) yield;
  }
  return positions;
}

/** The longest subset of pairs, given in order of `before`, that is also in order of `after`. */
function longestIncreasing(pairs: readonly Pair[]): Pair[] {
  interface Link {
    pair: Pair;
    previous: Link | undefined;
  }
  const tails: Link[] = [];
  for (const pair of pairs) {
    const index = indexAt(tails, pair[1], (link) => link.pair[1]);
    tails[index + 1] = { pair, previous: tails[index] };
  }
  const chain: Pair[] = [];
  for (let link = tails.at(-1); link; link = link.previous) chain.push(link.pair);
  return chain.reverse();
}

/**
 * Patience alignment. A general diff is quadratic in the number of edits and matches repeated lines across
 * sections; this pins the items that occur once on each side, and compares closely only between them.
 */
class Aligner {
  readonly pairs: Pair[] = [];

  constructor(
    private readonly before: readonly Item[],
    private readonly after: readonly Item[],
  ) {}

  *align(gap: Gap, depth: number): Work {
    const rows = gap.before[1] - gap.before[0];
    const columns = gap.after[1] - gap.after[0];
    if (rows === 0 || columns === 0) return;
    if (rows === 1 && columns === 1) {
      yield* this.#compareAll(gap, IN_PLACE_FLOOR);
      return;
    }
    const isSmall = rows * columns <= TABLE_SIDE ** 2;
    const pins = depth < MAX_DEPTH ? yield* this.#pins(gap, isSmall) : [];
    if (pins.length === 0) {
      if (isSmall) yield* this.#compareAll(gap, SIMILARITY_FLOOR);
      else yield* this.#compareInWindows(gap);
      return;
    }
    let row = gap.before[0];
    let column = gap.after[0];
    for (const pin of pins) {
      yield* this.align({ before: [row, pin[0]], after: [column, pin[1]] }, depth + 1);
      this.pairs.push(pin);
      row = pin[0] + 1;
      column = pin[1] + 1;
    }
    yield* this.align({ before: [row, gap.before[1]], after: [column, gap.after[1]] }, depth + 1);
  }

  /** Items that occur once on each side. A large gap also takes those that occur equally often. */
  *#pins(gap: Gap, isSmall: boolean): Work<Pair[]> {
    const afterPositions = yield* positionsByKey(this.after, gap.after);
    const pairs: Pair[] = [];
    for (const [key, rows] of yield* positionsByKey(this.before, gap.before)) {
      const columns = afterPositions.get(key);
      if (columns?.length !== rows.length || (isSmall && rows.length > 1)) continue;
      rows.forEach((row, index) => pairs.push([row, columns[index] as number]));
    }
    return longestIncreasing(pairs.sort((a, b) => a[0] - b[0]));
  }

  /** Walks a large gap with nothing to pin, a table at a time. */
  *#compareInWindows({ before: [row, rowEnd], after: [column, columnEnd] }: Gap): Work {
    while (row < rowEnd && column < columnEnd) {
      if (this.before[row]?.key === this.after[column]?.key) {
        this.pairs.push([row++, column++]);
        continue;
      }
      const count = this.pairs.length;
      const window: Gap = {
        before: [row, Math.min(rowEnd, row + TABLE_SIDE / 2)],
        after: [column, Math.min(columnEnd, column + TABLE_SIDE / 2)],
      };
      yield* this.#compareAll(window, SIMILARITY_FLOOR);
      const last = this.pairs.length > count ? this.pairs.at(-1) : undefined;
      row = last ? last[0] + 1 : window.before[1];
      column = last ? last[1] + 1 : window.after[1];
    }
  }

  /** The pairing with the highest total similarity. Ties go to the earliest match, as sections end alike. */
  *#compareAll(gap: Gap, floor: number): Work {
    const rows = this.before.slice(...gap.before);
    const columns = this.after.slice(...gap.after);
    const columnBags: WordBag[] = [];
    for (const column of columns) {
      columnBags.push(wordBag(column.text));
      yield;
    }
    const scores: number[][] = [];
    for (const row of rows) {
      const bag = wordBag(row.text);
      scores.push(
        columns.map((column, index) => {
          if (row.key === column.key) return 1.01;
          const score = row.kind === column.kind ? similarity(bag, columnBags[index] ?? bag) : 0;
          return score >= floor ? score : 0;
        }),
      );
      yield;
    }
    const width = columns.length + 1;
    const best = new Float64Array((rows.length + 1) * width);
    const bestAt = (row: number, column: number): number => best[row * width + column] ?? 0;
    const paired = (row: number, column: number): number => {
      const score = scores[row]?.[column];
      return score ? score - (row + column) * LATENESS + bestAt(row + 1, column + 1) : -1;
    };
    for (let row = rows.length - 1; row >= 0; row--) {
      for (let column = columns.length - 1; column >= 0; column--) {
        best[row * width + column] = Math.max(paired(row, column), bestAt(row + 1, column), bestAt(row, column + 1));
      }
    }
    for (let row = 0, column = 0; row < rows.length && column < columns.length;) {
      if (paired(row, column) >= bestAt(row, column) - 1e-9)
        this.pairs.push([gap.before[0] + row++, gap.after[0] + column++]);
      else if (bestAt(row + 1, column) >= bestAt(row, column + 1)) row++;
      else column++;
    }
  }
}

/** Pairs each old item with its unchanged or edited new version. Items left out were removed or added. */
export function* align(before: readonly Item[], after: readonly Item[]): Work<Pair[]> {
  const aligner = new Aligner(before, after);
  yield* aligner.align({ before: [0, before.length], after: [0, after.length] }, 0);
  return aligner.pairs;
}

export type Step<Value> =
  { before: Value; after: Value } | { before: Value; after?: undefined } | { before?: undefined; after: Value };

/** Both sequences in reading order: removals, then additions, then each pair. */
export function* alignedSteps<Value>(
  before: readonly Value[],
  after: readonly Value[],
  toItem: (value: Value) => Item,
): Work<Step<Value>[]> {
  const steps: Step<Value>[] = [];
  let row = 0;
  let column = 0;
  const end: Pair = [before.length, after.length];
  const pairs = yield* align(yield* mapWork(before, toItem), yield* mapWork(after, toItem));
  for (const pair of [...pairs, end]) {
    while (row < pair[0]) steps.push({ before: before[row++] as Value });
    while (column < pair[1]) steps.push({ after: after[column++] as Value });
    if (pair !== end) steps.push({ before: before[row++] as Value, after: after[column++] as Value });
  }
  return steps;
}

/** Where some items were each rewritten past recognition, puts every old one next to the one in its place. */
export function inTurns<Value>(steps: readonly Step<Value>[], kindOf: (value: Value) => string): Step<Value>[] {
  const ordered = [...steps];
  const isUnpaired = (step?: Step<Value>): boolean => !!step && (step.before === undefined || step.after === undefined);
  for (let start = 0, end = 0; start < steps.length; start = ++end) {
    while (isUnpaired(steps[end])) end++;
    const run = steps.slice(start, end);
    const removed = run.filter((step) => step.after === undefined);
    const kinds = run.map((step) => kindOf((step.after ?? step.before) as Value));
    const isInPlace = removed.every((_, index) => kinds[index] === kinds[removed.length + index]);
    if (removed.length * 2 !== run.length || !isInPlace) continue;
    removed.forEach((step, index) => {
      ordered[start + index * 2] = step;
      ordered[start + index * 2 + 1] = run[removed.length + index] as Step<Value>;
    });
  }
  return ordered;
}
