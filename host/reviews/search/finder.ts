import type { Query, Term } from '../../contract/search/query.js';
import type { Postings } from './invert.js';
import { soughtIn, type SoughtToken } from './tokens.js';
import type { Vocabulary } from './vocabulary.js';

/** What a search needs of a segment. Documents are known by their numbers in it. */
export interface Searchable {
  vocabulary: Vocabulary;
  /** Where each document begins among all the segment's tokens, and where the last one ends. */
  documentStarts: Uint32Array;
  postings(): Postings;
}

/** One token of a phrase. */
interface Step {
  tokens: number[];
  /** Its place in the phrase. */
  offset: number;
}

const LAST_MARK = 0xffff;

/**
 * For each place in a segment, the mark of the last step that a phrase beginning there has passed. Every step has a
 * new mark, so the array is seldom cleared.
 */
let marks = new Uint16Array(0);
let lastMark = 0;

function prepareMarks(places: number, steps: number): void {
  if (marks.length >= places && lastMark + steps <= LAST_MARK) return;
  marks = new Uint16Array(Math.max(places, marks.length));
  lastMark = 0;
}

/** Finds a query in one segment, from the postings alone. */
export class Finder {
  readonly #segment: Searchable;
  #postings: Postings | undefined;

  constructor(segment: Searchable) {
    this.#segment = segment;
  }

  /** Those of the documents that hold every term. */
  find(query: Query, among: number[]): number[] {
    return query.reduce((left, term) => this.#withTerm(term, left), among);
  }

  #withTerm({ pieces, end }: Term, among: number[]): number[] {
    const reached = new Map([[0, among]]);
    for (const { from, to, text } of pieces) {
      const known = reached.get(to) ?? [];
      const isKnown = this.#flagsOf(known);
      const open = reached.get(from)?.filter((document) => !isKnown[document]) ?? [];
      if (open.length > 0) reached.set(to, known.concat(this.#withText(text, open)));
    }
    return reached.get(end) ?? [];
  }

  #withText(text: string, among: number[]): number[] {
    const [first, ...others] = soughtIn(text);
    if (!first) return among;
    return others.length === 0 ? this.#withToken(first, among) : this.#withPhrase([first, ...others], among);
  }

  #withToken(sought: SoughtToken, among: number[]): number[] {
    const { vocabulary } = this.#segment;
    const isLacking = this.#flagsOf(among);
    const lacking = this.#tickOff(vocabulary.beginningAs(sought), isLacking, among.length);
    if (lacking > 0) this.#tickOff(vocabulary.goingOnAs(sought), isLacking, lacking);
    return among.filter((document) => !isLacking[document]);
  }

  /** Clears the flag of each document that has one of the tokens. Returns how many flags are left. */
  #tickOff(tokens: number[], isLacking: Uint8Array, lacking: number): number {
    const { listStarts } = this.#segment.vocabulary;
    let left = lacking;
    for (const token of tokens) {
      const postings = this.#readPostings();
      const end = listStarts[token + 1] as number;
      for (let at = listStarts[token] as number; at < end; at += 2 + (postings[at + 1] as number)) {
        const document = postings[at] as number;
        left -= isLacking[document] as number;
        isLacking[document] = 0;
      }
      if (left === 0) break;
    }
    return left;
  }

  #withPhrase(phrase: SoughtToken[], among: number[]): number[] {
    const { vocabulary, documentStarts } = this.#segment;
    const steps = phrase
      .map((sought, offset) => ({
        tokens: vocabulary.beginningAs(sought).concat(vocabulary.goingOnAs(sought)),
        offset,
      }))
      .map((step) => ({ ...step, size: vocabulary.sizeOf(step.tokens) }))
      .sort((a, b) => a.size - b.size);
    if (steps[0]?.size === 0) return [];
    prepareMarks(documentStarts.at(-1) ?? 0, steps.length);
    let isOpen = this.#flagsOf(among);
    for (const [index, step] of steps.entries()) {
      isOpen = index === 0 ? this.#begin(step, isOpen, steps.length) : this.#goOn(step, isOpen, step === steps.at(-1));
      if (!isOpen.includes(1)) return [];
    }
    return among.filter((document) => isOpen[document]);
  }

  /** Marks each place where the phrase could begin, going by one of its tokens. Returns the documents that have one. */
  #begin({ tokens, offset }: Step, isOpen: Uint8Array, phraseLength: number): Uint8Array {
    const { vocabulary, documentStarts } = this.#segment;
    const postings = this.#readPostings();
    const hasPassed = new Uint8Array(isOpen.length);
    const mark = ++lastMark;
    for (const token of tokens) {
      const end = vocabulary.listStarts[token + 1] as number;
      for (let at = vocabulary.listStarts[token] as number, next; at < end; at = next) {
        const document = postings[at] as number;
        next = at + 2 + (postings[at + 1] as number);
        if (isOpen[document] === 0) continue;
        const firstPlace = documentStarts[document] as number;
        const lastPlace = (documentStarts[document + 1] as number) - phraseLength;
        for (at += 2; at < next; at++) {
          const place = firstPlace + (postings[at] as number) - offset;
          if (place >= firstPlace && place <= lastPlace) marks[place] = mark;
        }
        hasPassed[document] = 1;
      }
    }
    return hasPassed;
  }

  /** Keeps the places that this token bears out too. At the last step one place for a document is enough. */
  #goOn({ tokens, offset }: Step, isOpen: Uint8Array, isLast: boolean): Uint8Array {
    const { vocabulary, documentStarts } = this.#segment;
    const postings = this.#readPostings();
    const hasPassed = new Uint8Array(isOpen.length);
    const earlierMark = lastMark;
    const mark = ++lastMark;
    for (const token of tokens) {
      const end = vocabulary.listStarts[token + 1] as number;
      for (let at = vocabulary.listStarts[token] as number, next; at < end; at = next) {
        const document = postings[at] as number;
        next = at + 2 + (postings[at + 1] as number);
        if (isOpen[document] === 0 || (isLast && hasPassed[document] === 1)) continue;
        const base = (documentStarts[document] as number) - offset;
        for (at += 2; at < next; at++) {
          const place = base + (postings[at] as number);
          if (marks[place] !== earlierMark) continue;
          marks[place] = mark;
          hasPassed[document] = 1;
          if (isLast) break;
        }
      }
    }
    return hasPassed;
  }

  #flagsOf(documents: number[]): Uint8Array {
    const flags = new Uint8Array(this.#segment.documentStarts.length);
    for (const document of documents) flags[document] = 1;
    return flags;
  }

  /** A word that the vocabulary lacks needs none. */
  #readPostings(): Postings {
    this.#postings ??= this.#segment.postings();
    return this.#postings;
  }
}
