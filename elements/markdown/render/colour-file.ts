import { highlightCode } from './highlight-code.js';

export interface ColourRequest {
  path: string;
  code: string;
}

/** A file's coloured stretches, in arrays that pass quickly from a Worker. */
export interface FileColours {
  kinds: string[];
  /** For each stretch: its start and end within its line, and the index of its kind. */
  stretches: Uint32Array;
  /** Where each line's stretches begin in `stretches`, and at last where they all end. */
  lineStarts: Uint32Array;
}

/** Extensions that the highlighter does not know, and a language whose colours suit them. */
const LANGUAGES = new Map(
  Object.entries({
    js: ['mjs', 'cjs'],
    ts: ['mts', 'cts'],
    cpp: ['h', 'hh', 'hpp'],
    css: ['less'],
    html: ['svg', 'xhtml'],
    json: ['jsonl', 'json5', 'ipynb'],
    py: ['pyi'],
  }).flatMap(([language, extensions]) => extensions.map((extension) => [extension, language] as const)),
);

function languageOf(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase();
  if (name.split('.', 1)[0] === 'dockerfile') return 'dockerfile';
  const extension = name.includes('.') ? name.slice(name.lastIndexOf('.') + 1) : '';
  return LANGUAGES.get(extension) ?? extension;
}

/** Colours a file as a whole, so that a string or comment of many lines is right in each. */
export function colourFile({ path, code }: ColourRequest): FileColours {
  const kinds: string[] = [];
  const stretches: number[] = [];
  const lineStarts = [0];
  let column = 0;
  for (const { text, kind } of highlightCode(code, languageOf(path), Infinity)) {
    if (kind && !kinds.includes(kind)) kinds.push(kind);
    for (const [index, { length }] of text.split('\n').entries()) {
      if (index > 0) {
        lineStarts.push(stretches.length);
        column = 0;
      }
      if (kind && length > 0) stretches.push(column, column + length, kinds.indexOf(kind));
      column += length;
    }
  }
  lineStarts.push(stretches.length);
  return { kinds, stretches: Uint32Array.from(stretches), lineStarts: Uint32Array.from(lineStarts) };
}
