/* The loops over postings. Each looks only at the documents whose state is `open`, and sets those that pass to `open + 1`. */
import { positionsStart, type Postings } from './invert.js';

export interface Lists {
  postings: Postings;
  listStarts: Uint32Array;
  /** Where each document begins among all the segment's tokens, and where the last one ends. */
  documentStarts: Uint32Array;
  /** By document. */
  states: Uint16Array;
}

/** The tokens that will do at one place of a phrase. */
export interface Step {
  tokens: number[];
  offset: number;
}

/** The places where a phrase could begin, so far as the steps taken tell, are those that have `mark`. */
export interface Places {
  marks: Uint16Array;
  mark: number;
}

/** Passes the documents that have one of the tokens, up to `most` of them. Returns how many. */
export function passHolders(lists: Lists, tokens: number[], open: number, most: number): number {
  const { postings, listStarts, states } = lists;
  let passed = 0;
  for (const token of tokens) {
    const start = listStarts[token] as number;
    const end = positionsStart(postings, start);
    for (let entry = start + 1; entry < end; entry += 2) {
      const document = postings[entry] as number;
      if (states[document] !== open) continue;
      states[document] = open + 1;
      if (++passed === most) return passed;
    }
  }
  return passed;
}

/** Reads one token's list forwards. */
class Cursor {
  #entry: number;
  readonly #end: number;
  /** The positions in the current document that are yet to be read. */
  at: number;
  until: number;

  constructor(
    private readonly postings: Postings,
    start: number,
    readonly offset: number,
  ) {
    this.#entry = start + 1;
    this.#end = positionsStart(postings, start);
    this.at = this.#end;
    this.until = this.#end;
  }

  /** Moves to the next document, and returns it, or -1 after the last. */
  next(): number {
    if (this.#entry === this.#end) return -1;
    this.at = this.until;
    this.until += this.postings[this.#entry + 1] as number;
    this.#entry += 2;
    return this.postings[this.#entry - 2] as number;
  }

  /** Moves to a later document, if it has the token. */
  reach(document: number): boolean {
    while (this.#entry < this.#end && (this.postings[this.#entry] as number) <= document)
      if (this.next() === document) return true;
    return false;
  }
}

function hasRun(postings: Postings, lead: Cursor, others: Cursor[]): boolean {
  for (let leadAt = lead.at; leadAt < lead.until; leadAt++) {
    const start = (postings[leadAt] as number) - lead.offset;
    let agreeing = 0;
    for (; agreeing < others.length; agreeing++) {
      const other = others[agreeing] as Cursor;
      const wanted = start + other.offset;
      let { at } = other;
      while (at < other.until && (postings[at] as number) < wanted) at++;
      if (at === other.until) return false;
      other.at = at;
      if (postings[at] !== wanted) break;
    }
    if (agreeing === others.length) return true;
  }
  return false;
}

/** For a phrase with just one token at each step, as in Chinese. It leaves a document at its first match. */
export function passRuns({ postings, listStarts, states }: Lists, steps: Step[], open: number): void {
  const others = steps.map(({ tokens, offset }) => new Cursor(postings, listStarts[tokens[0] ?? 0] as number, offset));
  const lead = others.shift() as Cursor;
  for (let document = lead.next(); document >= 0; document = lead.next()) {
    if (states[document] !== open) continue;
    let holders = 0;
    while (holders < others.length && (others[holders] as Cursor).reach(document)) holders++;
    if (holders === others.length && hasRun(postings, lead, others)) states[document] = open + 1;
  }
}

/** Marks where a phrase of this length could begin, going by its first step. Returns how many documents pass. */
export function markPlaces(
  lists: Lists,
  { tokens, offset }: Step,
  open: number,
  places: Places,
  length: number,
): number {
  const { postings, listStarts, documentStarts, states } = lists;
  const { marks, mark } = places;
  let passed = 0;
  for (const token of tokens) {
    const start = listStarts[token] as number;
    const end = positionsStart(postings, start);
    for (let entry = start + 1, until = end; entry < end; entry += 2) {
      const document = postings[entry] as number;
      const from = until;
      until += postings[entry + 1] as number;
      if ((states[document] as number) < open) continue;
      const firstPlace = documentStarts[document] as number;
      const lastPlace = (documentStarts[document + 1] as number) - length;
      for (let at = from; at < until; at++) {
        const place = firstPlace + (postings[at] as number) - offset;
        if (place >= firstPlace && place <= lastPlace) marks[place] = mark;
      }
      if (states[document] === open) passed++;
      states[document] = open + 1;
    }
  }
  return passed;
}

/**
 * Gives the next mark to the places that this step bears out too. Returns how many documents pass.
 * At the last step, `most` says how many can, and one place in each is enough.
 */
export function advancePlaces(
  lists: Lists,
  { tokens, offset }: Step,
  open: number,
  places: Places,
  most?: number,
): number {
  const { postings, listStarts, documentStarts, states } = lists;
  const { marks, mark } = places;
  const done = most === undefined ? -1 : open + 1;
  let passed = 0;
  for (const token of tokens) {
    const start = listStarts[token] as number;
    const end = positionsStart(postings, start);
    for (let entry = start + 1, until = end; entry < end; entry += 2) {
      const document = postings[entry] as number;
      const from = until;
      until += postings[entry + 1] as number;
      const state = states[document] as number;
      if (state < open || state === done) continue;
      const base = (documentStarts[document] as number) - offset;
      for (let at = from; at < until; at++) {
        const place = base + (postings[at] as number);
        if (place < 0 || marks[place] !== mark) continue;
        marks[place] = mark + 1;
        if (states[document] === open) passed++;
        states[document] = open + 1;
        if (most !== undefined) break;
      }
    }
    if (passed === most) break;
  }
  return passed;
}
