import type { Span } from '../../../host/contract/text.js';

/** Source that probably holds whole blocks, and so reads the same when it is parsed alone. */
export interface Piece extends Span {
  text: string;
  isHeading: boolean;
}

/** What opens a block that may hold blank lines: a fence, a formula or a section that folds. */
const OPENING = /^ {0,3}(?:(`{3,}(?=[^`]*$)|~{3,})|(\$\$|\\\[)\s*$|<details\b)/;
const HEADING = /^#{1,6}(?:\s|$)/;
const ITEM = /^(?:[-+*]|\d{1,9}[.)])(?:\s|$)/;

/** What ends the block that a line opens, if it opens one. */
function closerOf(line: string): RegExp | undefined {
  const [opening, fence, formula] = OPENING.exec(line) ?? [];
  if (fence) return new RegExp(`^ {0,3}${fence}+\\s*$`);
  if (formula) return /\$\$|\\\]/;
  return opening && !line.includes('</details>') ? /<\/details>/ : undefined;
}

/** Cuts source between its top-level blocks by their look alone, hundreds of times faster than the parser could. */
export function piecesOf(source: string): Piece[] {
  const starts = [{ start: 0, isHeading: HEADING.test(source) }];
  let closer: RegExp | undefined;
  let isAfterBreak = false;
  let isInList = false;
  let start = 0;
  for (const line of source.split('\n')) {
    if (closer) {
      if (closer.test(line)) closer = undefined;
    } else if (line.trim() === '') {
      isAfterBreak = true;
    } else {
      const isHeading = HEADING.test(line);
      const isItem = ITEM.test(line);
      const isCut = isHeading || (isAfterBreak && /^\S/.test(line) && !(isItem && isInList));
      if (isCut && start > 0) starts.push({ start, isHeading });
      if (isCut || isItem) isInList = isItem;
      isAfterBreak = isHeading;
      closer = closerOf(line);
    }
    start += line.length + 1;
  }
  return starts.map((piece, index) => {
    const end = starts[index + 1]?.start ?? source.length;
    return { ...piece, end, text: source.slice(piece.start, end).trimEnd() };
  });
}
