import { wholeCharacterCut, type Span } from '../text.js';
import { fold, foldCharacters, IDLE_SPACE, tidy } from './fold.js';
import type { Query, Term } from './query.js';

export interface SnippetPart {
  text: string;
  isMatch: boolean;
}

const BEFORE_MATCH = 50;
const SNIPPET_LENGTH = 180;

/** The pieces by which folded text holds a term, or undefined if it does not. */
function wayThrough({ pieces, end }: Term, folded: string): string[] | undefined {
  const ways = new Map<number, string[]>([[0, []]]);
  for (const { from, to, text } of pieces) {
    const way = ways.get(from);
    if (way && !ways.has(to) && folded.includes(text)) ways.set(to, [...way, text]);
    if (ways.has(end)) break;
  }
  return ways.get(end)?.filter(Boolean);
}

/** Whether plain text holds every term. Each line is a paragraph, and no phrase runs from one into the next. */
export function matches(query: Query, text: string): boolean {
  const folded = fold(text.split('\n').map(tidy).join('\n'));
  return query.every((term) => wayThrough(term, folded));
}

/** Gives a place in the folded text as one in the text that still has its idle spaces. Ask for them in order. */
function withIdleSpaces(spaced: string): (place: number) => number {
  const spaces = spaced.matchAll(IDLE_SPACE);
  let next = spaces.next();
  let skipped = 0;
  return (place) => {
    for (; !next.done && next.value.index <= place + skipped; next = spaces.next()) skipped++;
    return place + skipped;
  };
}

/** Where the stretch begins that shows the most of the words, and else the first. */
function bestPlace(words: string[], folded: string): number {
  const places = words.map((word) => folded.indexOf(word)).filter((place) => place >= 0);
  const shownFrom = (place: number): number => {
    const stretch = folded.slice(place, place + SNIPPET_LENGTH - BEFORE_MATCH);
    return words.filter((word) => stretch.includes(word)).length;
  };
  const ranked = places.map((place) => ({ place, shown: shownFrom(place) }));
  return ranked.sort((a, b) => b.shown - a.shown || a.place - b.place)[0]?.place ?? 0;
}

/** The marked stretches around the best match, in order, and where that match begins. */
function marksIn(query: Query, text: string): { first: number; marks: Span[] } {
  const spaced = foldCharacters(text);
  const folded = spaced.replace(IDLE_SPACE, '');
  const words = query.flatMap((term) => wayThrough(term, folded) ?? []);
  const first = bestPlace(words, folded);
  const start = Math.max(0, first - BEFORE_MATCH);
  const nearby = folded.slice(start, first + SNIPPET_LENGTH + Math.max(0, ...words.map(({ length }) => length)));
  const isMarked = new Uint8Array(nearby.length + 1);
  for (const word of words) {
    for (let at = nearby.indexOf(word); at >= 0; at = nearby.indexOf(word, at + 1))
      isMarked.fill(1, at, at + word.length);
  }
  const spacedPlaceOf = withIdleSpaces(spaced);
  const marks: Span[] = [];
  for (let at = isMarked.indexOf(1); at >= 0; at = isMarked.indexOf(1, at)) {
    const end = isMarked.indexOf(0, at);
    marks.push({ start: spacedPlaceOf(start + at), end: spacedPlaceOf(start + end - 1) + 1 });
    at = end;
  }
  return { first: withIdleSpaces(spaced)(first), marks };
}

/** Where a snippet begins: not in the middle of a word, unless that word holds the match. */
function startBefore(match: number, text: string): number {
  const start = wholeCharacterCut(text, Math.max(0, match - BEFORE_MATCH));
  const cutWord = start > 0 ? /^[!-~]+\s/.exec(text.slice(start - 1, match)) : null;
  return cutWord ? start - 1 + cutWord[0].length : start;
}

/** As {@link snippetOf}, for text whose lines are tidy already. */
export function snippetOfTidy(query: Query, text: string): SnippetPart[] {
  const { first, marks } = marksIn(query, text);
  const start = startBefore(first, text);
  const end = wholeCharacterCut(text, Math.min(text.length, start + SNIPPET_LENGTH));
  const parts: SnippetPart[] = [];
  let at = start;
  const addUpTo = (place: number, isMatch: boolean): void => {
    const until = Math.min(Math.max(place, at), end);
    parts.push({ text: text.slice(at, until).replaceAll('\n', ' '), isMatch });
    at = until;
  };
  for (const mark of marks) {
    addUpTo(mark.start, false);
    addUpTo(mark.end, true);
  }
  addUpTo(end, false);
  const ellipsis = (isCut: boolean): SnippetPart => ({ text: isCut ? '…' : '', isMatch: false });
  return [ellipsis(start > 0), ...parts, ellipsis(end < text.length)].filter((part) => part.text !== '');
}

/** Some 180 characters of plain text around its best match, with the matches marked. */
export function snippetOf(query: Query, text: string): SnippetPart[] {
  return snippetOfTidy(query, text.split('\n').map(tidy).filter(Boolean).join('\n'));
}
