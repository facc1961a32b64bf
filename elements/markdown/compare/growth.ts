import type { Span } from '../../../host/contract/text.js';
import { splitWords } from '../../../host/contract/words.js';

/** The text on either side of a passage. Each side holds whole lines, or is cut far from the passage. */
export interface Surroundings {
  lead: string;
  tail: string;
}

/** How many characters a passage took in on each side. */
interface Gain {
  left: number;
  right: number;
}

/** How much is read on each side, which bounds the work for one passage. */
const REACH = 4000;
const WORD_REACH = 100;

const WORDY = /[\p{L}\p{N}]/u;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;
const NUMERAL = '[\\p{N}〇零一二两兩三四五六七八九十百千万萬亿億半]';
const LETTER = `(?:(?!${UNSPACED.source})[\\p{L}\\p{N}\\p{M}])`;
/** What reads as one value or name: `-1,000.5%`, `2–5`, `non-blocking`, `/var/tmp`, `users_old`, `二十五`. */
const COMPOUND = new RegExp(
  `(?:[-+−±~≈<>≤≥$€£¥!./]+(?=${LETTER}))?` +
    `(?:${LETTER}|${NUMERAL})(?:${LETTER}|(?<=${NUMERAL})[,点–~～]?${NUMERAL}|[-.:/_@+'’]+(?=${LETTER}))*[%‰+]*`,
  'gu',
);

/** Spaces, punctuation and inline marks between two words of one paragraph. */
const WORD_GAP = String.raw`(?:(?!\n\n)[^\p{L}\p{N}]){0,6}`;

const LINE_MARKS = String.raw`[ \t>|]*(?:(?:[-*+]|\d{1,9}[.)]|#{1,6}|\[[ xX]\]|\[\^[^\]\s]+\]:)[ \t][ \t>]*)*`;
const OPENING = String.raw`[*_~\x60[!]*`;
const CLOSING = String.raw`(?:[*_~\x60.!?:;。！？：；]|\]\([^)\n]*\)|\]\[[^\]\n]*\])*`;
const LINE_START = new RegExp(`^${LINE_MARKS}`);
const OPENS_LINE = new RegExp(`^${LINE_MARKS}${OPENING}$`);
const CLOSES_LINE = new RegExp(String.raw`^${CLOSING}[ \t|\\]*$`);
const OPENS_CELL = new RegExp(String.raw`\|[ \t]*${OPENING}$`);
const CLOSES_CELL = new RegExp(String.raw`^${CLOSING}[ \t]*\|`);
/** A line that no paragraph runs into or out of: a blank, a heading, a fence, a rule or a table row. */
const BORDER = /^[ \t>]*(?:$|#{1,6}\s|```|~~~|\||[-=*_]{3,}\s*$)/;
const ITEM = /^[ \t>]*(?:(?:[-*+]|\d{1,9}[.)])\s|\[[^\]]+\]:)/;

export function collapse(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

export function surroundingsOf(text: string, { start, end }: Span): Surroundings {
  return { lead: text.slice(Math.max(0, start - REACH), start), tail: text.slice(end, end + REACH) };
}

/** The parts on each side of the word that a cut falls in. Both are empty if it falls between words. */
function wordAcross(before: string, after: string): [left: string, right: string] {
  const cut = Math.min(before.length, WORD_REACH);
  const text = before.slice(before.length - cut) + after.slice(0, WORD_REACH);
  const words = Array.from(text.matchAll(COMPOUND), ({ 0: word, index }) => ({ word, index }));
  let index = 0;
  for (const word of splitWords(text)) {
    if (UNSPACED.test(word)) words.push({ word, index });
    index += word.length;
  }
  const found = words.find((item) => item.index < cut && cut < item.index + item.word.length);
  return found ? [text.slice(found.index, cut), text.slice(cut, found.index + found.word.length)] : ['', ''];
}

/** A word at an edge now goes on past it, as 5 does in 15. */
function wordGain(passage: string, old: Surroundings, fresh: Surroundings): Gain {
  const [left] = wordAcross(fresh.lead, passage + fresh.tail);
  const [, right] = wordAcross(fresh.lead + passage, fresh.tail);
  const [oldLeft] = wordAcross(old.lead, passage + old.tail);
  const [, oldRight] = wordAcross(old.lead + passage, old.tail);
  // A dictionary may cut the same characters differently once their neighbours change.
  const isNewLeft = left !== oldLeft && !old.lead.endsWith(left);
  const isNewRight = right !== oldRight && !old.tail.startsWith(right);
  return { left: isNewLeft ? left.length : 0, right: isNewRight ? right.length : 0 };
}

/** Without spaces, one character put against a word is its prefix or suffix, as 不 is in 不安全. */
function affixGain(passage: string, old: Surroundings, fresh: Surroundings): Gain {
  const isAffix = (edge: string, added: string): boolean => UNSPACED.test(added) && WORDY.test(edge);
  const oldLead = old.lead.slice(-2);
  const oldTail = old.tail.slice(0, 2);
  const isAddedLeft = !fresh.lead.endsWith(oldLead || '\n') && fresh.lead.slice(0, -1).endsWith(oldLead);
  const isAddedRight = !fresh.tail.startsWith(oldTail || '\n') && fresh.tail.slice(1).startsWith(oldTail);
  return {
    left: isAddedLeft && isAffix(passage.charAt(0), fresh.lead.slice(-1)) ? 1 : 0,
    right: isAddedRight && isAffix(passage.slice(-1), fresh.tail.charAt(0)) ? 1 : 0,
  };
}

/** The rest of a passage's first and last line. */
function restOfLines({ lead, tail }: Surroundings): Surroundings {
  return { lead: lead.slice(lead.lastIndexOf('\n') + 1), tail: tail.split('\n', 1).join('') };
}

function restOfCell(around: Surroundings): Surroundings {
  const { lead, tail } = restOfLines(around);
  return { lead: lead.slice(lead.lastIndexOf('|') + 1), tail: tail.split('|', 1).join('') };
}

/** The rest of the paragraphs or list items that a passage begins and ends in. */
function restOfParagraphs(passage: string, { lead, tail }: Surroundings): Surroundings {
  const above = lead.split('\n');
  const below = tail.split('\n');
  const lines = (lead + passage + tail).split('\n');
  const continues = (index: number): boolean => {
    const previous = lines[index - 1] ?? '';
    const line = lines[index] ?? '';
    return !BORDER.test(previous) && !BORDER.test(line) && !ITEM.test(line);
  };
  let first = above.length - 1;
  while (continues(first)) first--;
  const last = lines.length - below.length;
  let count = 1;
  while (continues(last + count)) count++;
  return { lead: above.slice(first).join('\n'), tail: below.slice(0, count).join('\n') };
}

/** What is new in the paragraph, line or table cell that the passage used to fill. */
function blockGain(oldPassage: string, passage: string, old: Surroundings, fresh: Surroundings): Gain {
  const fills = ({ lead, tail }: Surroundings): boolean => OPENS_LINE.test(lead) && CLOSES_LINE.test(tail);
  const line = restOfLines(old);
  let rest: Surroundings = { lead: '', tail: '' };
  if (fills(restOfParagraphs(oldPassage, old))) rest = restOfParagraphs(passage, fresh);
  else if (fills(line)) rest = restOfLines(fresh);
  else if (OPENS_CELL.test(line.lead) && CLOSES_CELL.test(line.tail)) rest = restOfCell(fresh);

  const left = rest.lead.replace(LINE_START, '');
  const right = rest.tail.slice(0, rest.tail.search(/(?<![\s|])[\s|]*$/));
  // Words that only came over from the next line, as when a paragraph is wrapped anew, are no gain.
  const isNewLeft = !OPENS_LINE.test(left) && !collapse(old.lead).endsWith(collapse(left));
  const isNewRight = !CLOSES_LINE.test(right) && !collapse(old.tail).startsWith(collapse(right));
  return { left: isNewLeft ? left.length : 0, right: isNewRight ? right.length : 0 };
}

/** The words that a suggested replacement puts around the passage, where they have appeared. */
function suggestedGain(passage: string, replacement: string, old: Surroundings, fresh: Surroundings): Gain {
  const suggested = collapse(replacement);
  const kept = collapse(passage);
  const gain = { left: 0, right: 0 };
  if (kept === '') return gain;
  for (let at = suggested.indexOf(kept); at >= 0 && at < REACH; at = suggested.indexOf(kept, at + kept.length + 1)) {
    const head = suggested.slice(0, at);
    const rest = suggested.slice(at + kept.length, at + kept.length + REACH);
    gain.left ||= newMatchLength(new RegExp(`${loosePattern(head)}$`), old.lead, fresh.lead);
    gain.right ||= newMatchLength(new RegExp(`^${loosePattern(rest)}`), old.tail, fresh.tail);
    if (WORDY.test(head))
      gain.left ||= newMatchLength(new RegExp(`${wordsPattern(head)}${WORD_GAP}$`, 'iu'), old.lead, fresh.lead);
    if (WORDY.test(rest))
      gain.right ||= newMatchLength(new RegExp(`^${WORD_GAP}${wordsPattern(rest)}`, 'iu'), old.tail, fresh.tail);
  }
  return gain;
}

function newMatchLength(pattern: RegExp, old: string, fresh: string): number {
  return pattern.test(old) ? 0 : (pattern.exec(fresh)?.[0].length ?? 0);
}

/** A pattern for the words of a text, since an agent that takes a suggestion may mark or punctuate it in its own way. */
function wordsPattern(text: string): string {
  const words = text.match(/[\p{L}\p{N}]+/gu) ?? [];
  return `(?<!${LETTER})${words.join(WORD_GAP)}(?!${LETTER})`;
}

/** A pattern for a text, wherever its lines are broken. */
export function loosePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
}

function widen({ start, end }: Span, gains: readonly Gain[]): Span {
  return {
    start: start - Math.max(...gains.map(({ left }) => left)),
    end: end + Math.max(...gains.map(({ right }) => right)),
  };
}

/**
 * A passage with the text that has grown onto its edges. `words` takes in what changes its own words, or was
 * suggested in their place; `whole` also what the paragraph, line or cell that it filled has gained.
 */
export function grow(
  old: Surroundings & { passage: string },
  text: string,
  span: Span,
  replacement = '',
): { words: Span; whole: Span } {
  const passage = text.slice(span.start, span.end);
  const fresh = surroundingsOf(text, span);
  const gains = [
    wordGain(passage, old, fresh),
    affixGain(passage, old, fresh),
    suggestedGain(passage, replacement, old, fresh),
  ];
  return { words: widen(span, gains), whole: widen(span, [...gains, blockGain(old.passage, passage, old, fresh)]) };
}
