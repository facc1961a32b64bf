const HAN_DIGITS = '一二三四五六七八九十';
const CIRCLED = '①②③④⑤⑥⑦⑧⑨⑩';
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];

const NUMBER = String.raw`(?:\d{1,3}(?![\d.,]?\d)|[${HAN_DIGITS}](?![${HAN_DIGITS}个些下样直]))`;
const NUMBERS = String.raw`${NUMBER}(?:(?: ?(?:[&/、和与及–-]|and) ?|, ?(?:and )?(?=\d+(?:[:：,]| and| are)))#?${NUMBER}){0,8}`;
const ORDINAL = ORDINALS.join('|');

/** As in `1.`, `(1)`, `1、`, `#1:`, `①` and `1 and 2:`. A range of values, as in `1-2 days`, is none. */
const BARE_LABEL = new RegExp(
  String.raw`^(?:(?:re:? |on |关于 ?)?[(（[#]?(${NUMBERS}) ?(?:[.．:：](?!\d)|[)）\]、—]|- |$)|#(\d{1,3}) |([${CIRCLED}]))`,
  'i',
);
const REFERENCE = new RegExp(
  [
    String.raw`\b(?:comments?|questions?|answers?|suggestions?|feedback|q(?=\d+ ?[:：.)]))[ ]?#?(${NUMBERS})`,
    String.raw`\b((?:${ORDINAL})(?: and (?:${ORDINAL}))?) (?:comment|question|suggestion)`,
    String.raw`(?:批注|评论|意见|问题|建议|反馈) ?#?(${NUMBERS})(?! ?[天次个秒分小周月年条])`,
    String.raw`第 ?(${NUMBERS}|[${HAN_DIGITS}]) ?(?:[条个项](?:批注|评论|意见|问题|建议|反馈)|[条点](?= ?[:：，,（(]|$))`,
  ].join('|'),
  'gi',
);
const NAMES_QUESTION = /^q|question|问题/i;

/** A comment that some words name by its number. */
export interface Reference {
  number: number;
  /** It may count the questions alone. */
  isQuestion: boolean;
}

function numbersIn(text: string): number[] {
  const written = text.toLowerCase().match(new RegExp(String.raw`\d+|${ORDINAL}|[${HAN_DIGITS}${CIRCLED}]`, 'g')) ?? [];
  return written.map(
    (one) => Number(one) || 1 + Math.max(ORDINALS.indexOf(one), HAN_DIGITS.indexOf(one), CIRCLED.indexOf(one)),
  );
}

/** The numbers that some words begin with, as an item of a list does. */
export function labelOf(words: string): number[] {
  return numbersIn(BARE_LABEL.exec(words.trim())?.slice(1).join('') ?? '');
}

/** As in `Comment 2`, `your second question` and `第 2 条批注`. */
export function referencesIn(words: string): Reference[] {
  return [...words.matchAll(REFERENCE)].flatMap(([whole, ...groups]) =>
    numbersIn(groups.join('')).map((number) => ({ number, isQuestion: NAMES_QUESTION.test(whole) })),
  );
}
