import { fold, tidy, UNSPACED } from './fold.js';

/** Folded text that leads from one cut of a term to a later one. Empty text is a particle that may be missing. */
export interface Piece {
  from: number;
  to: number;
  text: string;
}

/** A document holds a term if it holds every piece on some way from cut 0 to `end`. Pieces are in the order of `from`. */
export interface Term {
  pieces: Piece[];
  end: number;
}

/** Terms that must all occur. */
export type Query = Term[];

const PHRASE = /["＂“”]([^"＂“”]+)["＂“”]|[「『]([^」』]+)[」』]|《([^》]+)》|(?<![a-z\d])['‘](.+?)['’](?![a-z\d])/gi;
const BETWEEN_WORDS = new RegExp(
  String.raw`[\s"＂“”「」『』《》【】（）。、;；！？…]|——|(?<!\d)[,，：]|[,，：](?!\d)|(?<=[${UNSPACED}])[:!?()]|[:!?()](?=[${UNSPACED}])`,
);
/** Chinese is no part of a name in code, so a mark between it and more of it, or a word's end, is punctuation. */
const BESIDE_CHINESE =
  /(?<=^|\p{sc=Han})[\p{P}\p{Sm}]+(?=\p{sc=Han})|(?<=\p{sc=Han})[\p{P}\p{Sm}]+$|(?<=[a-z\d])[-/|·&~](?=\p{sc=Han})|(?<=\p{sc=Han})[/|·&~](?=[a-z\d])/u;
const FILE_NAME = /\.[a-z][a-z\d]{0,4}$|\\/;
/** Where one writer puts a space and another does not: `Node22`, `30ms`, `rate-limiter`. */
const SPACE_OR_NOT = /(?<=[a-z]{2})(?=\d)|(?<=\d)(?=[a-z]{2})|(?<=[a-z]{2})-(?=[a-z]{2})/g;
/** Marks that belong to the sentence around a word, or to its Markdown. `C++`, `.env` and `run()` keep theirs. */
const AROUND_WORD = /^\((?=[^)]*\)?[.:!?]*$)(?!\))|(?<=^[^(]*)\)[.:!?]*$|(?<=[\p{L}\p{N}+#)])[.:!?]+$/u;
const MARKED = /^(?:\*\*(.+)\*\*|`(.+)`)$/;
const IS_UNSPACED = new RegExp(`^[${UNSPACED}]`);
const PARTICLE = /^[的了和与及]$/;
/** A single Chinese character is in nearly every document, so it never counts alone. */
const LEAST_PIECE = 2;
const LONG_TERM = 8;

function bare(word: string): string {
  const [, bold, code] = MARKED.exec(word) ?? [];
  const inner = bold ?? code ?? word.replace(AROUND_WORD, '');
  return inner === word ? word : bare(inner);
}

function whole(text: string): Term {
  return { pieces: [{ from: 0, to: 1, text }], end: 1 };
}

function partsOf(word: string): string[] {
  return FILE_NAME.test(word) ? [word] : word.split(BESIDE_CHINESE);
}

function spellingsOf(text: string): string[] {
  return [...new Set([text, text.replace(SPACE_OR_NOT, ' ')])];
}

/** Each Chinese character, and each run of anything else. A name such as `文档/说明.md` is not parted at its marks. */
function unitsOf(word: string): string[] {
  const units: string[] = [];
  let previous = '';
  for (const character of word) {
    const pair = [previous, character];
    const isCut = pair.some((each) => IS_UNSPACED.test(each)) && !/[./\\_-]/.test(pair.join(''));
    units.push(isCut ? character : `${units.pop() ?? ''}${character}`);
    previous = character;
  }
  return units;
}

/**
 * Chinese is typed without spaces, so 数据库迁移 also stands for 数据库 and 迁移. No dictionary says where it parts: any
 * pieces of two characters or more will do, if the document has them all.
 */
function termOf(word: string): Term {
  const units = unitsOf(word);
  const isLatinWord = (unit: string | undefined): boolean => unit === undefined || /[a-z]{2}/.test(unit);
  // In 修bug the character is a word, and the English one keeps the search narrow.
  const weights = units.map((unit, at) =>
    IS_UNSPACED.test(unit) && isLatinWord(units[at - 1]) && isLatinWord(units[at + 1])
      ? LEAST_PIECE
      : Array.from(unit).length,
  );
  const isEnough = (from: number, to: number): boolean =>
    weights.slice(from, to).reduce((sum, weight) => sum + weight, 0) >= LEAST_PIECE;
  if (units.length === 1 || units.every((unit) => PARTICLE.test(unit)))
    return { pieces: spellingsOf(word).map((text) => ({ from: 0, to: 1, text })), end: 1 };

  // A long one is mostly pasted, and is found sooner whole.
  const pieces: Piece[] = units.length >= LONG_TERM ? [{ from: 0, to: units.length, text: word }] : [];
  for (const [from, unit] of units.entries()) {
    if (PARTICLE.test(unit)) pieces.push({ from, to: from + 1, text: '' });
    let firstCut: number | undefined;
    for (let to = from + 1; to <= units.length; to++) {
      // A piece that can itself be parted adds no way.
      if (firstCut !== undefined && isEnough(firstCut, to)) break;
      if (!isEnough(from, to)) continue;
      firstCut ??= to;
      for (const text of spellingsOf(units.slice(from, to).join(''))) pieces.push({ from, to, text });
    }
  }
  return { pieces, end: units.length };
}

/** Reads what a person typed. Quotes of either language make a phrase. */
export function parseQuery(typed: string): Query {
  const text = tidy(typed);
  const quoted = Array.from(text.matchAll(PHRASE), (match) => match.slice(1).join(''));
  const phrases = new Set(quoted.map((phrase) => fold(tidy(phrase.replace(/(\*\*|`)(.+?)\1/g, '$2')))));
  const unquoted = text.replace(PHRASE, ' ').split(BETWEEN_WORDS);
  const words = new Set(unquoted.flatMap((word) => partsOf(bare(fold(word)))));
  phrases.delete('');
  words.delete('');
  // Longer words are rarer, and leave less to look through for the others.
  const terms = [...[...phrases].map(whole), ...[...words].sort((a, b) => b.length - a.length).map(termOf)];
  // Punctuation alone is looked for as it is.
  return terms.length > 0 || text === '' ? terms : [whole(fold(text))];
}
