import type { ChangeLocation, LineRange } from '../../contract/change-review/index.js';
import { compareLines, splitLines } from '../../contract/change-review/lines.js';
import { indexAt } from '../../contract/text.js';

export interface QuoteMatch extends Omit<ChangeLocation, 'path'> {
  /** Which of the readings it is. Lower is more exact. */
  rank: number;
}

/** Fewer characters than these would be found almost anywhere. */
const MIN_QUOTE_LENGTH = 4;
const MIN_PIECE_LENGTH = 8;
const ELISION = /…|\.{3}|•+/;

const withoutSpace = (text: string): string => text.replace(/\s+/g, '');
const withoutEscapes = (text: string): string => text.replace(/\\[nrt]/g, '\n').replace(/\\(["\\])/g, '$1');
const withoutDiffSigns = (text: string): string => text.replace(/^[+-]/gm, '');

/** What a quote may have been in a file, without whitespace and most exact first. */
export function readingsOf(quote: string): string[] {
  const wholes = [quote, withoutEscapes(quote), withoutDiffSigns(quote)];
  const pieces = wholes.flatMap((whole) => whole.split(ELISION)).map(withoutSpace);
  return [
    ...new Set([
      ...wholes.map(withoutSpace).filter(({ length }) => length >= MIN_QUOTE_LENGTH),
      ...pieces
        .filter(({ length }) => length >= MIN_PIECE_LENGTH)
        .sort((a, b) => b.length - a.length)
        .slice(0, wholes.length),
    ]),
  ];
}

/** A file's text without whitespace, which still knows its lines. */
class DenseText {
  readonly text: string;
  /** Where each line starts, and last where the text ends. */
  readonly #starts = [0];

  constructor(source: string) {
    const lines = splitLines(source).map(withoutSpace);
    for (const line of lines) this.#starts.push((this.#starts.at(-1) ?? 0) + line.length);
    this.text = lines.join('');
  }

  /** The lines of the first occurrence that touches one of the ranges. */
  find(reading: string, ranges: readonly LineRange[]): Pick<ChangeLocation, 'line' | 'lastLine'> | undefined {
    let found = -1;
    for (const range of ranges) {
      const [start = 0, end = 0] = [this.#starts[range.start], this.#starts[range.end]];
      const earliest = Math.max(0, start - reading.length + 1);
      if (found < earliest) found = this.text.indexOf(reading, earliest);
      if (found < 0) return undefined;
      if (start < end && found < end)
        return { line: this.#lineAt(found), lastLine: this.#lineAt(found + reading.length - 1) };
    }
    return undefined;
  }

  #lineAt(offset: number): number {
    return indexAt(this.#starts, offset, (start) => start) + 1;
  }
}

/** The most exact reading that an added line holds, or else a removed one. It may run on into unchanged lines. */
export function findInChange(before: string, after: string, readings: readonly string[]): QuoteMatch | undefined {
  const texts = { before: new DenseText(before), after: new DenseText(after) };
  if (!readings.some((reading) => texts.before.text.includes(reading) || texts.after.text.includes(reading)))
    return undefined;
  const { ranges } = compareLines(before, after);
  for (const [rank, reading] of readings.entries()) {
    for (const side of ['after', 'before'] as const) {
      const changed = ranges.map((range) => range[side]);
      const lines = texts[side].find(reading, changed);
      if (lines) return { rank, side, ...lines };
    }
  }
  return undefined;
}
