const SPACE = 32;

function isWordCode(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
}

export interface TokenVisitor {
  word: (word: string) => void;
  character: (code: number) => void;
}

/**
 * Folded text as runs of ASCII letters and digits, and single characters. The space between two words is implied, so
 * two texts are equal just when their tokens are.
 */
export function visitTokens(folded: string, { word, character }: TokenVisitor): void {
  for (let at = 0; at < folded.length;) {
    const start = at;
    while (at < folded.length && isWordCode(folded.charCodeAt(at))) at++;
    if (at === start) {
      character(folded.charCodeAt(at++));
      continue;
    }
    word(folded.slice(start, at));
    if (folded.charCodeAt(at) === SPACE && isWordCode(folded.charCodeAt(at + 1))) at++;
  }
}

/** A character's name in the vocabulary: three Latin-1 characters that no word has. */
export function keyOfCharacter(code: number): string {
  return String.fromCharCode(0x80 | (code >> 12), 0x80 | ((code >> 6) & 63), 0x80 | (code & 63));
}

/** A token of what is looked for. A word at either end may be part of a longer one. */
export interface SoughtToken {
  key: string;
  mayHaveBefore: boolean;
  mayHaveAfter: boolean;
}

export function soughtIn(folded: string): SoughtToken[] {
  const tokens: { key: string; isWord: boolean }[] = [];
  visitTokens(folded, {
    word: (key) => tokens.push({ key, isWord: true }),
    character: (code) => tokens.push({ key: keyOfCharacter(code), isWord: false }),
  });
  return tokens.map(({ key, isWord }, at) => ({
    key,
    mayHaveBefore: isWord && at === 0,
    mayHaveAfter: isWord && at === tokens.length - 1,
  }));
}
