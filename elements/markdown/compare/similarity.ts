import { isWord, splitWords } from '../../../host/contract/words.js';

/** A text's words, each with the number of characters it takes up in all. */
export interface WordBag {
  weights: Map<string, number>;
  total: number;
}

/** Enough of a long text to tell what it resembles. */
const SAMPLE_LENGTH = 4000;

export function wordBag(text: string): WordBag {
  const bag: WordBag = { weights: new Map(), total: 0 };
  for (const word of splitWords(text.slice(0, SAMPLE_LENGTH).toLowerCase())) {
    if (!isWord(word)) continue;
    bag.weights.set(word, (bag.weights.get(word) ?? 0) + word.length);
    bag.total += word.length;
  }
  return bag;
}

/** The share of two texts that lies in words they have in common, from 0 to 1. */
export function similarity(a: WordBag, b: WordBag): number {
  let shared = 0;
  for (const [word, weight] of a.weights) shared += Math.min(weight, b.weights.get(word) ?? 0);
  return shared === 0 ? 0 : (2 * shared) / (a.total + b.total);
}
