import type { LineRange } from '../../../../host/contract/change-review/index.js';
import type { Anchor, DocumentRef } from '../../../../host/contract/feedback/comments.js';
import type { Span } from '../../../../host/contract/text.js';
import { createAnchor, type SourceText } from '../../../markdown/compare/anchor.js';

export function rangeOf({ lines: [first, last] }: Pick<Anchor, 'lines'>): LineRange {
  return { start: first - 1, end: last };
}

/** Whether an anchor leaves out its lines because they are a private file's. */
export function isUnquoted({ quote, start, end }: Anchor): boolean {
  return quote === '' && end > start;
}

export function unquoted(anchor: Anchor): Anchor {
  return { ...anchor, quote: '', exact: '', prefix: '', suffix: '' };
}

function spanOf({ lines }: SourceText, { start, end }: LineRange): Span {
  return { start: lines[start]?.start ?? 0, end: lines[end - 1]?.end ?? 0 };
}

export function textOfLines(text: SourceText, range: LineRange): string {
  const { start, end } = spanOf(text, range);
  return text.text.slice(start, end);
}

/** Whole lines, of which the first and the last may be empty. */
export function lineAnchor(text: SourceText, range: LineRange, document: DocumentRef): Anchor {
  return { ...createAnchor(text, spanOf(text, range)), lines: [range.start + 1, range.end], document };
}
