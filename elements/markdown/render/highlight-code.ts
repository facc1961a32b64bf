import { SugarHigh, tokenize } from 'sugar-high/core';
import { lang, languages } from 'sugar-high/lang';
import { MAX_HIGHLIGHT_LENGTH } from './limits.js';

export interface CodeToken {
  text: string;
  /** Absent for text in the ordinary colour. */
  kind?: string;
}

/** Only these get a span. Colouring every name and sign would triple the size of the page. */
const COLOURED = new Set(['keyword', 'string', 'class', 'entity', 'comment']);
const DIFF_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'comment' };

export function isKnownLanguage(name: string): boolean {
  return name === 'mermaid' || lang(name) !== undefined;
}

/** Joins uncoloured neighbours, so that no emoji or joined word is written in pieces. */
function joined(tokens: readonly CodeToken[]): CodeToken[] {
  const result: CodeToken[] = [];
  for (const token of tokens) {
    const last = result.at(-1);
    if (last && !last.kind && !token.kind) last.text += token.text;
    else result.push(token);
  }
  return result;
}

/** Splits code into coloured pieces that, joined, are exactly the code. */
export function highlightCode(code: string, languageName: string, maxLength = MAX_HIGHLIGHT_LENGTH): CodeToken[] {
  const id = code.length <= maxLength ? lang(languageName) : undefined;
  if (id === undefined || id === 'plaintext') return [{ text: code }];
  if (id === 'diff') return code.split(/(?<=\n)/).map((text) => ({ text, kind: DIFF_KINDS[text.charAt(0)] }));

  const tokens = tokenize(code, languages.find((language) => language.id === id)?.config).map(
    ([type, text]): CodeToken => {
      const kind = SugarHigh.TokenTypes[type] ?? '';
      return COLOURED.has(kind) ? { text, kind } : { text };
    },
  );
  return tokens.map((token) => token.text).join('') === code ? joined(tokens) : [{ text: code }];
}
