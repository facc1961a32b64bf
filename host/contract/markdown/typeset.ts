// This imports Temml, so load it on demand.
import temml from 'temml';
import { invisibleRuns } from '../invisible.js';
import { MAX_FORMULA_LENGTH } from './formula-spans.js';

/** Commands that hide, shrink, colour, move, link or define. Also Temml's own, which have an `@`. */
const REFUSED = new RegExp(
  '^(?:.*(?:phantom|color|lap|kern|skip|def|command|box|@).*|[tT]iny|(?:script|footnote|sixpt)size|small|scriptscriptstyle' +
    '|[hv]space|smash|raise|lower|rule|let|futurelet|global|expandafter|noexpand|mathchoice|TextOrMath|char|genfrac|above' +
    '|href|url|ref|eqref|label|class|id|style|data|html.*|includegraphics|toggle|(?:math|text)tip|sout|array(?:stretch|colsep))$',
);
const ALLOWED_ANYWAY = /^(?:boxed|[mhf]box|laplacian)$/;
/** An escaped character, a command, or the start of a comment. */
const MARK = /\\([a-zA-Z@]+)|\\[^]|%/g;
/** Letters and digits that are not meant to be shown: names, an array's columns, a little room between rows. */
const SYNTAX =
  /\\begin\{(?:array|subarray)\}\{[lcr|: ]*\}|\\begin\{alignat(?:ed)?\*?\}\{\d\}|\\(?:begin|end)\{[a-zA-Z]+\*?\}|\\\\(?:\[[\d.]{1,4}(?:pt|mm|e[mx])\])?|\\[a-zA-Z]+/g;

const ELEMENTS =
  /^(?:math|m(?:[inos]|text|row|space|style|frac|sqrt|root|su[bp]|subsup|under|over|underover|table|t[rd]|padded|enclose|multiscripts|prescripts)|none)$/;
const TAG = /<\/?([a-z]+)([^<>]*)>/g;
/** `align` numbers its rows through a style sheet's counter. The source has no such numbers. */
const ROW_NUMBER = /<span class="tml-eqn"><\/span>/g;
const STYLE =
  /^(?:display|padding.*|margin-left|border.*|width|math-(?:depth|style|shift)|font-(?:weight|style|family)|text-align|justify-items)$/;
/** In ems: how far spaces in a row may pull two symbols together, or push one out of sight. */
const [MIN_GAP, MAX_GAP] = [-0.2, 10];

function hasOnlyHarmlessCommands(tex: string): boolean {
  return [...tex.matchAll(MARK)].every(
    ([mark, name]) => mark !== '%' && (!name || ALLOWED_ANYWAY.test(name) || !REFUSED.test(name)),
  );
}

function hasOnlyHarmlessMarkup(mathml: string): boolean {
  return [...mathml.matchAll(TAG)].every(([, name = '', attributes = '']) => {
    const styles = / style="([^"]*)"/.exec(attributes)?.[1]?.split(';') ?? [];
    return (
      ELEMENTS.test(name) &&
      !/ (?:href|id|math(?:color|background)|voffset)=/.test(attributes) &&
      styles.every((style) => style === '' || STYLE.test(style.split(':')[0]?.trim() ?? ''))
    );
  });
}

function hasModestGaps(mathml: string): boolean {
  let gap = 0;
  for (const [piece, width] of mathml.matchAll(/<[^>]*?(?:margin-left:|width=")(-?[\d.]+)em[^>]*>|<[^>]*>|[^]/g)) {
    if (width) gap += Number(width);
    else if (/^\s$/.test(piece)) gap += 0.25;
    else if (!/^[<\u2061-\u2064\u200b]/.test(piece)) gap = 0;
    if (gap < MIN_GAP || gap > MAX_GAP) return false;
  }
  return true;
}

/** Whether each letter and digit of the source is in the result, so that no command has swallowed a word. */
function showsEveryLetter(tex: string, mathml: string): boolean {
  const lettersOf = (text: string): string[] => text.normalize('NFKD').match(/[\p{L}\p{N}]/gu) ?? [];
  const shown = new Map<string, number>();
  for (const letter of lettersOf(mathml.replace(/<[^>]*>|&#?\w+;/g, '')))
    shown.set(letter, (shown.get(letter) ?? 0) + 1);
  return lettersOf(tex.replace(SYNTAX, ' ')).every((letter) => {
    const left = shown.get(letter) ?? 0;
    shown.set(letter, left - 1);
    return left > 0;
  });
}

/** A formula as MathML, or undefined if it is broken or could hide any of its text. Its source is then to be shown. */
export function typeset(tex: string, isDisplay: boolean): string | undefined {
  if (tex.length > MAX_FORMULA_LENGTH || invisibleRuns(tex).length > 0 || !hasOnlyHarmlessCommands(tex))
    return undefined;
  let mathml: string;
  try {
    mathml = temml.renderToString(tex, {
      displayMode: isDisplay,
      throwOnError: true,
      trust: false,
      macros: { '\\mbox': '\\text' },
      wrap: 'tex',
    });
  } catch {
    return undefined;
  }
  mathml = mathml.replace(ROW_NUMBER, '');
  const isBlank = mathml.replace(TAG, '').trim() === '';
  return !isBlank && hasOnlyHarmlessMarkup(mathml) && hasModestGaps(mathml) && showsEveryLetter(tex, mathml)
    ? mathml
    : undefined;
}
