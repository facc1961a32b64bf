import type { HunkRange, LineCounts } from '../../../host/contract/change-review/index.js';
import {
  compareLinesInSteps,
  countLines,
  splitLines,
  withoutMark,
} from '../../../host/contract/change-review/lines.js';
import type { Work } from '../../markdown/work.js';
import { MAX_LINES, MAX_TEXT_LENGTH } from './limits.js';

export type Side = keyof HunkRange;
export type BySide<Value> = Record<Side, Value>;
export type LineEndings = 'LF' | 'CRLF' | 'mixed' | 'none';

export const SIDES = ['before', 'after'] as const;

export interface ComparisonOptions {
  hidesWhitespace: boolean;
  /** Where a whole file went from one line ending to the other, every line counts as changed. */
  showsConversion: boolean;
}

export interface TextComparison {
  /** Each with its line ending. */
  lines: BySide<string[]>;
  /** The changes to show. */
  ranges: HunkRange[];
  isCoarse: boolean;
  /** Of all changes, hidden ones too. */
  counts: LineCounts;
  hidden: 'whitespace' | 'endings' | undefined;
  endings: BySide<LineEndings>;
  /** The texts differ, and in nothing but their line endings. */
  isEndingsOnly: boolean;
}

export function isTooLong(text: string): boolean {
  if (text.length > MAX_TEXT_LENGTH) return true;
  let end = 0;
  for (let count = 0; count < MAX_LINES && end < text.length; count++) end = text.indexOf('\n', end) + 1 || text.length;
  return end < text.length;
}

export function withoutEnding(line: string): string {
  if (!line.endsWith('\n')) return line;
  return line.slice(0, line.endsWith('\r\n') ? -2 : -1);
}

function endingsOf(lines: readonly string[]): LineEndings {
  const hasCrlf = lines.some((line) => line.endsWith('\r\n'));
  const hasLf = lines.some((line) => line.endsWith('\n') && !line.endsWith('\r\n'));
  if (hasCrlf) return hasLf ? 'mixed' : 'CRLF';
  return hasLf ? 'LF' : 'none';
}

export function isConversion({ before, after }: BySide<LineEndings>): boolean {
  return (before === 'LF' && after === 'CRLF') || (before === 'CRLF' && after === 'LF');
}

/** Neither key drops the `\n`. If a last line matched without it, a revert could run two lines together. */
const KEYS = {
  endings: (line: string): string => (line.endsWith('\r\n') ? `${line.slice(0, -2)}\n` : line),
  // Only the spaces of ASCII, as in git: any other can change what code means.
  whitespace: (line: string): string => line.replace(/[ \t\r\f\v]+/g, ''),
};

function isSameButForEndings({ before, after }: BySide<string[]>): boolean {
  const isSame = (line: string, index: number): boolean => KEYS.endings(line) === KEYS.endings(after[index] ?? '');
  return before.length === after.length && before.every(isSame);
}

export function* compareTexts(texts: BySide<string>, options: ComparisonOptions): Work<TextComparison> {
  const lines = { before: splitLines(withoutMark(texts.before)), after: splitLines(withoutMark(texts.after)) };
  yield;
  const endings = { before: endingsOf(lines.before), after: endingsOf(lines.after) };
  yield;
  const exact = yield* compareLinesInSteps(lines.before, lines.after);
  const isEndingsOnly = exact.ranges.length > 0 && isSameButForEndings(lines);
  const hidesEndings = isConversion(endings) && !options.showsConversion;
  const hidden = options.hidesWhitespace ? 'whitespace' : hidesEndings ? 'endings' : undefined;
  const shown = hidden ? yield* compareLinesInSteps(lines.before, lines.after, KEYS[hidden]) : exact;
  return { ...shown, lines, counts: countLines(exact.ranges), hidden, endings, isEndingsOnly };
}
