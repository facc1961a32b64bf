// Which backslashes separate the parts of a Windows path, and so escape nothing.
import { CJK } from './rule.js';

const NAME = `A-Za-z\\d\\u00c0-\\u024f\\u0400-\\u04ff${CJK}`;
/** A path ends at a space, a cell's edge, code or Chinese punctuation. */
const WORD = /[^\s|`，。；：！？、]+/g;
/** A drive, a variable, a placeholder, or the current, parent or home folder. The match ends before the separator. */
const ROOT =
  /(?<![A-Za-z\d])[A-Za-z]:(?=\\)|%\w+(?:\(x86\))?%(?=\\)|\$(?:env:\w+|[A-Z_]{3,}|\{\w+\}|\(\w+\))(?=\\)|(?<![\w.\\])(?:\.\.?|~)(?=\\)|(?<!\\)(?:<[\w\u4e00-\u9fff-]+>|\{\w+\})(?=\\[._@$]\w)/;
/** A path from the top of a drive, or a regular expression, whose backslashes are all its own. */
const WHOLE = /(?<![\w\\])\\[._@$]\w+\\[A-Za-z\d]|(?<!\\)\\[dswDSW][+*?{]/;
const SERVER = new RegExp(`(?<![\\w\\\\:.%${CJK}])\\\\\\\\[\\w${CJK}]{2}|(?<!\\\\)\\\\\\\\[\\w.$?${CJK}-]+\\\\[^\\\\]`);
/** What nobody would write as an escape. */
const SEPARATOR = new RegExp(
  [
    `[${NAME}_)\\]*]\\\\[${NAME}]`,
    `[${NAME}]_{0,2}\\\\(?:[@.][A-Za-z]|\\.\\.|\\*\\.[\\w*{]|\\*\\*?\\\\[^*]|__)`,
    '(?<![\\w-])(?:src|lib|docs|dist|node_modules|packages|pages|components|assets|tests|scripts)\\\\[_*]',
  ].join('|'),
);
/** Someone who escapes one underscore in a name escapes them all. */
const MIXED_UNDERSCORES = /^(?=.*[A-Za-z\d]_[A-Za-z\d])(?=.*\w\\_)/;
const FIRST_SEPARATOR = new RegExp(`(?<=[${NAME}_*])\\\\`);
/** A path can go on after a space, as in `C:\Program Files (x86)\…`, unless it looks finished. */
const FINISHED = /(?:[,.;:\\"']|\.[A-Za-z]\w{0,4}\)?)$/;
const PART_OF_NAME = /^[A-Z\d(&-]/;
/** A pipe, or a quotation mark within a word, is in no path. */
const ESCAPE_ANYWAY = /^(?:\||"\w)/;
const MAX_SPACES_IN_NAME = 3;

/** Where the separators of a word begin, if it is a path. A path with every separator doubled is escaped already. */
function firstSeparator(word: string): number | undefined {
  const root = ROOT.exec(word);
  const afterRoot = root ? root.index + root[0].length : -1;
  const server = word.search(SERVER);
  if (server >= 0 && (afterRoot < 0 || server < afterRoot)) return server;
  if (root && word[afterRoot + 1] !== '\\') return afterRoot;
  if (WHOLE.test(word)) return 0;
  if (word.startsWith('/')) return undefined;
  return SEPARATOR.test(word) || MIXED_UNDERSCORES.test(word) ? Math.max(0, word.search(FIRST_SEPARATOR)) : undefined;
}

/** The offsets of the separators in one line. */
export function* separatorsIn(line: string): Generator<number> {
  let pathEnd = -2;
  let spaces = 0;
  for (const { 0: word, index } of line.matchAll(WORD)) {
    const followsPath = index === pathEnd + 1 && line[pathEnd] === ' ';
    const end = index + word.length;
    if (!word.includes('\\')) {
      if (followsPath && PART_OF_NAME.test(word) && !FINISHED.test(word) && ++spaces < MAX_SPACES_IN_NAME)
        pathEnd = end;
      continue;
    }
    const goesOn = followsPath && /^[^\\]+\\(?!\\)/.test(word);
    const first = goesOn ? 0 : firstSeparator(word);
    if (first === undefined) continue;
    for (let at = word.indexOf('\\', first); at >= 0; at = word.indexOf('\\', at + 1))
      if (!ESCAPE_ANYWAY.test(line.slice(index + at + 1, index + at + 3))) yield index + at;
    pathEnd = FINISHED.test(word) ? -2 : end;
    spaces = 0;
  }
}
