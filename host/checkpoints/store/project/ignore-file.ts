import ignore, { type Ignore } from 'ignore';
import { encodingOf } from '../../../contract/text-encoding.js';
import { asGitSpells, pathOfBytes } from '../paths.js';

/** True if a rule ignores the entry, false if one takes it back, and undefined if none names it. */
export type Judge = (name: string, isFolder: boolean) => boolean | undefined;

/** No path is so long, and the library cannot compile a rule of any length. */
const MAX_RULE_LENGTH = 4096;
/** A matcher remembers every path, so it is replaced after so many. */
const PATHS_PER_MATCHER = 10_000;

const newMatcher = (): Ignore => ignore({ ignoreCase: false, allowRelativePaths: true });

/** The library's `**` stops at a line break, which git's does not. */
const matchable = (path: string): string => asGitSpells(path).replace(/[\n\r\u2028\u2029]/g, '\ufffd');

/** Within a line a carriage return is part of a name, as in the usual rule for macOS's `Icon` files. */
const linesOf = (text: string): string[] => text.split(text.includes('\n') ? /\r?\n/ : '\r');

/** The rules of one `.gitignore` or `info/exclude`. They are compiled only if there is something new to judge. */
export class IgnoreFile {
  readonly #text: string;
  #matcher: Ignore | undefined;
  #paths = 0;

  constructor(bytes: Buffer) {
    const encoding = encodingOf(bytes);
    // Git matches bytes, so a rule in a legacy encoding is read as such a name is.
    const text = encoding === 'utf-8' ? pathOfBytes(bytes) : new TextDecoder(encoding).decode(bytes);
    this.#text = text.replace(/^\ufeff/, '');
  }

  /** For the entries of the folder that lies at `prefix` from this file: empty, or ending in a slash. */
  judgeIn(prefix: string): Judge {
    const matcher = this.#matcherFor(matchable(prefix));
    return (name, isFolder) => {
      this.#paths++;
      const { ignored, unignored } = matcher.test(matchable(prefix + name) + (isFolder ? '/' : ''));
      return ignored || unignored ? ignored : undefined;
    };
  }

  #matcherFor(prefix: string): Ignore {
    if (!this.#matcher) {
      const lines = linesOf(this.#text).filter((line) => line.length <= MAX_RULE_LENGTH);
      this.#matcher = newMatcher().add(lines.map(matchable));
    } else if (this.#paths > PATHS_PER_MATCHER) {
      this.#matcher = newMatcher().add(this.#matcher);
      this.#paths = 0;
    }
    if (prefix === '' || !this.#matcher.test(prefix).ignored) return this.#matcher;
    // Another file took back a folder that this one ignores, and the library would go on ignoring all that is in it.
    const depth = prefix.split('/').length - 1;
    const parents = Array.from({ length: depth }, (_, level) => `!/${'*/'.repeat(level + 1)}`);
    return newMatcher().add(this.#matcher).add(parents);
  }
}
