import type { Limit } from '../blocks.js';

/** What one parse may cost. micromark is superlinear on some small inputs, so size alone bounds nothing. */
export interface Budget {
  blockLength: number;
  milliseconds: number;
}

export const WORKER_BUDGET: Budget = { blockLength: 128_000, milliseconds: 2000 };
/** Nothing can interrupt the page's own thread, so it takes on less. */
export const PAGE_BUDGET: Budget = { blockLength: 32_000, milliseconds: 400 };

export const FIRST_CHUNK_LENGTH = 2500;
/** The most that is parsed before the first paint. */
export const MAX_OPENING_LENGTH = 8000;
export const CHUNK_LENGTH = 8000;
export const MAX_NESTING = 32;
/** Emphasis and link marks in one paragraph. Matching them up is quadratic. */
export const MAX_INLINE_MARKS = 2000;
/** Elements in one block, which the browser lays out in one go. */
export const MAX_ELEMENTS = 20_000;
/** A little source can ask for a lot of HTML: short rows under a wide header, or one long address used many times. */
export function htmlAllowance(sourceLength: number): number {
  return 20_000 + sourceLength * 48;
}
/** Longer code is shown without colours. */
export const MAX_HIGHLIGHT_LENGTH = 30_000;

export class LimitReached extends Error {
  constructor(readonly limit: Limit) {
    super(`Markdown ${limit} limit reached`);
  }
}
