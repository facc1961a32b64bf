import type { Extension as TreeExtension } from 'mdast-util-from-markdown';
import type { Extension } from 'micromark-util-types';

/**
 * One rule of the dialect, made for one text. A rule looks ahead in that text, which is far cheaper than feeding
 * the parser a character at a time. A text without a rule's marks gets no such rule, and pays nothing for it.
 */
export interface Rule {
  syntax?: Extension;
  tree?: TreeExtension;
}

/** A sticky pattern's match at an offset. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

export function lineEndAfter(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

/** Whether one of micromark's codes is a line ending. */
export function isLineEnding(code: number | null): boolean {
  return code !== null && code < -2;
}

/** Chinese, Japanese and Korean letters, for a character class. Ranges compile much faster than Unicode properties. */
export const CJK = '\\u3040-\\u30ff\\u3400-\\u9fff\\uac00-\\ud7af';

/** The code spans of one line: each run of backticks with the next run of its length. */
export function codeSpansIn(line: string): { start: number; end: number }[] {
  const runs = [...line.matchAll(/`+/g)];
  const nextOfLength = new Map<number, number>();
  const closers: (number | undefined)[] = [];
  for (let index = runs.length - 1; index >= 0; index--) {
    const length = runs[index]?.[0].length ?? 0;
    closers[index] = nextOfLength.get(length);
    nextOfLength.set(length, index);
  }
  const spans = [];
  let position = 0;
  for (const [index, { index: start }] of runs.entries()) {
    const closer = runs[closers[index] ?? -1];
    if (!closer || start < position) continue;
    position = closer.index + closer[0].length;
    spans.push({ start, end: position });
  }
  return spans;
}
