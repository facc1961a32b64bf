import type { SoughtToken } from './tokens.js';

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

/** Sorted keys as a segment stores them: one text, and three equal runs of numbers. */
export function packVocabulary(keys: string[], listStarts: Uint32Array): { text: string; numbers: Uint32Array } {
  const numbers = new Uint32Array(3 * listStarts.length);
  for (const [rank, key] of keys.entries()) {
    numbers[rank + 1] = (numbers[rank] as number) + key.length + 1;
    numbers[listStarts.length + rank] = lettersOf(key);
  }
  numbers.set(listStarts, 2 * listStarts.length);
  return { text: keys.map((key) => `${key}\n`).join(''), numbers };
}

/** The tokens of one segment, each known by its rank. */
export class Vocabulary {
  /** Where each token's postings begin, and where the last one's end. */
  readonly listStarts: Uint32Array;
  readonly #text: string;
  readonly #keyStarts: Uint32Array;
  readonly #letters: Uint32Array;

  constructor(text: string, numbers: Uint32Array) {
    const third = numbers.length / 3;
    this.#text = text;
    this.#keyStarts = numbers.subarray(0, third);
    this.#letters = numbers.subarray(third, 2 * third - 1);
    this.listStarts = numbers.subarray(2 * third);
  }

  /** The tokens that begin as the sought one does. They are found without a scan. */
  beginningAs({ key, mayHaveAfter }: SoughtToken): number[] {
    const beginning = mayHaveAfter ? key : `${key}\n`;
    const tokens: number[] = [];
    for (let rank = this.#rankOf(key); this.#text.startsWith(beginning, this.#keyStarts[rank]); rank++)
      tokens.push(rank);
    return tokens;
  }

  /** The other tokens that will do: those with something before the sought one. */
  goingOnAs({ key, mayHaveBefore, mayHaveAfter }: SoughtToken): number[] {
    if (!mayHaveBefore) return [];
    const [text, keyStarts, letters] = [this.#text, this.#keyStarts, this.#letters];
    const wanted = lettersOf(key);
    const first = key.charCodeAt(0);
    const tokens: number[] = [];
    for (let rank = 0; rank < letters.length; rank++) {
      if (((letters[rank] as number) & wanted) !== wanted) continue;
      const earliest = (keyStarts[rank] as number) + 1;
      const latest = (keyStarts[rank + 1] as number) - 1 - key.length;
      let at = mayHaveAfter ? earliest : Math.max(earliest, latest);
      while (at <= latest && !(text.charCodeAt(at) === first && (key.length === 1 || text.startsWith(key, at)))) at++;
      if (at <= latest) tokens.push(rank);
    }
    return tokens;
  }

  /** How long the postings of these tokens are. */
  sizeOf(tokens: number[]): number {
    const { listStarts } = this;
    let size = 0;
    for (const token of tokens) size += (listStarts[token + 1] as number) - (listStarts[token] as number);
    return size;
  }

  /** The rank of the first key that is not before this one. */
  #rankOf(key: string): number {
    let low = 0;
    let high = this.#letters.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#text.slice(this.#keyStarts[middle], (this.#keyStarts[middle + 1] as number) - 1) >= key) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
