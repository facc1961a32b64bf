// Where a formula ends, and whether it is one at all: its marks also stand in prices, shell code and escapes.
import { CJK, matchAt } from './rule.js';

/** A longer formula is ordinary text. This also bounds every look ahead. */
export const MAX_FORMULA_LENGTH = 5000;

/** Each stops at the next mark of its kind, so that no stretch of text is searched over and over. */
const DOLLAR = /\$((?:[^$\\\n]|\\.|\n(?![ \t>]*\n))+)(\$)(?!\$)/y;
const DOLLAR_AROUND_CODE = /\$`([^`\n]+)`\$/y;
const TWO_DOLLARS = /\$\$((?:[^$\\]|\\[^]|\$(?!\$))+)(\$\$)?/y;
const PARENTHESES = /\\\(((?:[^\\]|\\[^()])+)(\\\))/y;
const BRACKETS = /\\\[((?:[^\\]|\\[^[\]])+)(\\\])?/y;
/** LaTeX's own displays, which need no marks around them. */
const ENVIRONMENT = /\\begin\{((?:equation|align(?:ed)?|gather(?:ed)?|multline|cases|[pbv]?matrix)\*?)\}/y;

const BLANK_LINE = /\n[ \t>]*\n/;
const OTHER_BLOCK = /\n[ \t>]*(?:#{1,6}\s|```|~~~|\[[^\]\n]{1,99}\]:)/;
/** A line that would underline a heading, begin a list or end the paragraph. */
const MISREAD_LINE = /\n[ \t>]*(?:\n|[=-]+[ \t]*\n|[-+*] |\d+[.)] )/;
/** A sentence's full stop after a formula is set with it. */
const REST_OF_LINE = /([.,;。，；]?)[ \t]*(?:\n|$)/y;

/** A command, a script or a relation. `user_id` and `\_` are no such sign. */
const SIGN = /\\[a-zA-Z{,;|]|\^|(?<![A-Za-z\d\\]{2}|\\)_|_\{|[=<>+×÷±≤≥≠≈→∑√∞α-ωΑ-Ω]/;
/** Braces hold a formula's own words, as in `\text{if it fails}`. */
const COMMANDS_AND_GROUPS = /\\[a-zA-Z]+|\{[^{}]*\}/g;
const WORD = /(?<![\w\\])(?!(?:log|sin|cos|tan|exp|max|min|mod|lim|sum)\b)[A-Za-z]{3,}(?![\w(])|\b(?:or|to|is|of)\b/;
const TWO_WORDS = /(?<![\w\\])[A-Za-z]{2,},?\s+[A-Za-z]{3,}(?![\w(])|(?<![\w\\])[A-Za-z]{3,},?\s+[A-Za-z]{2}\b/;
const CHINESE = new RegExp(`[${CJK}]`);
const CHINESE_PUNCTUATION = /[，。；：！？、]/;
/** Code, a link, bold type or a Windows path: the marks around it belong to different things. */
const NOT_TEX = /`|\]\((?:https?:|[.#/])|(?:^|\s)\*\*[^\s*]|\b[A-Z]:\\[A-Z\d_.]/;
/** How a price or a variable begins. */
const AMOUNT_OR_VARIABLE = /^(?:\d|[A-Z][A-Z\d_]{3}|\{\w+\}|env:)/;
/** No formula begins with the first kind or ends with the second, but the gap between two prices or variables does. */
const LOOSE_END = /^[),;:/?!@#%"'”’）]|[(,;:/=&"“（~～–—]$|(?<![\^_])[-+]$/;
/** No price or variable reads like this, so it may touch a word: `5$\times$`, `H$_2$O`, `$2^n$ms`. */
const ONLY_TEX = /^(?:\\[a-zA-Z]{2}[^\s/]*|[_^]\w|\w+\^\w+|\w*[_^]\{[^{}]+\})$/;

function bare(tex: string): string {
  return tex.replace(COMMANDS_AND_GROUPS, '#');
}

function isSentence(tex: string): boolean {
  const outside = bare(tex);
  if (/\\[a-zA-Z]{2}/.test(tex)) return false;
  if (CHINESE.test(outside)) return !/[=≤≥≈×]/.test(tex) || CHINESE_PUNCTUATION.test(outside);
  return CHINESE_PUNCTUATION.test(outside) || (TWO_WORDS.test(outside) && !tex.includes('='));
}

/** For marks that say little by themselves: it has a sign of mathematics, or else no word. */
function readsAsFormula(tex: string): boolean {
  return !isSentence(tex) && /[^\s.…]/.test(tex) && (SIGN.test(tex) || !WORD.test(bare(tex)));
}

function isPadded(tex: string): boolean {
  return /^\s/.test(tex) && /\s$/.test(tex);
}

/** What stands between a pair of marks, and the few characters before and after them. */
interface Candidate {
  tex: string;
  before: string;
  after: string;
}

function isBetweenDollars({ tex, before, after }: Candidate): boolean {
  const trimmed = tex.trim();
  if (ONLY_TEX.test(tex) && !LOOSE_END.test(tex) && !before.endsWith('$')) return true;
  if (/(?:[\w$]|\w\.)$/.test(before) || LOOSE_END.test(trimmed)) return false;
  // What follows would make this dollar the start of another price or variable. `$n$th` and `$t$ms` are formulas.
  if (/^(?!(?:th|m?s|[KMGT]B)\b)[\w{]/.test(after) || (tex.startsWith('(') && after.startsWith('('))) return false;
  const outside = bare(trimmed);
  const hasWords = WORD.test(outside) || CHINESE.test(outside) || /^[A-Z][A-Z\d_]{3}/.test(trimmed);
  if (AMOUNT_OR_VARIABLE.test(trimmed) && hasWords && !/[=<>^]|_\{| [*+] |\\[a-zA-Z]{2}/.test(tex)) return false;
  if (outside.includes('"') || (TWO_WORDS.test(outside) && !/\\| = /.test(tex))) return false;
  if (tex === trimmed) return !isSentence(tex);
  // `$ x $` is a formula, but two prompts of a shell or two prices with a space are none.
  return isPadded(tex) && !tex.includes('\n') && readsAsFormula(tex) && (SIGN.test(tex) || /^[A-Za-z]/.test(trimmed));
}

function isBetweenTwoDollars({ tex, before, after }: Candidate): boolean {
  if (/[\w$]$/.test(before) || /^[\w$]/.test(after) || /^\s*[),;:/]/.test(tex)) return false;
  return tex === tex.trim() ? !isSentence(tex) : readsAsFormula(tex);
}

/** `file\(s\)` and `\(optional\)` are escapes. */
function isBetweenParentheses({ tex, before }: Candidate): boolean {
  if (isSentence(tex)) return false;
  if (SIGN.test(tex) || isPadded(tex)) return /\S/.test(tex);
  return !/[A-Za-z]$/.test(before) && (readsAsFormula(tex) || /^[A-Z]{2,4}$|\*| \/ /.test(tex));
}

/** So are `\[1\]`, `\[x\]` and `\[text\](address)`. */
function isBetweenBrackets({ tex, after }: Candidate): boolean {
  return (SIGN.test(tex) || isPadded(tex)) && readsAsFormula(tex) && !after.startsWith('(');
}

const KINDS: Record<string, [RegExp, (candidate: Candidate) => boolean] | undefined> = {
  $$: [TWO_DOLLARS, isBetweenTwoDollars],
  '\\(': [PARENTHESES, isBetweenParentheses],
  '\\[': [BRACKETS, isBetweenBrackets],
};

/** The formula within a paragraph that begins at an offset, with its marks. */
export function inlineFormulaAt(text: string, offset: number): string | undefined {
  const before = text.slice(Math.max(0, offset - 2), offset);
  const opening = text.slice(offset, offset + 2);
  if (before.endsWith('\\')) return undefined;
  if (opening === '$`') return matchAt(DOLLAR_AROUND_CODE, text, offset)?.[0];
  const [pattern, isFormula] = KINDS[opening] ?? [DOLLAR, isBetweenDollars];
  const [written = '', tex = '', closing] = matchAt(pattern, text, offset) ?? [];
  if (!closing || written.length > MAX_FORMULA_LENGTH || BLANK_LINE.test(tex) || NOT_TEX.test(tex)) return undefined;
  const end = offset + written.length;
  return isFormula({ tex, before, after: text.slice(end, end + 3) }) ? written : undefined;
}

/** The end of the environment that begins at an offset and has its lines to itself. */
function environmentEnd(text: string, offset: number): number | 'open' | undefined {
  const name = matchAt(ENVIRONMENT, text, offset)?.[1];
  if (!name) return undefined;
  const [reach = ''] = text.slice(offset, offset + MAX_FORMULA_LENGTH).split(BLANK_LINE, 1);
  const closing = `\\end{${name}}`;
  const [tex = '', after] = reach.split(closing, 2);
  if (OTHER_BLOCK.test(tex) || tex.includes(`\\begin{${name}}`, 1)) return undefined;
  if (after === undefined) return offset + reach.length === text.length ? 'open' : undefined;
  const end = offset + tex.length + closing.length;
  return matchAt(REST_OF_LINE, text, end)?.[1] === '' ? end : undefined;
}

/**
 * The end of the formula that begins at an offset and is a block of its own, or `open` if the text ends before that
 * can be told. One that shares a line with other words stays in their paragraph, unless that would misread it.
 */
export function blockFormulaEnd(text: string, offset: number, followsWords: boolean): number | 'open' | undefined {
  if (text.startsWith('\\begin{', offset)) return environmentEnd(text, offset);
  const pattern = text[offset] === '$' ? TWO_DOLLARS : BRACKETS;
  const [written, tex = '', closing] = matchAt(pattern, text, offset) ?? [];
  if (!written || written.length > MAX_FORMULA_LENGTH || OTHER_BLOCK.test(tex)) return undefined;
  const isFenced = /^[ \t]*\n/.test(tex);
  const hasGap = BLANK_LINE.test(tex);
  if (hasGap && (!isFenced || followsWords)) return undefined;
  const end = offset + written.length;
  if (!closing) return end === text.length ? 'open' : undefined;
  if (!/[^\s>]/.test(tex)) return undefined;
  const stop = matchAt(REST_OF_LINE, text, end)?.[1];
  if (followsWords || stop === undefined) {
    const isBlock = MISREAD_LINE.test(tex) && !hasGap && !NOT_TEX.test(tex) && readsAsFormula(tex);
    return isBlock ? end + (stop?.length ?? 0) : undefined;
  }
  // A mark that was left open must not take the paragraphs up to the next formula.
  if (hasGap && tex.split(BLANK_LINE).some(isSentence)) return undefined;
  const isFormula = isFenced || (pattern === TWO_DOLLARS ? !isSentence(tex) : inlineFormulaAt(text, offset));
  return isFormula ? end + stop.length : undefined;
}

/** A formula's TeX, without the marks that it has. */
export function texOf(written: string): string {
  return written
    .replace(/^(?:\$[$`]?|\\[([])/, '')
    .replace(/(?:[$`]?(?<!\\)\$|\\[)\]])([.,;。，；]?)$/, '$1')
    .trim();
}
