const HAN_DIGITS = '一二三四五六七八九十';
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
const CARDINALS = ['one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten'];
/** A longer range is not one of comments. */
const MAX_RANGE = 20;
const LOOK_BACK = 20;

const NUMBER = String.raw`(?:\d{1,3}(?![\d.,]?\d)|[${HAN_DIGITS}](?![${HAN_DIGITS}个些下样直]))`;
const NUMBERS = String.raw`${NUMBER}(?:(?: ?(?:[&/、和与及–-]|and) ?|, ?(?:and )?(?=\d+(?:[:,]| and| are)))#?${NUMBER}){0,8}`;
const ORDINAL = String.raw`${ORDINALS.join('|')}|\d{1,2}(?:st|nd|rd|th)`;
const CARDINAL = CARDINALS.join('|');
const LABEL_NAME = '(?:re:?|on|point|item|note|reply|response|a|c|r|关于|针对|回复|回答|答复?) ?';

/** As in `1.`, `(1)`, `1、`, `#1:`, `Point 1:` and `1 and 2:`. A range of values, as in `1-2 days`, is none. */
const BARE_LABEL = new RegExp(
  String.raw`^(?:${LABEL_NAME})?(?:[([【#]?(${NUMBERS}) ?(?:[.:](?!\d)|[)\]】、—]|[-–] |$)|#(\d{1,3})[ ,])`,
  'i',
);
/** As in `First,`, `Secondly:` and `第一，`. */
const SPELLED_LABEL = new RegExp(String.raw`^(?:(${ORDINALS.join('|')})(?:ly)?|第([${HAN_DIGITS}]))[,:、]`, 'i');
const REFERENCE = new RegExp(
  [
    String.raw`\b(?:comments?|questions?|answers?|suggestions?|feedback|q(?=\d+ ?[:.)]))[ ]?#?(${NUMBERS})`,
    String.raw`\b(?:comment|question) (${CARDINAL})(?= ?[:.,—–])`,
    String.raw`\b((?:${ORDINAL})(?: and (?:${ORDINAL}))?) (?:comment|question|suggestion)`,
    String.raw`\byour (${ORDINAL}) (?:point|note)`,
    String.raw`(?:批注|评论|意见|问题|建议|反馈) ?#?(${NUMBERS})(?! ?[天次个秒分小周月年条])`,
    String.raw`第 ?(${NUMBERS}|[${HAN_DIGITS}]) ?(?:[条个项](?:批注|评论|意见|问题|建议|反馈)|[条点](?= ?[:,(]|$))`,
  ].join('|'),
  'gi',
);
const NAMES_QUESTION = /^q|question|问题/i;
/** What comes before a comment that an answer to another only points to. */
const POINTS_AWAY = /(?:\b(?:see|unlike|as (?:in|with)|same as)(?: also)?(?: your)? |[见同])$/i;

/** A comment that some words name by its number. */
export interface Reference {
  number: number;
  /** It may count the questions alone. */
  isQuestion: boolean;
}

/** With circled, keycap and full-width numbers and punctuation written plainly, and no opening emoji. */
function plainly(words: string): string {
  return words
    .replace(/[①-⑳]|\d\uFE0F?\u20E3/g, (mark) => `${parseInt(mark.normalize('NFKC'), 10)}) `)
    .normalize('NFKC')
    .replace(/^(?:\s|\p{Extended_Pictographic}|\uFE0F)+/u, '');
}

function valueOf(word: string): number {
  return parseInt(word, 10) || 1 + Math.max(ORDINALS.indexOf(word), CARDINALS.indexOf(word), HAN_DIGITS.indexOf(word));
}

function numbersIn(text: string): number[] {
  const written = new RegExp(String.raw`(\d+|${ORDINAL}|${CARDINAL}|[${HAN_DIGITS}])(?: ?[-–] ?#?(\d+))?`, 'g');
  return [...text.toLowerCase().matchAll(written)].flatMap(([, from = '', to = from]) => {
    const first = valueOf(from);
    const length = valueOf(to) - first + 1;
    return length > MAX_RANGE ? [] : Array.from({ length }, (_, index) => first + index);
  });
}

/** The numbers that some words begin with, as an item of a list does. */
export function labelOf(words: string): number[] {
  const opening = plainly(words).trim();
  const label = BARE_LABEL.exec(opening) ?? SPELLED_LABEL.exec(opening);
  return numbersIn(label?.slice(1).join('') ?? '');
}

/** As in `Comment 2`, `your second question` and `第 2 条批注`. */
export function referencesIn(words: string): Reference[] {
  return [...plainly(words).matchAll(REFERENCE)]
    .filter(({ input, index }) => !POINTS_AWAY.test(input.slice(Math.max(0, index - LOOK_BACK), index)))
    .flatMap(([whole, ...groups]) =>
      numbersIn(groups.join('')).map((number) => ({ number, isQuestion: NAMES_QUESTION.test(whole) })),
    );
}
