import { indexAt, type Span } from '../../../host/contract/text.js';
import { collapse } from '../../markdown/compare/growth.js';
import { isPausePoint, type Work } from '../../markdown/work.js';

/** How closely texts are read. An agent may mark, punctuate and wrap a suggestion in its own way. */
export const READINGS = ['words', 'marks', 'spaces'] as const;
export type Reading = (typeof READINGS)[number];

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}`;
const LETTER = String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])`;
/** Whole, so that `7` is not found in `7.5`, `safe` in `non-safe`, or `七` in `十七`. */
const WORD = String.raw`${LETTER}+(?:(?:[-_.'’]|(?<=\d)[,:–](?=\d))${LETTER}+)*|[零二两三四五六七八九十百千万]+|[${UNSPACED}]`;
/** Those that change what code or a number means. */
const SIGN = String.raw`[\p{Sc}\p{So}%&+<=>≤≥±×/@^]|!(?=[=\w])|(?<=\w)#|(?<!\S)[-−]{1,2}(?=\w)`;
const TOKENS: Record<Reading, RegExp> = {
  words: new RegExp(`${WORD}|${SIGN}`, 'gu'),
  marks: new RegExp(String.raw`${WORD}|\S`, 'gu'),
  spaces: new RegExp(String.raw`${WORD}|\S|\s+`, 'gu'),
};

const LINE_MARKS = /^[ \t>]*(?:(?:[-*+]|#{1,6})(?:[ \t]+|$)|\d{1,9}[.)][ \t]+)?/;
const OPENS_BLOCK = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])\s|$)/;
const IS_BLOCK = /^[ \t>]*(?:#{1,6}\s|\||```|~~~|$)/;

export interface Token extends Span {
  /** Equal for tokens that read the same. */
  key: string;
  /** Counts paragraphs, headings, list items and table rows. */
  block: number;
}

/** A text as the tokens that a reading sees. */
export interface Wording {
  text: string;
  tokens: Token[];
  /** Each line that has any, as a stretch of `tokens`. */
  lines: (Span & { key: string })[];
}

export function* wordingOf(text: string, reading: Reading): Work<Wording> {
  const wording: Wording = { text, tokens: [], lines: [] };
  const { tokens, lines } = wording;
  let offset = 0;
  let block = 0;
  let wasBlock = false;
  for (const line of text.split('\n')) {
    const isBlock = IS_BLOCK.test(line);
    if (isBlock || wasBlock || OPENS_BLOCK.test(line)) block++;
    wasBlock = isBlock;
    const first = tokens.length;
    const skipped = reading === 'words' ? (LINE_MARKS.exec(line)?.[0].length ?? 0) : 0;
    const read = reading === 'spaces' ? `${line}\n` : line.slice(skipped);
    for (const { 0: token, index } of read.matchAll(TOKENS[reading])) {
      const start = offset + skipped + index;
      const key = reading === 'words' ? token.normalize('NFKC').toLowerCase() : token;
      tokens.push({ key, start, end: start + token.length, block });
      if (isPausePoint(tokens.length)) yield;
    }
    const key = reading === 'spaces' ? line : collapse(read);
    if (tokens.length > first) lines.push({ start: first, end: tokens.length, key });
    offset += line.length + 1;
  }
  return wording;
}

export function keysOf(tokens: readonly Token[]): string[] {
  return tokens.map(({ key }) => key);
}

/** How many tokens begin before an offset. */
export function countBefore({ tokens }: Wording, offset: number): number {
  return indexAt(tokens, offset - 1, ({ start }) => start) + 1;
}

/** Each stretch of tokens that reads as the phrase, overlapping ones too. Knuth-Morris-Pratt, so repetitive text costs no more. */
export function copiesOf(phrase: readonly string[], tokens: readonly Token[]): Span[] {
  if (phrase.length === 0) return [];
  const fallbacks = [0];
  const extend = (matched: number, key: string): number => {
    let length = matched;
    while (length > 0 && phrase[length] !== key) length = fallbacks[length - 1] ?? 0;
    return phrase[length] === key ? length + 1 : 0;
  };
  for (const key of phrase.slice(1)) fallbacks.push(extend(fallbacks.at(-1) ?? 0, key));
  const copies: Span[] = [];
  let matched = 0;
  tokens.forEach(({ key }, index) => {
    matched = extend(matched, key);
    if (matched === phrase.length) copies.push({ start: index + 1 - matched, end: index + 1 });
  });
  return copies;
}

export function holds(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Whether a token is in the same block as the one before it. */
export function isJoined({ tokens }: Wording, index: number): boolean {
  return index > 0 && tokens[index - 1]?.block === tokens[index]?.block;
}
