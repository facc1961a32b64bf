import { keyOfCharacter, visitTokens } from './tokens.js';

/** For each token in turn, and each document that has it: the document's number, a count, and so many positions. */
export type Postings = Uint16Array | Uint32Array;

export interface Inverted {
  /** The tokens' keys in order, each followed by a newline. */
  keys: string;
  /** Where each token's postings begin, and where the last one's end. */
  listStarts: Uint32Array;
  postings: Postings;
  /** How many tokens each document has. */
  lengths: number[];
}

/** Whether positions in documents of these lengths need 32 bits. */
export function isWide(lengths: number[]): boolean {
  return lengths.some((length) => length > 0xffff);
}

/** Each document as the numbers of its tokens, which count up as they are first met. */
function numbered(texts: string[]): { keys: string[]; documents: Uint32Array[] } {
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
  return { keys, documents };
}

function listSizes(documents: Uint32Array[], tokenCount: number): Uint32Array {
  const sizes = new Uint32Array(tokenCount);
  const lastDocument = new Int32Array(tokenCount).fill(-1);
  for (const [document, tokens] of documents.entries()) {
    for (const token of tokens) {
      sizes[token] = (sizes[token] as number) + (lastDocument[token] === document ? 1 : 3);
      lastDocument[token] = document;
    }
  }
  return sizes;
}

/** `cursors` says where each token's list begins, and is used up. */
function fill(postings: Postings, documents: Uint32Array[], cursors: Uint32Array): void {
  const lastDocument = new Int32Array(cursors.length).fill(-1);
  const countPlaces = new Uint32Array(cursors.length);
  for (const [document, tokens] of documents.entries()) {
    for (let position = 0; position < tokens.length; position++) {
      const token = tokens[position] as number;
      let at = cursors[token] as number;
      if (lastDocument[token] !== document) {
        lastDocument[token] = document;
        postings[at++] = document;
        countPlaces[token] = at++;
      }
      const countPlace = countPlaces[token] as number;
      postings[countPlace] = at - countPlace;
      postings[at] = position;
      cursors[token] = at + 1;
    }
  }
}

/** Where each token stands in folded texts. */
export function invert(texts: string[]): Inverted {
  const { keys, documents } = numbered(texts);
  const sizes = listSizes(documents, keys.length);
  const sorted = keys.map((key, token) => ({ key, token })).sort((a, b) => (a.key < b.key ? -1 : 1));
  const listStarts = new Uint32Array(keys.length + 1);
  const cursors = new Uint32Array(keys.length);
  let end = 0;
  for (const [rank, { token }] of sorted.entries()) {
    cursors[token] = end;
    end += sizes[token] as number;
    listStarts[rank + 1] = end;
  }
  const lengths = documents.map(({ length }) => length);
  const postings = isWide(lengths) ? new Uint32Array(end) : new Uint16Array(end);
  fill(postings, documents, cursors);
  return { keys: sorted.map(({ key }) => `${key}\n`).join(''), listStarts, postings, lengths };
}
