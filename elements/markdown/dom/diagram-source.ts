import { isWord, splitWords } from '../../../host/contract/words.js';

/** Settings and directives, which can choose a theme, a font or a style sheet. */
const FRONT_MATTER = /^\s*---[^]*?\n\s*---[ \t]*(?:\n|$)/;
const DIRECTIVE = /%%\{[^]*?(?:\}%%|$)/g;
/** Statements and suffixes that choose a class or a style. */
const STYLING =
  /(?<=^|;)[ \t]*(?:(?:style|classDef|linkStyle)[ \t]+[^\s=.&-]\S*[ \t]+\S.*:|cssClass[ \t]+"|Update\w+Style\b).*|:::[\w,-]+/gim;
const CLASS_STATEMENT = /(?<=^|;)[ \t]*class[ \t]+[^\s;]+(?:,[ \t]*[^\s;]+)*[ \t]+[\w-]+[ \t]*(?=;|$)/gm;
/** A sequence diagram's backgrounds. After `transparent`, a box's own colour is only a word of its title. */
const SHADED = /(?<=^|;)[ \t]*rect[ \t]+(?:rgb|hsl|#|[a-z]+[ \t]*$).*/gim;
const BOX = /(?<=^|;)[ \t]*box[ \t]+(?=[\p{L}#])(?!transparent\b)/gimu;

/** Kinds that Mermaid lays out itself. In others the source places labels, and can put one over another. */
const LAID_OUT = /^\s*(?:%%.*\s*)*(?:flowchart|graph|sequenceDiagram|stateDiagram|classDiagram|erDiagram)\b/;
/** What could still paint over a label or blend it in. */
const PAINT = /^[ \t]*(?:rect|box)\b|<(?!br\s*\/?>)[a-z][^<>\n]*=|@\{|\$\$/im;

/** Words that the picture shows as a shape or a direction, at the start of a statement. */
const KEYWORDS = new RegExp(
  String.raw`^\s*(?:(?:flowchart|graph|direction)(?:\s+(?:T[BD]|BT|LR|RL))?|(?:sequence|state|class|er)Diagram(?:-v2)?` +
    String.raw`|subgraph|end|participant|actor|(?:de)?activate|autonumber|state|class|else|and` +
    String.raw`|[Nn]ote\s+(?:over|(?:left|right)\s+of))(?![\p{L}\p{N}_])`,
  'u',
);
/** Where one label or name ends and another may begin. */
const SEPARATOR = /<br\s*\/?>|\sas\s|^\s*(?:loop|alt|opt|par)\s|[^\p{L}\p{N}\p{M}_ \t]+/u;
/** A name such as `A` or `n12`, which says nothing. */
const BARE_NAME = /^(?:[A-Z]|[A-Za-z]\d{1,2})$/;

/** What is drawn: the source without anything that chooses how it looks. */
export function withoutStyling(source: string): string {
  const plain = source
    .replace(FRONT_MATTER, '')
    .replace(DIRECTIVE, '')
    .replace(STYLING, '')
    .replace(CLASS_STATEMENT, '')
    .replace(SHADED, 'rect rgba(128, 128, 128, 0.15)')
    .replace(BOX, (box) => (/^\s*sequenceDiagram/m.test(source) ? `${box}transparent ` : box));
  // Taking one out can put another together.
  return plain === source ? plain : withoutStyling(plain);
}

function wordsOf(text: string): string {
  return ` ${splitWords(text.toLowerCase()).filter(isWord).join(' ')} `;
}

/** For each line of a diagram's source, whether it says something that the picture's labels do not. */
export function undrawnLines(lines: readonly string[], labels: readonly string[]): boolean[] {
  const drawn = withoutStyling(lines.join('\n'));
  if (!LAID_OUT.test(drawn) || PAINT.test(drawn)) return lines.map(() => true);
  const kept = new Set(drawn.split('\n').map((line) => line.trim()));
  const shown = labels.map(wordsOf).join('\n');
  const isShown = (phrase: string): boolean =>
    phrase.trim() === '' || BARE_NAME.test(phrase.trim()) || shown.includes(wordsOf(phrase));
  return lines.map((line) => {
    if (line.trim() === '') return false;
    if (line.includes('%%') || !kept.has(line.trim())) return true;
    return !line.replace(KEYWORDS, '').split(SEPARATOR).every(isShown);
  });
}
