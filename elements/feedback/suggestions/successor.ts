import type { Span } from '../../../host/contract/text.js';
import type { Revision } from './revision.js';
import { isJoined, keysOf, type Token, type Wording } from './wording.js';

/** Any words in the place of so few are a rewording, as 7 is of 30. */
export const SHORT_PASSAGE = 4;
/** The least share of common words, or of common pairs of words, in a rewording or a remnant. */
const SHARED_WORDS = 0.4;
const SHARED_PAIRS = 0.4;

function stemsOf(tokens: readonly Token[]): string[] {
  return keysOf(tokens).map((key) => key.replace(/(?<=\p{L}{3})(?:s|ed|ing)$/u, ''));
}

function pairsOf(keys: readonly string[]): string[] {
  return keys.slice(1).map((key, index) => `${keys[index] ?? ''} ${key}`);
}

function resembler(passage: readonly string[]): (words: readonly string[]) => boolean {
  const known = new Set(passage);
  const knownPairs = new Set(pairsOf(passage));
  return (words) => {
    const distinct = [...new Set(words)];
    const shared = distinct.filter((word) => known.has(word)).length;
    const sharedPairs = pairsOf(words).filter((pair) => knownPairs.has(pair)).length;
    const isRemnant = sharedPairs > 0 && sharedPairs >= SHARED_PAIRS * (words.length - 1);
    return isRemnant || (2 * shared) / (distinct.length + known.size) >= SHARED_WORDS;
  };
}

function isInHeading({ text }: Wording, token: Token | undefined): boolean {
  return token !== undefined && text[text.lastIndexOf('\n', token.start) + 1] === '#';
}

function byBlock(tokens: readonly Token[]): Token[][] {
  const blocks: Token[][] = [];
  for (const token of tokens) {
    const last = blocks.at(-1);
    if (last?.[0]?.block === token.block) last.push(token);
    else blocks.push([token]);
  }
  return blocks;
}

/** Whether the words in a passage's place are a rewording or a remnant of it, and not just new. Spans count tokens. */
export function hasSuccessor({ old, fresh }: Revision, passage: Span, gap: Span): boolean {
  const words = old.tokens.slice(passage.start, passage.end);
  const blocks = byBlock(fresh.tokens.slice(gap.start, gap.end));
  const isShort = words.length <= SHORT_PASSAGE;
  const resembles = resembler(stemsOf(words));
  const isHeading = isInHeading(old, words[0]) && byBlock(words).length === 1;
  return blocks.some((block, index) => {
    const goesOnFromLead = index === 0 && isJoined(fresh, gap.start);
    const runsIntoTail = index === blocks.length - 1 && isJoined(fresh, gap.end);
    const isInLine = (goesOnFromLead && isJoined(old, passage.start)) || (runsIntoTail && isJoined(old, passage.end));
    // A few words that a neighbouring block has gained.
    if (!isInLine && (goesOnFromLead || runsIntoTail) && block.length <= SHORT_PASSAGE) return false;
    return (isShort && isInLine) || (isHeading && isInHeading(fresh, block[0])) || resembles(stemsOf(block));
  });
}
