import { keyOfCharacter, visitTokens } from './tokens.js';

/** Of 16 bits each where that is enough. */
export type Numbers = Uint16Array | Uint32Array;

export interface Inverted {
  /** The tokens' keys, sorted. */
  keys: string[];
  /** Where each token's postings begin, and where the last one's end. */
  listStarts: Uint32Array;
  /**
   * A list for each token in turn: how many documents have it; the number of each, and how often it has it; and then all
   * the positions.
   */
  postings: Numbers;
  /** The documents end to end, as the ranks of their tokens among the keys. */
  sequences: Numbers;
  /** How many tokens each document has. */
  lengths: number[];
}

export function positionsStart(postings: Numbers, listStart: number): number {
  return listStart + 1 + 2 * (postings[listStart] as number);
}

function numbersUpTo(greatest: number, length: number): Numbers {
  return greatest > 0xffff ? new Uint32Array(length) : new Uint16Array(length);
}

/** Each document as the numbers of its tokens, which count up as they are first met. */
function numbered(texts: string[]): { keys: string[]; documents: Uint32Array[]; all: Uint32Array } {
  const keys: string[] = [];
  const ofWord = new Map<string, number>();
  const ofCharacter = new Int32Array(0x10000).fill(-1);
  const all = new Uint32Array(texts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  function word(key: string): void {
    let token = ofWord.get(key);
    if (token === undefined) {
      token = keys.push(key) - 1;
      ofWord.set(key, token);
    }
    all[end++] = token;
  }
  function character(code: number): void {
    if (ofCharacter[code] === -1) ofCharacter[code] = keys.push(keyOfCharacter(code)) - 1;
    all[end++] = ofCharacter[code] as number;
  }
  const documents = texts.map((text) => {
    const start = end;
    visitTokens(text, { word, character });
    return all.subarray(start, end);
  });
  return { keys, documents, all: all.subarray(0, end) };
}

/** For each token, how many documents have it, and how often in all. */
function countsIn(documents: Uint32Array[], tokenCount: number): { holders: Uint32Array; uses: Uint32Array } {
  const holders = new Uint32Array(tokenCount);
  const uses = new Uint32Array(tokenCount);
  const lastDocument = new Int32Array(tokenCount).fill(-1);
  for (const [document, tokens] of documents.entries()) {
    for (let position = 0; position < tokens.length; position++) {
      const token = tokens[position] as number;
      if (lastDocument[token] !== document) holders[token] = (holders[token] as number) + 1;
      lastDocument[token] = document;
      uses[token] = (uses[token] as number) + 1;
    }
  }
  return { holders, uses };
}

/** Each list already has its number of documents. */
function fill(postings: Numbers, documents: Uint32Array[], starts: Uint32Array): void {
  const lastDocument = new Int32Array(starts.length).fill(-1);
  const countPlaces = starts.slice();
  const positionPlaces = starts.map((start) => positionsStart(postings, start));
  for (const [document, tokens] of documents.entries()) {
    for (let position = 0; position < tokens.length; position++) {
      const token = tokens[position] as number;
      const countPlace = (countPlaces[token] as number) + (lastDocument[token] === document ? 0 : 2);
      const positionPlace = positionPlaces[token] as number;
      postings[countPlace - 1] = document;
      postings[countPlace] = (postings[countPlace] as number) + 1;
      postings[positionPlace] = position;
      lastDocument[token] = document;
      countPlaces[token] = countPlace;
      positionPlaces[token] = positionPlace + 1;
    }
  }
}

/** Where each token stands in folded texts. */
export function invert(texts: string[]): Inverted {
  const { keys, documents, all } = numbered(texts);
  const { holders, uses } = countsIn(documents, keys.length);
  const sorted = keys.map((key, token) => ({ key, token })).sort((a, b) => (a.key < b.key ? -1 : 1));
  const listStarts = new Uint32Array(keys.length + 1);
  const starts = new Uint32Array(keys.length);
  const ranks = new Uint32Array(keys.length);
  let end = 0;
  for (const [rank, { token }] of sorted.entries()) {
    ranks[token] = rank;
    starts[token] = end;
    end += 1 + 2 * (holders[token] as number) + (uses[token] as number);
    listStarts[rank + 1] = end;
  }
  const lengths = documents.map(({ length }) => length);
  const postings = numbersUpTo(Math.max(...lengths), end);
  for (const [token, start] of starts.entries()) postings[start] = holders[token] as number;
  fill(postings, documents, starts);
  const sequences = numbersUpTo(keys.length, all.length);
  sequences.set(all.map((token) => ranks[token] as number));
  return { keys: sorted.map(({ key }) => key), listStarts, postings, sequences, lengths };
}
