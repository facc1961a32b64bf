import type { SoughtToken } from './tokens.js';

/** Where each key begins, and where the last one ends. */
export function keyStartsOf(keys: string): Uint32Array {
  const starts = [0];
  for (let at = keys.indexOf('\n'); at >= 0; at = keys.indexOf('\n', at + 1)) starts.push(at + 1);
  return Uint32Array.from(starts);
}

/** The tokens of one segment, each known by its rank. */
export class Vocabulary {
  constructor(
    private readonly keys: string,
    private readonly keyStarts: Uint32Array,
    readonly listStarts: Uint32Array,
  ) {}

  /** The tokens that begin as the sought one does. They are found without a scan. */
  beginningAs({ key, mayHaveAfter }: SoughtToken): number[] {
    const beginning = mayHaveAfter ? key : `${key}\n`;
    const first = this.#rankOf(key);
    const tokens: number[] = [];
    for (let rank = first; this.keys.startsWith(beginning, this.keyStarts[rank]); rank++) tokens.push(rank);
    return tokens;
  }

  /** The other tokens that will do: those with something before the sought one. */
  goingOnAs({ key, mayHaveBefore, mayHaveAfter }: SoughtToken): number[] {
    if (!mayHaveBefore) return [];
    const { keys, keyStarts } = this;
    const part = mayHaveAfter ? key : `${key}\n`;
    const tokens: number[] = [];
    let next = 0;
    for (let at = keys.indexOf(part); at >= 0; at = keys.indexOf(part, keyStarts[next])) {
      while ((keyStarts[next] as number) <= at) next++;
      if (keyStarts[next - 1] !== at) tokens.push(next - 1);
    }
    return tokens;
  }

  /** How long the postings of these tokens are. */
  sizeOf(tokens: number[]): number {
    const { listStarts } = this;
    return tokens.reduce((sum, token) => sum + (listStarts[token + 1] as number) - (listStarts[token] as number), 0);
  }

  #keyAt(rank: number): string {
    return this.keys.slice(this.keyStarts[rank], (this.keyStarts[rank + 1] as number) - 1);
  }

  /** The rank of the first key that is not before this one. */
  #rankOf(key: string): number {
    let low = 0;
    let high = this.keyStarts.length - 1;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#keyAt(middle) >= key) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
