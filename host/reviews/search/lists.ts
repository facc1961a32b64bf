/* The loops over postings. Each looks only at the documents whose state is `open`, and sets those that pass to `open + 1`. */
import { positionsStart, type Numbers } from './invert.js';
import { Marks } from './marks.js';
import type { Phrase, Step } from './phrase.js';
import type { Tokens } from './vocabulary.js';

export interface Lists {
  postings: Numbers;
  listStarts: Uint32Array;
  /** By document. */
  states: Uint8Array;
}

/** Passes the documents that have one of the tokens, up to `most` of them. Returns how many. */
export function passHolders(lists: Lists, tokens: Tokens, open: number, most: number): number {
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
    private readonly postings: Numbers,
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

function hasRun(postings: Numbers, lead: Cursor, others: Cursor[]): boolean {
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

/** Looks for the phrase at each place of one of its steps, until `most` documents have passed. */
export function passPhrase(lists: Lists, { tokens, offset }: Step, phrase: Phrase, open: number, most: number): void {
  const { postings, listStarts, states } = lists;
  let passed = 0;
  for (let index = 0; index < tokens.length && passed < most; index++) {
    const start = listStarts[tokens[index] as number] as number;
    const end = positionsStart(postings, start);
    for (let entry = start + 1, until = end; entry < end; entry += 2) {
      const document = postings[entry] as number;
      let at = until;
      until += postings[entry + 1] as number;
      if (states[document] !== open) continue;
      while (at < until && !phrase.beginsAt(document, (postings[at] as number) - offset)) at++;
      if (at === until) continue;
      states[document] = open + 1;
      passed++;
    }
  }
}

/** By place among all of a segment's tokens, how many steps of a phrase that begins there have been found. */
const beginnings = new Marks();

/** For a phrase of few steps whose lists are short: it reads all of them, and no sequence. */
export function passJoined(lists: Lists, steps: Step[], documentStarts: Uint32Array, open: number): void {
  const firstMark = beginnings.reserve(documentStarts.at(-1) ?? 0, steps.length);
  for (const [round, { tokens, offset }] of steps.entries()) {
    const join = { offset, mark: firstMark + round, isFirst: round === 0, isLast: round === steps.length - 1 };
    for (const token of tokens) joinList(lists, token, documentStarts, open, join);
  }
}

function joinList(
  { postings, listStarts, states }: Lists,
  token: number,
  documentStarts: Uint32Array,
  open: number,
  { offset, mark, isFirst, isLast }: { offset: number; mark: number; isFirst: boolean; isLast: boolean },
): void {
  const marks = beginnings.values;
  const start = listStarts[token] as number;
  const end = positionsStart(postings, start);
  for (let entry = start + 1, until = end; entry < end; entry += 2) {
    const document = postings[entry] as number;
    let at = until;
    until += postings[entry + 1] as number;
    for (; at < until && states[document] === open; at++) {
      const position = (postings[at] as number) - offset;
      const place = (documentStarts[document] as number) + position;
      if (position < 0 || !(isFirst || marks[place] === mark - 1)) continue;
      marks[place] = mark;
      if (isLast) states[document] = open + 1;
    }
  }
}
