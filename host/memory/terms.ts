const FILLER = new Set('a an the is are be to of in on for and this that it we always please project'.split(' '));
const RUN = /(\p{Script=Han}+)|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;
/** Above every pair of characters. */
const FIRST_WORD_CODE = 2 ** 42;
const CHARACTER_CODES = 2 ** 21;

/** A hash of 51 bits. The lowest says whether the word has a digit. */
function codeOfWord(word: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let index = 0; index < word.length; index++) {
    low = Math.imul(low ^ word.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ word.charCodeAt(index), 0x5bd1e995) ^ (high >>> 15);
  }
  return FIRST_WORD_CODE + (high >>> 14) * 2 ** 33 + (low >>> 0) * 2 + Number(/\d/.test(word));
}

export function hasDigit(term: number): boolean {
  return term >= FIRST_WORD_CODE && term % 2 === 1;
}

function addPairs(run: string, terms: number[]): void {
  const before = terms.length;
  let previous = 0;
  for (const character of run) {
    const code = character.codePointAt(0) ?? 0;
    if (previous > 0) terms.push(previous * CHARACTER_CODES + code);
    previous = code;
  }
  if (terms.length === before) terms.push(previous);
}

/**
 * English words without their endings, and pairs of Chinese characters, in their order. Each is a number: as strings,
 * the terms of 2,000 long Chinese memories are two million objects.
 */
export function termsOf(text: string): number[] {
  const terms: number[] = [];
  for (const [run, chinese] of text.normalize('NFKC').toLowerCase().matchAll(RUN)) {
    if (chinese) addPairs(chinese, terms);
    else if (!FILLER.has(run)) terms.push(codeOfWord(run.replace(/(?<=\p{L}{3})s$/u, '')));
  }
  return terms;
}
