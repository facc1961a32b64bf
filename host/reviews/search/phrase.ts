import type { Numbers } from './invert.js';

/** The tokens that will do at one place of a phrase. */
export interface Step {
  tokens: number[];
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
    this.#between = steps.slice(1, -1).flatMap(({ tokens }) => tokens);
    this.#sequences = sequences;
  }

  isIn(document: number): boolean {
    const { tokens, documentStarts } = this.#sequences;
    const ends = this.#ends;
    const start = documentStarts[document] as number;
    const end = documentStarts[document + 1] as number;
    for (let at = start; at < end; at++)
      if (((ends[tokens[at] as number] as number) & FIRST) !== 0 && this.beginsAt(document, at - start)) return true;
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
