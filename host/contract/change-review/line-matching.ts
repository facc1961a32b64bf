import { diffArrays } from 'diff';
import { indexAt } from '../text.js';

/** A computation that yields wherever it may be paused. */
export type Steps<Result> = Generator<void, Result, void>;

/** Some lines of one file: a number for each that equal lines share, and where each stands in the file. */
interface Stretch {
  ids: number[];
  positions: number[];
}

export interface Matching {
  /** For each line before, the line after that it still is, or -1. */
  partners: Int32Array;
  /** Some stretch was too tangled to match, so it counts as replaced whole. */
  isCoarse: boolean;
}

/** The most added and removed lines that one exact search looks for, not counting lines that only one side has. */
const MAX_EDIT_LENGTH = 1000;
/** An exact search may cost lines times edits. No clock is used, so that a host and a page reach the same result. */
const MAX_SEARCH_COST = 20_000_000;
/** A stretch that is too hard is cut where this many lines in a row occur once on each side. */
const LANDMARK_WIDTHS = [1, 4, 16];

function slice({ ids, positions }: Stretch, start: number, end?: number): Stretch {
  return { ids: ids.slice(start, end), positions: positions.slice(start, end) };
}

function sharedWith(stretch: Stretch, other: Stretch): Stretch {
  const known = new Set(other.ids);
  const isShared = stretch.ids.map((id) => known.has(id));
  const keep = (_: number, index: number): boolean => isShared[index] === true;
  return { ids: stretch.ids.filter(keep), positions: stretch.positions.filter(keep) };
}

/** By a hash of each run of `width` lines, where it starts, or -1 if it occurs twice. */
function runsOf({ ids }: Stretch, width: number): Map<number, number> {
  const runs = new Map<number, number>();
  for (let start = 0; start + width <= ids.length; start++) {
    let hash = 0;
    for (let index = start; index < start + width; index++)
      hash = (Math.imul(hash, 0x01000193) + (ids[index] ?? 0)) | 0;
    runs.set(hash, runs.has(hash) ? -1 : start);
  }
  return runs;
}

interface Landmark {
  before: number;
  after: number;
  previous: Landmark | undefined;
}

/** The longest chain of runs that occur once on each side and in the same order, as in a patience diff. */
function* landmarksOf(before: Stretch, after: Stretch, width: number): Steps<Landmark[]> {
  const oldRuns = runsOf(before, width);
  yield;
  const newRuns = runsOf(after, width);
  yield;
  const chainEnds: Landmark[] = [];
  for (const [hash, oldStart] of oldRuns) {
    const newStart = newRuns.get(hash) ?? -1;
    if (oldStart < 0 || newStart < 0 || before.ids[oldStart] !== after.ids[newStart]) continue;
    const length = indexAt(chainEnds, newStart, (landmark) => landmark.after) + 1;
    chainEnds[length] = { before: oldStart, after: newStart, previous: chainEnds[length - 1] };
  }
  const chain: Landmark[] = [];
  for (let landmark = chainEnds.at(-1); landmark; landmark = landmark.previous) chain.push(landmark);
  return chain.reverse();
}

class Matcher implements Matching {
  readonly partners: Int32Array;
  isCoarse = false;

  constructor(lineCount: number) {
    this.partners = new Int32Array(lineCount).fill(-1);
  }

  *match(wholeBefore: Stretch, wholeAfter: Stretch, widths: readonly number[]): Steps<void> {
    const [oldMiddle, newMiddle] = this.#pairEnds(wholeBefore, wholeAfter);
    if (oldMiddle.ids.length === 0 || newMiddle.ids.length === 0) return;
    const before = sharedWith(oldMiddle, newMiddle);
    yield;
    const after = sharedWith(newMiddle, oldMiddle);
    yield;
    if (!this.#pairExactly(before, after)) yield* this.#matchInPieces(before, after, widths);
  }

  *#matchInPieces(before: Stretch, after: Stretch, [width, ...wider]: readonly number[]): Steps<void> {
    if (width === undefined) {
      this.isCoarse = true;
      return;
    }
    yield;
    const landmarks = yield* landmarksOf(before, after, width);
    if (landmarks.length === 0) return yield* this.#matchInPieces(before, after, wider);
    let oldStart = 0;
    let newStart = 0;
    for (const landmark of landmarks) {
      if (landmark.before > oldStart && landmark.after > newStart)
        yield* this.match(slice(before, oldStart, landmark.before), slice(after, newStart, landmark.after), wider);
      this.#pair(before, landmark.before, after, landmark.after);
      oldStart = landmark.before + 1;
      newStart = landmark.after + 1;
    }
    yield* this.match(slice(before, oldStart), slice(after, newStart), wider);
  }

  /** Pairs the lines that both begin and end with, and returns what lies between. */
  #pairEnds(before: Stretch, after: Stretch): [Stretch, Stretch] {
    let start = 0;
    let oldEnd = before.ids.length;
    let newEnd = after.ids.length;
    for (; start < oldEnd && start < newEnd && before.ids[start] === after.ids[start]; start++)
      this.#pair(before, start, after, start);
    for (; start < oldEnd && start < newEnd && before.ids[oldEnd - 1] === after.ids[newEnd - 1]; oldEnd--, newEnd--)
      this.#pair(before, oldEnd - 1, after, newEnd - 1);
    return [slice(before, start, oldEnd), slice(after, start, newEnd)];
  }

  #pairExactly(before: Stretch, after: Stretch): boolean {
    const affordable = Math.floor(MAX_SEARCH_COST / (before.ids.length + after.ids.length));
    const changes = diffArrays(before.ids, after.ids, { maxEditLength: Math.min(MAX_EDIT_LENGTH, affordable) });
    let oldIndex = 0;
    let newIndex = 0;
    for (const { added, removed, count } of changes ?? []) {
      if (!added && !removed)
        for (let step = 0; step < count; step++) this.#pair(before, oldIndex + step, after, newIndex + step);
      if (!added) oldIndex += count;
      if (!removed) newIndex += count;
    }
    return changes !== undefined;
  }

  #pair(before: Stretch, oldIndex: number, after: Stretch, newIndex: number): void {
    this.partners[before.positions[oldIndex] as number] = after.positions[newIndex] as number;
  }
}

/** Finds the lines that stayed, in time that grows in step with the files. Equal lines have equal numbers. */
export function* matchLines(before: number[], after: number[]): Steps<Matching> {
  const whole = (ids: number[]): Stretch => ({ ids, positions: ids.map((_, index) => index) });
  const matcher = new Matcher(before.length);
  yield* matcher.match(whole(before), whole(after), LANDMARK_WIDTHS);
  return matcher;
}
