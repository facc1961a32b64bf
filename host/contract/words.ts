const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}`;
const TOKEN = new RegExp(String.raw`([${UNSPACED}]{1,200})|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}_])+|\s+|[^]`, 'gu');
const WORD = /^[\p{L}\p{N}_]/u;

let segmenter: Intl.Segmenter | undefined;

/** Splits text into words, runs of white space and single marks. Joined, they are the text again. */
export function splitWords(text: string): string[] {
  const tokens: string[] = [];
  for (const [token, unspaced] of text.matchAll(TOKEN)) {
    if (unspaced === undefined) {
      tokens.push(token);
      continue;
    }
    // The dictionary is slow, so only scripts written without spaces go through it.
    segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
    for (const { segment } of segmenter.segment(unspaced)) tokens.push(segment);
  }
  return tokens;
}

export function isWord(token: string): boolean {
  return WORD.test(token);
}
