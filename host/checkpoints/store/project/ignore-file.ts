import ignore, { type Ignore } from 'ignore';
import { encodingOf } from '../../../contract/text-encoding.js';
import { asGitSpells, pathOfBytes } from '../paths.js';

/** True if a rule ignores the entry, false if one takes it back, and undefined if none names it. */
export type Judge = (name: string, isFolder: boolean) => boolean | undefined;

const newMatcher = (): Ignore => ignore({ ignoreCase: false, allowRelativePaths: true });

/** The library's `**` stops at a line break, which git's does not. */
const matchable = (path: string): string => asGitSpells(path).replace(/[\n\r\u2028\u2029]/g, '\ufffd');

/** Within a line a carriage return is part of a name, as in the usual rule for macOS's `Icon` files. */
const linesOf = (text: string): string[] => text.split(text.includes('\n') ? /\r?\n/ : '\r');

const parentRules: Ignore[] = [];

/** Takes back every folder at one depth. */
function takingBack(depth: number): Ignore {
  parentRules[depth] ??= newMatcher().add(`!/${'*/'.repeat(depth)}`);
  return parentRules[depth];
}

/** The rules of one `.gitignore` or `info/exclude`. They are compiled only if there is something new to judge. */
export class IgnoreFile {
  readonly #text: string;
  #rules: Ignore | undefined;

  constructor(bytes: Buffer) {
    const encoding = encodingOf(bytes);
    // Git matches bytes, so a rule in a legacy encoding is read as such a name is.
    const text = encoding === 'utf-8' ? pathOfBytes(bytes) : new TextDecoder(encoding).decode(bytes);
    this.#text = text.replace(/^\ufeff/, '');
  }

  get hasRules(): boolean {
    return /^[^#\s]/m.test(this.#text);
  }

  /** For the entries of the folder that lies at `prefix` from this file: empty, or ending in a slash. */
  judgeIn(prefix: string): Judge {
    this.#rules ??= newMatcher().add(linesOf(this.#text).map(matchable));
    // A matcher remembers every path, so each folder gets its own.
    const matcher = newMatcher().add(this.#rules);
    // The library would judge the parents by this file alone, though another file may have taken them back.
    const depth = prefix.split('/').length - 1;
    for (let level = 1; level <= depth; level++) matcher.add(takingBack(level));
    return (name, isFolder) => {
      const { ignored, unignored } = matcher.test(matchable(prefix + name) + (isFolder ? '/' : ''));
      return ignored || unignored ? ignored : undefined;
    };
  }
}
