import type { Run } from '../blocks.js';

/** `width` characters of the text from offset `at`, which are shown as `length` others. */
export interface StandIn {
  at: number;
  width: number;
  length: number;
}

/** Turns runs that count in the text as it was parsed into runs that count in the text as it is shown. */
export function withStandIns(runs: readonly Run[], standIns: readonly StandIn[]): Run[] {
  const result: Run[] = [];
  let next = 0;
  let shift = 0;
  for (const run of runs) {
    const isLiteral = run.length === run.end - run.start;
    const end = run.at + run.length;
    const add = (from: number, to: number, length: number): void => {
      const source = isLiteral ? { start: run.start + from - run.at, end: run.start + to - run.at } : run;
      if (length > 0) result.push({ at: from + shift, length, start: source.start, end: source.end });
    };
    let position = run.at;
    for (let standIn = standIns[next]; standIn && standIn.at < end; standIn = standIns[++next]) {
      if (standIn.at >= position) {
        add(position, standIn.at, standIn.at - position);
        position = standIn.at + standIn.width;
        add(standIn.at, position, standIn.length);
      }
      shift += standIn.length - standIn.width;
    }
    add(position, end, end - position);
  }
  return result;
}
