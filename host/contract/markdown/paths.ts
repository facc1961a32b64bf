import type { Text } from 'mdast';
import type { Construct } from 'micromark-util-types';
import { NameMarks } from './name-marks.js';
import { separatorsIn } from './path-separators.js';
import type { Rule } from './rule.js';

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    pathSeparator: 'pathSeparator';
  }
}

/** A star or an underscore beside something that only a glob, a name or a sum puts there. */
const NAME_MARKS =
  /[/\\][*_]|[*_][/\\]|[*_]\.[a-z{*[]|\*[-_]|[-_.:]\*(?!\*)|[(["']\*[)\]"']|\*(?:kw)?args|\._|__|\b_[\w-]{1,40}[./\\]|[\w)\]%]\*\*?[\w(]|(?:char|int|void|_t) \*/;
const BLOCK_START = /^[ \t>]*(?:$|[-+*|] |#|\d+[.)] )/;
const BACKSLASH = 92;

/** The offsets of the backslashes, stars and underscores that are characters of a path or a name. */
export function keptMarks(text: string): Set<number> {
  const kept = new Set<number>();
  const names = NAME_MARKS.test(text) ? new NameMarks(kept) : undefined;
  if (!names && !text.includes('\\')) return kept;
  let start = 0;
  for (const line of text.split('\n')) {
    if (line.includes('\\')) for (const index of separatorsIn(line)) kept.add(start + index);
    if (BLOCK_START.test(line)) names?.endParagraph();
    names?.read(line, start);
    start += line.length + 1;
  }
  return kept;
}

/** Paths, globs and names keep every character. */
export function paths(text: string): Rule | undefined {
  const kept = keptMarks(text);
  if (kept.size === 0) return undefined;
  const keptMark: Construct = {
    name: 'keptMark',
    tokenize(effects, ok, nok) {
      if (!kept.has(this.now().offset)) return nok;
      return (code) => {
        const type = code === BACKSLASH ? 'pathSeparator' : 'data';
        effects.enter(type);
        effects.consume(code);
        effects.exit(type);
        return ok;
      };
    },
  };
  // A separator is a text node of its own, so that whoever maps text to its source cannot take two for an escape.
  // It has another type until the tree is built, or the text after it would be added to it.
  const separators: { type: string }[] = [];
  return {
    syntax: { text: { [BACKSLASH]: keptMark, 42: keptMark, 95: keptMark }, string: { [BACKSLASH]: keptMark } },
    tree: {
      enter: {
        pathSeparator(token) {
          const separator = { type: 'pathSeparator', value: '\\' };
          separators.push(separator);
          this.enter(separator as Text, token);
          this.exit(token);
        },
      },
      transforms: [
        () => {
          for (const separator of separators) separator.type = 'text';
        },
      ],
    },
  };
}
