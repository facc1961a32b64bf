/** Everything but the characters of ordinary English and Chinese text, which are spared the slower search. */
const UNUSUAL = /[^\t\n -~\u00a0-\u00ac\u00ae-\u02ff\u2010-\u2027\u2190-\u27ff\u3001-\u3029\u4e00-\u9fff\uff01-\uff9f]/;

const PICTURE = String.raw`\p{Extended_Pictographic}[\ufe0e\ufe0f\p{Emoji_Modifier}]?`;
const JOINING = String.raw`[\p{L}\p{M}](?<![\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Han}\p{DI}])`;
/** Where such characters do their visible job: in emoji and flags, and between the letters of Persian or Hindi. */
const AT_WORK = [
  String.raw`\u{1f3f4}\u{e0067}\u{e0062}(?:\u{e0065}\u{e006e}\u{e0067}|\u{e0073}\u{e0063}\u{e0074}|\u{e0077}\u{e006c}\u{e0073})\u{e007f}`,
  String.raw`${PICTURE}(?:\u200d${PICTURE})*`,
  String.raw`[\d#*]\ufe0f\u20e3`,
  String.raw`[\u200c\u200d](?<=${JOINING}.)(?=${JOINING})`,
].join('|');
/** Characters that draw nothing, reorder their neighbours, or pile up over the lines around them. */
const UNSEEN = String.raw`(?![\t\n])[\p{Cc}\p{DI}\u2028\u2029\u2800\ufff9-\ufffc]|\p{M}(?<=\p{M}{5})`;

const FIRST_TAG = 0xe0020;
const LAST_TAG = 0xe007e;
const TAG_OFFSET = 0xe0000;

let pattern: RegExp | undefined;

/** A run of characters that a reader would not see. */
export interface InvisibleRun {
  index: number;
  characters: string;
}

export function invisibleRuns(text: string): InvisibleRun[] {
  if (!UNUSUAL.test(text)) return [];
  pattern ??= new RegExp(`${AT_WORK}|((?:${UNSEEN})+)`, 'gu');
  return [...text.matchAll(pattern)].flatMap(({ 1: characters, index }) => (characters ? [{ index, characters }] : []));
}

/** What stands for an invisible character. Tag characters spell words that a model can read, so they are spelled out. */
export function standInFor(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  if (code >= FIRST_TAG && code <= LAST_TAG) return String.fromCodePoint(code - TAG_OFFSET);
  return `<U+${code.toString(16).toUpperCase().padStart(4, '0')}>`;
}
