import type { Span } from '../../host/contract/text.js';

const OPENING_MARKS = /[*_~`[]*$/;
const CLOSING_MARKS = /^(?:[*_~`]|\]\([^\s)]*\))*/;

function isBalanced(markdown: string): boolean {
  const count = (mark: string): number => markdown.split(mark).length - 1;
  return count('[') === count(']') && ['`', '**', '~~'].every((mark) => count(mark) % 2 === 0);
}

/**
 * A passage as a starting point for rewriting it: its Markdown, so that links and code survive the edit,
 * or the rendered text where the passage begins or ends in the middle of a mark.
 */
export function editableText(source: string, { start, end }: Span, rendered: string): string {
  const written = source.slice(start, end);
  const opening = OPENING_MARKS.exec(source.slice(Math.max(0, start - 8), start))?.[0] ?? '';
  const closing = CLOSING_MARKS.exec(source.slice(end, end + 2000))?.[0] ?? '';
  return [written, opening + written, written + closing, opening + written + closing].find(isBalanced) ?? rendered;
}
