/*
 * The page's parser takes twenty times as long, which would be minutes for an archive. So markdown-it reads the text,
 * and the page's own rules for paths, formulas and HTML are applied around it. A change here raises the index's `FORMAT`.
 */
import MarkdownIt, { type Env, type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { inlineFormulaAt } from '../../contract/markdown/formula-spans.js';
import { BLOCK_TAGS, INLINE_TAGS } from '../../contract/markdown/html/tags.js';
import { keptMarks } from '../../contract/markdown/paths.js';
import { tidy } from '../../contract/search/fold.js';
import { normalizeText } from '../../contract/text.js';

const parser = new MarkdownIt().use(cjkFriendly);
// No link is followed, so any address will do, as it is.
parser.validateLink = () => true;
parser.normalizeLink = (address) => address;

const MARKS = '\\_*[|';
/** Noncharacters, which stand in for those marks while the text is parsed. */
const STAND_INS = '\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4';

const FORMULA_START = /\$|\\[([]/g;
/** A star in a product, and the start of a footnote, which would pass for a link's address. */
const LITERAL = /(?<=\d)\*(?=\d)|\[(?=\^[^\]\s]{1,40}\])/g;
const FOOTNOTE = /\ufdd3\^[^\]\s]{1,40}\]:?/g;
const TABLE_ROW = /^[ \t>]*\|.*/gm;
const ROW_EDGES = /^[ \t>]*(?:[-+*] +)?\|?|\|$/g;
const TAG = new RegExp(String.raw`<\/?(?:(${BLOCK_TAGS}|br)|(${INLINE_TAGS}))(?:\s[^<>]{0,500})?\/?>`, 'gi');
const TASK_MARK = /^\[[ x]\](?=\s|$)/i;
const ALERT_MARK = /^\[!(\p{L}{1,12})\][+-]?[:：]?/u;
const MARKDOWN_FENCE = /^(?:markdown|md)$/i;

const shield = (text: string): string => text.replace(/[\\_*[|]/g, (mark) => STAND_INS.charAt(MARKS.indexOf(mark)));
const unshield = (text: string): string =>
  text.replace(/[\ufdd0-\ufdd4]/g, (standIn) => MARKS.charAt(STAND_INS.indexOf(standIn)));

function shieldFormulas(text: string): string {
  let shielded = '';
  for (const { index } of text.matchAll(FORMULA_START)) {
    const formula = index >= shielded.length && inlineFormulaAt(text, index);
    if (formula) shielded += text.slice(shielded.length, index) + shield(formula);
  }
  return shielded + text.slice(shielded.length);
}

function shieldPaths(text: string): string {
  const kept = keptMarks(text);
  return kept.size === 0 ? text : text.replace(/[\\_*]/g, (mark, at: number) => (kept.has(at) ? shield(mark) : mark));
}

/** A bar in a code span does not end its cell. */
function shieldBars(row: string): string {
  return row.replace(/`[^`]*`/g, (span) => span.replace(/\\?\|/g, shield('|')));
}

/** `closed` names the tags that the document closes. Any other is shown as it is, as in `Box<B>`. */
function inlineText(token: Token, closed: Set<string>): string {
  const { type, content, children } = token;
  if (children) return children.map((child) => inlineText(child, closed)).join('');
  if (type === 'softbreak' || type === 'hardbreak') return ' ';
  if (type === 'code_inline') return content;
  return content.replace(FOOTNOTE, '').replace(TAG, (tag, block?: string, inline?: string) => {
    if (!closed.has((block ?? inline ?? '').toLowerCase())) return tag;
    return block ? ' ' : '';
  });
}

/** The cells past a table's last column, which markdown-it drops and the page shows. */
function surplusCells(row: string, columns: number, found: Env): Token[] {
  const cells = row
    .trim()
    .replace(ROW_EDGES, '')
    .split(/(?<!\\)\|/);
  return cells.slice(columns).flatMap((cell) => parser.parseInline(cell, found));
}

function tokensOf(markdown: string, found: Env): Token[] {
  let lines: string[] | undefined;
  let row = '';
  let columns = 0;
  return parser.parse(markdown, found).flatMap((token) => {
    if (token.type === 'tr_open') {
      lines ??= markdown.split('\n');
      row = lines[token.map?.[0] ?? -1] ?? '';
      columns = 0;
    }
    if (token.type === 'th_open' || token.type === 'td_open') columns++;
    return token.type === 'tr_close' ? surplusCells(row, columns, found) : token;
  });
}

function blocksOf(markdown: string, isOutermost = true): string[] {
  const closings = Array.from(markdown.matchAll(/<\/(\w+)>/g), ([, name = '']) => name.toLowerCase());
  const closed = new Set(['br', 'hr', ...closings]);
  const found: Env = {};
  const blocks = tokensOf(markdown, found).flatMap((token) => {
    if (token.type === 'inline') return inlineText(token, closed).replace(TASK_MARK, '').replace(ALERT_MARK, '$1 ');
    const isDocument = isOutermost && MARKDOWN_FENCE.test(token.info.trim());
    return isDocument ? blocksOf(token.content, false) : token.content;
  });
  return [...blocks, ...Object.values(found.references ?? {}).map(({ href, title }) => `${href} ${title}`)];
}

/** A document's words as a page shows them, with one tidy line for each paragraph, cell or block of code. */
export function shownText(markdown: string): string {
  const kept = shieldPaths(shieldFormulas(normalizeText(markdown)));
  const shielded = kept.replace(TABLE_ROW, shieldBars).replace(LITERAL, shield);
  return unshield(blocksOf(shielded).filter(Boolean).map(tidy).filter(Boolean).join('\n'));
}
