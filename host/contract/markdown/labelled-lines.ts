import type { CompileContext, Token } from 'mdast-util-from-markdown';
import { CJK, lineEndAfter, type Rule } from './rule.js';

/** Marks of quotes and lists. */
const LEAD = /^(?:[ \t>]|[-+*] |\d{1,9}[.)] |\[[ xX]\] )*/;
/** An emoji, an arrow, a circled number or a branch of a tree. It may stand before a label. */
const SYMBOL = /^[\u2190-\u21ff\u2300-\u2bff\ud83c-\ud83e][\udc00-\udfff]?\ufe0f? ?/;
/** What begins the items of a list that Markdown does not know: `•`, `1、`, `（2）`, `b)`, `第三步：` or `Step 4:`. */
const ITEM_MARK =
  /^(?:[•·]|【[^】]{1,12}】|[\d一二三四五六七八九十]{1,2}[、）．]|[(（][\da-h一二三四五六七八九十]{1,2}[)）]|[a-hA-H]\) |第.{1,3}(?:步|阶段)[:：，]|[A-Z][a-z]+ \d{1,2}:)/;
/** `**Given** a user` or `**Status** — Draft`. */
const BOLD_START = new RegExp(`^\\*\\*[A-Z\\d\`${CJK}][^*]{0,40}\\*\\*`);
/** The marker of an alert, with any title, or the fence of an admonition. */
const OWN_LINE = /^(?:\[![^\s\]]{1,12}\]|:::|!!! )/;
/** `**Status:** …`, `**Status**: …` or `**Step 1: …**`, also in italics or in HTML. */
const BOLD_LABEL =
  /^(\*{1,3}|__?|<b>|<strong>)(?![\s*])[^*:：]{1,60}?(?:(?:\1|<\/\w+>) ?(?:\([^()]{1,30}\))?[:：]|[:：](?:\1|<\/\w+>)|(?:: |：)[^*]*\1)/;
const BOLD_LINE = /^(\*\*|__)[^*]+\1[:：]?$/;
/** Up to four words with a capital, or a few Chinese characters. */
const PLAIN_LABEL = new RegExp(
  `^(?:[A-Z][\\w/&.'()#-]*(?: [\\w/&.'()#-]+){0,3}(?::(?:\\s|$)|：)|(?=[\\w ]{0,12}[${CJK}])[\\w${CJK} /（）()-]{1,14}[:：](?!//))`,
);
/** A wrapped sentence can begin like this too, so it counts only beside another label. */
const SMALL_LABEL = /^(?:[a-z][\w.-]*(?: [\w-]+)?|`[^`]{1,40}`)(?::\s|：)/;
const SENTENCE_END = /[.!?:。！？：][*_)）]*$/;
/** A value too short to have been wrapped. */
const SHORT_VALUE = new RegExp(`[:：][*_]* ?(?:[\\w./#@-]+(?: [A-Z\\d][\\w.-]*){0,2}|[${CJK}]{1,3})$`);
const SENTENCE_START = new RegExp(`^[A-Z${CJK}]`);

type Label = 'bold' | 'plain' | 'small' | undefined;

function isItem(line: string): boolean {
  return SYMBOL.test(line) || ITEM_MARK.test(line);
}

function labelOf(words: string): Label {
  const line = words.replace(SYMBOL, '');
  if (!line.includes(':') && !line.includes('：')) return undefined;
  if (BOLD_LABEL.test(line)) return 'bold';
  if (PLAIN_LABEL.test(line)) return 'plain';
  return SMALL_LABEL.test(line) ? 'small' : undefined;
}

/** The words of the line that begins at an offset. */
function lineAt(text: string, start: number): string {
  return text.slice(start, lineEndAfter(text, start)).replace(LEAD, '').trimEnd();
}

interface Surroundings {
  above: string;
  below: string;
  /** The line after `below`. */
  further: () => string;
  /** Whether `above` begins its paragraph or follows a break. */
  isAboveOnItsOwn: boolean;
  /** The label of the line that `above` is, or goes on from. */
  openLabel: Label;
}

/** The breaks around titles and items, which need no label. */
function isBreakByShape({ above, below, further, isAboveOnItsOwn }: Surroundings): boolean {
  const [upper, lower] = [above.replace(SYMBOL, ''), below.replace(SYMBOL, '')];
  if (OWN_LINE.test(below)) return true;
  if (isAboveOnItsOwn && (BOLD_LINE.test(upper) || OWN_LINE.test(above)) && !/^[a-z]/.test(below)) return true;
  if (isAboveOnItsOwn && BOLD_START.test(upper) && BOLD_START.test(lower)) return true;
  const endsSentence = SENTENCE_END.test(above);
  if (endsSentence && BOLD_LINE.test(lower)) return true;
  return isItem(below) && (endsSentence || isItem(above) || isItem(further()));
}

function isBreakByLabel({ above, below, further, isAboveOnItsOwn, openLabel }: Surroundings): boolean {
  const endsSentence = SENTENCE_END.test(above);
  switch (labelOf(below)) {
    case 'bold':
      return openLabel !== undefined || endsSentence || !/^[*_]+[a-z]/.test(below);
    case 'plain': {
      const isWrapped = /(?:[,，、]|\b(?:a|an|the|to|of|in|on|for|and|or|with|is|are|uses?))$/.test(above);
      if (openLabel) return !isWrapped || SHORT_VALUE.test(above);
      return (
        (endsSentence && /^\S{1,12}(?: \d+)?[:：]/.test(below.replace(SYMBOL, ''))) ||
        (!isWrapped && labelOf(further()) !== undefined)
      );
    }
    case 'small':
      return isAboveOnItsOwn && (openLabel === 'small' || (openLabel !== undefined && SHORT_VALUE.test(above)));
    default:
      if (!isAboveOnItsOwn || !openLabel) return false;
      if (openLabel === 'bold' && /^[^:：]*[:：][*_]*$/.test(above)) return true;
      return SHORT_VALUE.test(above) && SENTENCE_START.test(below) && above.length < 40;
  }
}

/** A labelled line, such as `**Status:** Draft`, keeps a line of its own. Other lines of a paragraph flow together. */
export function labelledLines(text: string): Rule {
  let paragraph: object | undefined;
  let lastBreak = 0;
  let openLabel: Label;

  function lineEnding(this: CompileContext, token: Token): undefined {
    const parent = this.stack.at(-1);
    if (parent?.type !== 'paragraph') return;
    const { offset } = token.start;
    const aboveStart = text.lastIndexOf('\n', offset - 1) + 1;
    if (parent !== paragraph) {
      paragraph = parent;
      lastBreak = text.lastIndexOf('\n', parent.position?.start.offset ?? 0);
    }
    const isAboveOnItsOwn = aboveStart === lastBreak + 1;
    const above = lineAt(text, aboveStart);
    if (isAboveOnItsOwn) openLabel = labelOf(above);
    const below = lineAt(text, offset + 1);
    const further = (): string => lineAt(text, lineEndAfter(text, offset + 1) + 1);
    const isWritten = this.data.atHardBreak === true;
    const surroundings = { above, below, further, isAboveOnItsOwn, openLabel };
    if (!isWritten && !isBreakByShape(surroundings) && !isBreakByLabel(surroundings)) return;
    lastBreak = offset;
    if (isWritten || /<br ?\/?>$/i.test(above)) return;
    this.enter({ type: 'break' }, token);
    this.exit(token);
    this.data.atHardBreak = true;
  }

  return { tree: { enter: { lineEnding } } };
}
