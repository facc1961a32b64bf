/** A run of the characters of a path, and then its lines as in `a.ts:3-5` or `a.ts#L3`. */
const FILE_NAME = /([\p{L}\p{N}_@./\\-]+)(?:(?::|#L)(\d+(?:[-–]L?\d+)?))?/gu;
const LIKE_A_FILE = /\/[^/]*\.\w+$|\w\w\.[a-z]{1,4}$/;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
/** A name with a space or a Chinese character cannot be told from the words around it, so it is looked for whole. */
const UNUSUAL_PATH = /[^\w@./-]/;

const RANGE = String.raw`(\d+)(?: ?(?:[-–~到至]|to) ?L?(\d+))?`;
const RANGES = String.raw`${RANGE}(?:(?:,? (?:and|or|&) | ?[,，、/和与及] ?)L?${RANGE})*`;
const LINES = new RegExp(String.raw`\b(?:lines? |L)${RANGES}\b|第 ?${RANGES} ?行`, 'gi');

/** What some words point at. */
export interface Mentions {
  /** Those of the given paths that they name. */
  paths: Set<string>;
  /** Whether they name any other file, or a name that several of the paths have. */
  namesOtherFile: boolean;
  lines: [number, number][];
}

function rangesIn(text: string): [number, number][] {
  return [...text.matchAll(new RegExp(RANGE, 'gi'))].map(([, first, last = first]) => [Number(first), Number(last)]);
}

export function mentionsIn(words: string, paths: readonly string[]): Mentions {
  const found: Mentions = {
    paths: new Set(),
    namesOtherFile: false,
    lines: (words.match(LINES) ?? []).flatMap(rangesIn),
  };
  let rest = words;
  for (const path of paths.filter((one) => UNUSUAL_PATH.test(one)).sort((a, b) => b.length - a.length)) {
    if (rest.includes(path)) found.paths.add(path);
    // The stand-in keeps any lines that follow the name.
    rest = rest.replaceAll(path, ' file');
  }
  for (const [, written = '', lines = ''] of rest.replace(UNSPACED, ' ').matchAll(FILE_NAME)) {
    const name = written.replaceAll('\\', '/').replace(/^\.\/|\.{1,3}$/g, '');
    // A bare word such as "test" may be a file's whole name, and is far more often just a word.
    if (/^[a-z]+$/.test(name) && lines === '') continue;
    const [only, ...others] = paths.includes(name) ? [name] : paths.filter((path) => path.endsWith(`/${name}`));
    if (only !== undefined && others.length === 0) found.paths.add(only);
    else if (only !== undefined || LIKE_A_FILE.test(name)) found.namesOtherFile = true;
    if (/[a-z]/i.test(name)) found.lines.push(...rangesIn(lines));
  }
  return found;
}
