import type { Paragraph } from 'mdast';
import type { Span } from '../../../host/contract/text.js';
import { collapse } from '../../markdown/compare/growth.js';
import { isAside } from './cues.js';
import { labelOf, referencesIn } from './labels.js';

/** The end of a line or of a sentence. A number's full stop is none. */
const BREAK = /\n|(?<=\D[.!?;]) (?=\S)|(?<=[。！？；])(?=\S)/g;
const TURNS_TO =
  /^(?:as (?:for|to)|regarding|about|on (?=["“'‘]|your|lines? )|re:? |lines? \d|L\d|针对|关于|至于|对于|第 ?\d+ ?行|["“「][^"”」]+["”」] ?[:：—–])/i;
/** How much of a sentence can say whom it is for. */
const OPENING_LENGTH = 80;
const REFERENCE_REACH = 24;

export interface Piece extends Span {
  words: string;
}

const wordsIn = (markdown: string): string => collapse(markdown.replace(/[*`]/g, ''));

function turnsToAnother(markdown: string, isLine: boolean): boolean {
  const words = wordsIn(markdown);
  if (
    labelOf(words).length > 0 ||
    TURNS_TO.test(words) ||
    isAside(words) ||
    (isLine && /^\*\*[^*]+(?:[:：]\*\*|\*\* ?[:：—–])/.test(markdown))
  )
    return true;
  return referencesIn(words.slice(0, REFERENCE_REACH)).length > 0;
}

/** A paragraph, cut before each line or sentence that `isCut`. By default, those that open as the answer to another comment would. */
export function piecesOf(source: string, { children, position }: Paragraph, isCut = turnsToAnother): Piece[] {
  const { offset: start = 0 } = position?.start ?? {};
  const { offset: end = 0 } = position?.end ?? {};
  const isInsideMarks = (offset: number): boolean =>
    children.some(
      ({ type, position: at }) => type !== 'text' && (at?.start.offset ?? 0) < offset && offset < (at?.end.offset ?? 0),
    );
  const cuts = [...source.slice(start, end).matchAll(BREAK)].flatMap(({ 0: gap, index }) => {
    const cut = start + index + gap.length;
    const opening = source.slice(cut, Math.min(end, cut + OPENING_LENGTH));
    return isCut(opening, gap === '\n') && !isInsideMarks(cut) ? cut : [];
  });
  return [start, ...cuts].map((from, index) => {
    const to = cuts[index] ?? end;
    return { start: from, end: to, words: wordsIn(source.slice(from, to)) };
  });
}
