/*
 * The page's parser takes twenty times as long, which would be minutes for an archive. So markdown-it reads the text,
 * and the rules by which the page differs from GFM are added around it. A change here raises the index's `FORMAT`.
 */
import MarkdownIt, { type Token } from 'markdown-it';
import cjkFriendly from 'markdown-it-cjk-friendly';
import { tidy } from '../../contract/search/fold.js';

const parser = new MarkdownIt().use(cjkFriendly);
// No link is followed, so any address will do, as it is.
parser.validateLink = () => true;
parser.normalizeLink = (address) => address;

/** What the page shows as written, though Markdown would take marks out of it. */
const LITERAL = new RegExp(
  [
    // A Windows path
    String.raw`(?<![\w\\])(?:[A-Za-z]:|\.{1,2}|%\w{1,40}%|~|\\)\\[\w.$][^\s*|\x60]*`,
    // A Python name
    String.raw`__[a-z][a-z\d_]{0,40}?__(?=[.(]\w|\(\))|(?<=[/.\\])__\w{1,40}?__|__(?:init|main|name|all|pycache|tests|mocks|proto)__`,
    // A product
    String.raw`(?<=[A-Za-z\d])\*(?=[A-Za-z\d])`,
    // A footnote's text, which would pass for a link's address
    String.raw`\[\^(?=[^\]\s]{1,40}\]:)`,
  ].join('|'),
  'g',
);
const TABLE_ROW = /^[ \t]*\|.*`.*$/gm;
const MARKS = '\\_*[|';
/** Noncharacters, which stand in for those marks while the text is parsed. */
const STAND_INS = '\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4';

const HARMLESS_TAG = /<\/?(?:details|summary|kbd|sub|sup|b|i|u|s|em|strong|code|mark|ins|del|small)(?: open)?>/gi;
const LEADING_MARK = /^\[(?:[ x]|!(?:note|tip|important|warning|caution))\](?=\s|$)/i;
const MARKDOWN_FENCE = /^(?:markdown|md)$/i;

const shield = (text: string): string => text.replace(/[\\_*[|]/g, (mark) => STAND_INS.charAt(MARKS.indexOf(mark)));
const unshield = (text: string): string =>
  text.replace(/[\ufdd0-\ufdd4]/g, (standIn) => MARKS.charAt(STAND_INS.indexOf(standIn)));

/** A bar in a code span does not end its cell. */
function shieldBars(row: string): string {
  return row.replace(/`[^`]*`/g, (span) => span.replace(/\\?\|/g, shield('|')));
}

function inlineText({ type, content, children }: Token): string {
  if (children) return children.map(inlineText).join('');
  if (type === 'softbreak' || type === 'hardbreak') return ' ';
  return type === 'code_inline' ? content : content.replace(/<br ?\/?>/gi, ' ').replace(HARMLESS_TAG, '');
}

function blocksOf(markdown: string, isOutermost = true): string[] {
  return parser.parse(markdown, {}).flatMap((token) => {
    if (token.type === 'inline') return inlineText(token).replace(LEADING_MARK, '');
    const isDocument = isOutermost && MARKDOWN_FENCE.test(token.info.trim());
    return isDocument ? blocksOf(token.content, false) : token.content;
  });
}

/** A document's words as a page shows them, with one tidy line for each paragraph, cell or block of code. */
export function shownText(markdown: string): string {
  const shielded = markdown.replace(LITERAL, shield).replace(TABLE_ROW, shieldBars);
  return unshield(blocksOf(shielded).filter(Boolean).map(tidy).filter(Boolean).join('\n'));
}
