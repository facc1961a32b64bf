import type { Numbers } from './invert.js';
import type { Tokens } from './vocabulary.js';

/** The tokens that will do at one place of a phrase. */
export interface Step {
  tokens: Tokens;
  offset: number;
}

/** The tokens of a segment's documents, end to end. */
export interface Sequences {
  tokens: Numbers;
  documentStarts: Uint32Array;
}

const FIRST = 1;
const LAST = 2;

/** A phrase in one segment's tokens. Only its two ends can be part of a word, so each step between has one token. */
export class Phrase {
  /** By token, the ends at which it will do. */
  readonly #ends: Uint8Array;
  readonly #between: number[];
  readonly #sequences: Sequences;

  constructor(steps: Step[], tokenCount: number, sequences: Sequences) {
    const ends = new Uint8Array(tokenCount);
    steps[0]?.tokens.forEach((token) => (ends[token] = FIRST));
    steps.at(-1)?.tokens.forEach((token) => (ends[token] = (ends[token] as number) | LAST));
    this.#ends = ends;
    this.#between = steps.slice(1, -1).map(({ tokens }) => tokens[0] as number);
    this.#sequences = sequences;
  }

  isIn(document: number): boolean {
    const { tokens, documentStarts } = this.#sequences;
    const ends = this.#ends;
    const start = documentStarts[document] as number;
    const reach = this.#between.length + 1;
    const end = (documentStarts[document + 1] as number) - reach;
    for (let at = start; at < end; at++) {
      // Both ends in one test, which seldom holds and so is predicted well.
      const both = (ends[tokens[at] as number] as number) & ((ends[tokens[at + reach] as number] as number) >> 1);
      if (both !== 0 && this.beginsAt(document, at - start)) return true;
    }
    return false;
  }

  beginsAt(document: number, position: number): boolean {
    const { tokens, documentStarts } = this.#sequences;
    const between = this.#between;
    const first = (documentStarts[document] as number) + position;
    const last = first + between.length + 1;
    if (position < 0 || last >= (documentStarts[document + 1] as number)) return false;
    if (((this.#ends[tokens[first] as number] as number) & FIRST) === 0) return false;
    if (((this.#ends[tokens[last] as number] as number) & LAST) === 0) return false;
    for (let index = 0; index < between.length; index++) if (tokens[first + 1 + index] !== between[index]) return false;
    return true;
  }
}
