/** Whether one text reads as a revision of another. The middle two are guesses. */
export type Likeness = 'same' | 'likely' | 'unlikely' | 'unrelated';

/** The opening tells what a plan is about, and reading no further keeps the comparison quick. */
const SAMPLE_LENGTH = 24_000;

/** Words that any two plans share. */
const COMMON = new Set(
  `a all an and any are as at be by can do each for from has have if in into is it its no not of on or so that the then
  this to we when will with add build change changes check code create file files goal implement implementation make new
  docs existing overview plan proposal read readme run step steps summary task test tests unit update use verify write
  计划 方案 步骤 目标 测试 添加 实施`.split(/\s+/),
);

/** A word, or each pair of neighbours in a script that is written without spaces. */
const WORD =
  /(?=([\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]{2}))|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}])\p{L})+/gu;
const TITLE = /^# +(.*)/m;
/** Headings and bold labels come from a template. */
const SCAFFOLD = /^(?:#{2,6} .*|\*\*[^*\n]{1,30}[:：]\*\*)/gm;

/** The least share of common phrases for each likeness. */
const SAME_STEPS = 0.85;
const SAME_DESPITE_TITLE = 0.6;
const SAME = 0.45;
const LIKELY = 0.25;
const UNLIKELY = 0.12;
/** In texts of this many words, shared words say half as much as they do in a single sentence. */
const HALF_WEIGHT_WORDS = 40;
const STEM_LENGTH = 4;

/** The words that say what a text is about. */
export function wordsOf(text: string): string[] {
  return Array.from(text.toLowerCase().matchAll(WORD), ([word, pair]) => pair ?? word).filter(
    (word) => !COMMON.has(word),
  );
}

function bodyOf(sample: string): string[] {
  const words = wordsOf(sample.replace(SCAFFOLD, ''));
  return words.length > 0 ? words : wordsOf(sample);
}

function titleOf(sample: string): string {
  return wordsOf(TITLE.exec(sample)?.[1] ?? '').join(' ');
}

function pairsOf(words: readonly string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index] ?? ''} ${word}`);
}

/** All that a text is compared by. Making it is most of the work. */
export interface Sketch {
  sample: string;
  title: string;
  wordCount: number;
  words: Set<string>;
  pairs: Set<string>;
}

export function sketchOf(text: string): Sketch {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const body = bodyOf(sample);
  return {
    sample,
    title: titleOf(sample),
    wordCount: body.length,
    words: new Set(body),
    pairs: new Set(pairsOf(body)),
  };
}

/** The share of the smaller set that the larger one holds, so that a plan may grow or shrink. */
function overlap(first: ReadonlySet<string>, second: ReadonlySet<string>): number {
  const shared = [...first].filter((item) => second.has(item)).length;
  return shared / Math.max(1, Math.min(first.size, second.size));
}

/** From 0 to 1. Long plans of one project share most words, so there it is pairs of words that count. */
function measure(before: Sketch, after: Sketch): number {
  if (before.wordCount === 0 || after.wordCount === 0) return LIKELY;
  const weight = HALF_WEIGHT_WORDS / (HALF_WEIGHT_WORDS + Math.max(before.wordCount, after.wordCount));
  return weight * overlap(before.words, after.words) + (1 - weight) * overlap(before.pairs, after.pairs);
}

/** Whether two titles name different things. `Cache` and `Caching` do not. */
function areApart(titles: readonly string[]): boolean {
  const [first, second] = titles.map((title) => new Set(title.split(' ').map((word) => word.slice(0, STEM_LENGTH))));
  return first !== undefined && second !== undefined && overlap(first, second) <= 0.5;
}

/** Short plans on different subjects may share all their routine steps, so what they share proves less. */
function isShortAndRetitled(earlier: Sketch, later: Sketch, titles: readonly string[]): boolean {
  const untitled = ({ sample }: Sketch): Sketch => sketchOf(sample.replace(TITLE, ''));
  const isShort = Math.min(earlier.wordCount, later.wordCount) < HALF_WEIGHT_WORDS;
  return isShort && areApart(titles) && measure(untitled(earlier), untitled(later)) < SAME_STEPS;
}

export function likenessOfSketches(earlier: Sketch, later: Sketch): Likeness {
  const share = measure(earlier, later);
  const titles = [earlier.title, later.title].filter(Boolean);
  if (titles.length === 2 && titles[0] === titles[1]) return share >= LIKELY ? 'same' : 'likely';
  if (share >= LIKELY && isShortAndRetitled(earlier, later, titles))
    return share >= SAME_DESPITE_TITLE ? 'likely' : 'unlikely';
  if (share >= (titles.length === 2 ? SAME_DESPITE_TITLE : SAME)) return 'same';
  if (share >= LIKELY) return 'likely';
  return share >= UNLIKELY ? 'unlikely' : 'unrelated';
}

export function likenessOf(earlier: string, later: string): Likeness {
  return likenessOfSketches(sketchOf(earlier), sketchOf(later));
}
