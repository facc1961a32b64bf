import type { CompileContext, Token } from 'mdast-util-from-markdown';
import { CJK, lineEndAfter, type Rule } from './rule.js';

/** Marks of quotes and lists, and an emoji, which may stand before a label. */
const LEAD = /^(?:[ \t>]|[-+*] |\d{1,9}[.)] |\[[ xX]\] )*(?:[\u2190-\u2bff\ud83c-\ud83e][\udc00-\udfff]?\ufe0f? ?)?/;
/** `**Status:** …`, `**Status**: …` or `**Step 1: …**`, also in italics or in HTML. */
const BOLD_LABEL =
  /^(\*{1,3}|__|<b>|<strong>)(?![\s*])[^*:：]{1,60}?(?:(?:\1|<\/\w+>) ?(?:\([^()]{1,30}\))?[:：]|[:：](?:\1|<\/\w+>)|(?:: |：)[^*]*\1)/;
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

function labelOf(line: string): Label {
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

function isBreak({ above, below, further, isAboveOnItsOwn, openLabel }: Surroundings): boolean {
  if (isAboveOnItsOwn && BOLD_LINE.test(above) && !/^[a-z]/.test(below)) return true;
  const endsSentence = SENTENCE_END.test(above);
  switch (labelOf(below)) {
    case 'bold':
      return openLabel !== undefined || endsSentence || !/^[*_]+[a-z]/.test(below);
    case 'plain': {
      const isWrapped = /(?:[,，、]|\b(?:a|an|the|to|of|in|on|for|and|or|with|is|are|uses?))$/.test(above);
      if (openLabel) return !isWrapped || SHORT_VALUE.test(above);
      return (
        (endsSentence && /^\S{1,12}(?: \d+)?[:：]/.test(below)) || (!isWrapped && labelOf(further()) !== undefined)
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
    if (!isWritten && !isBreak({ above, below, further, isAboveOnItsOwn, openLabel })) return;
    lastBreak = offset;
    if (isWritten || /<br ?\/?>$/i.test(above)) return;
    this.enter({ type: 'break' }, token);
    this.exit(token);
    this.data.atHardBreak = true;
  }

  return { tree: { enter: { lineEnding } } };
}
