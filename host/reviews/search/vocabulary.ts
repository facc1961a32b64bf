import type { SoughtToken } from './tokens.js';

/** Ranks in one segment's vocabulary. */
export type Tokens = Uint32Array;

const RUNS = 4;
/** These sort before and after any character of a key. */
const BEFORE_ALL = '\0';
const AFTER_ALL = '\xff';

/** A bit for each letter of a word, which rules most words out of a search for part of one. Digits share bits. */
function lettersOf(key: string): number {
  let letters = 0;
  for (let at = 0; at < key.length; at++) {
    const code = key.charCodeAt(at);
    if (code >= 0x80) return 0;
    letters |= 1 << (code >= 97 ? code - 97 : 26 + (code % 5));
  }
  return letters;
}

function havingLetters(lettersByRank: Uint32Array, wanted: number): number[] {
  const ranks: number[] = [];
  for (let rank = 0; rank < lettersByRank.length; rank++)
    if (((lettersByRank[rank] as number) & wanted) === wanted) ranks.push(rank);
  return ranks;
}

function reversed(key: string): string {
  return key.split('').reverse().join('');
}

/** The first of so many sorted keys that is not before this one. */
function placeOf(key: string, count: number, keyAt: (place: number) => string): number {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (keyAt(middle) >= key) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Sorted keys as a segment stores them: one text, and four equal runs of numbers. */
export function packVocabulary(keys: string[], listStarts: Uint32Array): { text: string; numbers: Uint32Array } {
  const run = listStarts.length;
  const numbers = new Uint32Array(RUNS * run);
  for (const [rank, key] of keys.entries()) {
    numbers[rank + 1] = (numbers[rank] as number) + key.length + 1;
    numbers[run + rank] = lettersOf(key);
  }
  const endings = keys.map(reversed);
  const byEnding = [...keys.keys()].sort((a, b) => ((endings[a] as string) < (endings[b] as string) ? -1 : 1));
  numbers.set(byEnding, 2 * run);
  numbers.set(listStarts, 3 * run);
  return { text: keys.map((key) => `${key}\n`).join(''), numbers };
}

/** The tokens of one segment, each known by its rank. */
export class Vocabulary {
  /** Where each token's postings begin, and where the last one's end. */
  readonly listStarts: Uint32Array;
  readonly #text: string;
  readonly #keyStarts: Uint32Array;
  readonly #letters: Uint32Array;
  /** The tokens in the order of their keys read backwards. */
  readonly #byEnding: Uint32Array;

  constructor(text: string, numbers: Uint32Array) {
    const run = numbers.length / RUNS;
    this.#text = text;
    this.#keyStarts = numbers.subarray(0, run);
    this.#letters = numbers.subarray(run, 2 * run - 1);
    this.#byEnding = numbers.subarray(2 * run, 3 * run - 1);
    this.listStarts = numbers.subarray(3 * run);
  }

  /** The tokens that begin as the sought one does. */
  beginningAs({ key, mayHaveAfter }: SoughtToken): Tokens {
    const rankOf = (bound: string): number => placeOf(bound, this.#letters.length, (rank) => this.#keyOf(rank));
    const start = rankOf(key);
    const tokens = new Uint32Array(rankOf(key + (mayHaveAfter ? AFTER_ALL : BEFORE_ALL)) - start);
    for (let index = 0; index < tokens.length; index++) tokens[index] = start + index;
    return tokens;
  }

  /** The tokens that end with a key, or are just that. */
  endingWith(key: string): Tokens {
    const byEnding = this.#byEnding;
    const endingAt = (place: number): string => reversed(this.#keyOf(byEnding[place] as number));
    const start = placeOf(reversed(key), byEnding.length, endingAt);
    const end = placeOf(reversed(key) + AFTER_ALL, byEnding.length, endingAt);
    return byEnding.subarray(start, end);
  }

  /** The tokens that hold a key after their first letter. Only these take a scan. */
  goingOnWith(key: string): Tokens {
    const candidates = havingLetters(this.#letters, lettersOf(key));
    return new Uint32Array(candidates.filter((rank) => this.#keyOf(rank).includes(key, 1)));
  }

  /** How long the postings of these tokens are. */
  sizeOf(tokens: Tokens): number {
    const { listStarts } = this;
    let size = 0;
    for (let index = 0; index < tokens.length; index++) {
      const token = tokens[index] as number;
      size += (listStarts[token + 1] as number) - (listStarts[token] as number);
    }
    return size;
  }

  /** First the tokens whose postings are at least so long, then the rest. */
  commonThenRare(tokens: Tokens, size: number): Tokens[] {
    const { listStarts } = this;
    const isCommon = (token: number): boolean =>
      (listStarts[token + 1] as number) - (listStarts[token] as number) >= size;
    return [tokens.filter(isCommon), tokens.filter((token) => !isCommon(token))];
  }

  #keyOf(rank: number): string {
    return this.#text.slice(this.#keyStarts[rank], (this.#keyStarts[rank + 1] as number) - 1);
  }
}
