/** A half-open stretch of text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

/** The form of a document that every offset refers to: no byte order mark, and `\n` line endings. */
export function normalizeText(text: string): string {
  return text.replace(/^\uFEFF+/, '').replace(/\r\n?/g, '\n');
}

/** Tells versions of a text apart without waiting for Web Crypto. Not collision-proof. */
export function fingerprint(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul(high ^ code, 0x5bd1e995) ^ (high >>> 15);
  }
  return [text.length, low >>> 0, high >>> 0].map((part) => part.toString(36)).join('-');
}

/** The index of the last item whose position is at or before `offset`, or -1. Items are in order. */
export function indexAt<Item>(items: readonly Item[], offset: number, positionOf: (item: Item) => number): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (positionOf(items[middle] as Item) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** Moves a cut back by one where it would part a surrogate pair. */
export function wholeCharacterCut(text: string, offset: number): number {
  return /[\uDC00-\uDFFF]/.test(text.charAt(offset)) ? offset - 1 : offset;
}
