import type { Review, SnippetPart } from '../contract/reviews/index.js';
import { plainLine } from './parse-review.js';

const GRAM = 4;
const BEFORE_MATCH = 50;
const SNIPPET_LENGTH = 180;

/** Case and full-width forms make no difference. Each character keeps its place, so a match can be marked. */
function fold(text: string): string {
  return text
    .replace(/[！-～İ]/g, (wide) => (wide === 'İ' ? 'i' : String.fromCharCode(wide.charCodeAt(0) - 0xfee0)))
    .toLowerCase()
    .replaceAll('ς', 'σ');
}

function searchableText({ title, text }: Review): string {
  return `${title} ${plainLine(text)}`;
}

/** A hash of each run of four bytes: four letters of English, or a little over one Chinese character. */
function forEachGram(text: string, visit: (hash: number) => void): void {
  const bytes = Buffer.from(text);
  for (let at = 0; at + GRAM <= bytes.length; at++) {
    const mixed = Math.imul(bytes.readInt32LE(at), 0x9e3779b1);
    visit((mixed ^ (mixed >>> 15)) >>> 0);
  }
}

/**
 * Finds words and phrases as substrings, which needs no word breaks and so serves Chinese as it does English.
 * It keeps a bit set of each review's byte runs in place of its text or a word index, and reads only likely reviews.
 */
export class Signatures {
  /** A review's words never change, so neither does its signature. */
  readonly #byId = new Map<string, Uint8Array>();

  /** Returns a test that is false only for a review known not to match. */
  filterFor(terms: string[]): (id: string) => boolean {
    const hashes: number[] = [];
    for (const term of terms) forEachGram(term, (hash) => hashes.push(hash));
    return (id) => {
      const bits = this.#byId.get(id);
      return !bits || hashes.every((hash) => ((bits[(hash >>> 3) % bits.length] ?? 0) & (1 << (hash & 7))) !== 0);
    };
  }

  /** Where the terms occur in a review, or undefined unless all do. */
  match(review: Review, terms: string[]): SnippetPart[] | undefined {
    const text = searchableText(review);
    const folded = fold(text);
    if (!this.#byId.has(review.id)) this.#byId.set(review.id, signatureOf(folded));
    if (!terms.every((term) => folded.includes(term))) return undefined;
    const start = review.title.length + 1;
    return snippetOf(text.slice(start), folded.slice(start), terms);
  }

  forget(id: string): void {
    this.#byId.delete(id);
  }
}

/** Four bits for each byte of text leave about a fifth of them set. */
function signatureOf(folded: string): Uint8Array {
  const bits = new Uint8Array((Buffer.byteLength(folded) >> 1) + 1);
  forEachGram(folded, (hash) => {
    const at = (hash >>> 3) % bits.length;
    bits[at] = (bits[at] ?? 0) | (1 << (hash & 7));
  });
  return bits;
}

function snippetOf(text: string, folded: string, terms: string[]): SnippetPart[] {
  const places = terms.map((term) => folded.indexOf(term)).filter((place) => place >= 0);
  const first = places.length > 0 ? Math.min(...places) : 0;
  // Never between the halves of one character.
  const whole = (place: number): number => (/[\uDC00-\uDFFF]/.test(text[place] ?? '') ? place - 1 : place);
  const start = whole(Math.max(0, first - BEFORE_MATCH));
  const end = whole(Math.min(text.length, start + SNIPPET_LENGTH));
  const parts: SnippetPart[] = start > 0 ? [{ text: '…', isMatch: false }] : [];
  let matchEnd = 0;
  for (let at = start; at < end; at++) {
    for (const term of terms) if (folded.startsWith(term, at)) matchEnd = Math.max(matchEnd, at + term.length);
    const last = parts.at(-1);
    const isMatch = at < matchEnd;
    if (last?.isMatch === isMatch) last.text += text.charAt(at);
    else parts.push({ text: text.charAt(at), isMatch });
  }
  return end < text.length ? [...parts, { text: '…', isMatch: false }] : parts;
}

export function termsOf(query: string): string[] {
  const found = fold(plainLine(query)).matchAll(/["“]([^"”]+)["”]|([^\s"“”]+)/g);
  return [...new Set(Array.from(found, ([, phrase, word = '']) => (phrase ?? word).trim()))].filter(Boolean);
}
