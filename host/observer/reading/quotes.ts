import { MAX_EVIDENCE } from '../limits.js';

/** In UTF-8 bytes, so three Chinese characters. Anything shorter occurs by chance. */
const MIN_EVIDENCE_BYTES = 8;

export const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** The model may have copied the transcript's escapes and quote marks along with the words. */
function patternOf(quote: string): RegExp {
  const source = quote
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replaceAll('&lt;', '(?:&lt;|<)')
    .replace(/(?: >)+(?= )/g, (marks) => `(?: >){0,${marks.length / 2}}`);
  return new RegExp(source);
}

/** The quoted words as they were said. */
export function foundIn(texts: Iterable<string>, quote: string): string | undefined {
  const isTelling = (words: string): boolean => Buffer.byteLength(words) >= MIN_EVIDENCE_BYTES;
  if (!isTelling(quote) || quote.length > MAX_EVIDENCE) return undefined;
  const pattern = patternOf(quote);
  for (const text of texts) {
    const found = pattern.exec(squeeze(text))?.[0];
    if (found !== undefined && isTelling(found)) return found;
  }
  return undefined;
}
