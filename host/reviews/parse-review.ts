type Section = 'summary' | 'decisions' | 'practices' | 'memories';

export interface ParsedReview {
  /** How many of the four sections it has. */
  sectionCount: number;
  summary: string;
  candidates: string[];
}

/** In the order they are tried. Each is a whole title, so "Memory leak" is no heading of ours. */
const TITLES: [Section, RegExp][] = [
  [
    'memories',
    /long[- ]?term memor|memory (?:candidates?|items|suggestions)|\bmemories\b|^memory$|(?:to|worth) remember|长期记忆|候选记忆|记忆候选|^记忆$|(?:值得|需要|要)记住/i,
  ],
  ['practices', /practices|what (?:worked|went well)|lessons|经验|做法/i],
  ['decisions', /conclusions?|decisions?|结论|决定|决策/i],
  ['summary', /summary|overview|recap|摘要|总结|概[述要]|回顾/i],
];

const SUMMARY_LENGTH = 160;
const MAX_TITLE_LENGTH = 80;
const NUMBER = String.raw`(?:\d{1,3}[.)](?!\d)|\d{1,3}[、．）]|[(（]\d{1,3}[)）]|[①-⑳]|[一二三四五六七八九十]、|[(（][一二三四五六七八九十][)）]|\d\uFE0F?\u20E3)`;
const NUMBERED = new RegExp(String.raw`^${NUMBER}\s*`);
const MARKER = new RegExp(
  String.raw`^(?:[-*+–—]\s+|[•·‣▪◦●]\s*|[a-h][.)]\s+|\*\*${NUMBER}\*\*\s*|${NUMBER}\s*)(?:\[[ xX]\]\s*)?`,
);
const FENCE = /^(`{3,}|~{3,})/;
const RULE = /^(?:[-*_=]\s*){3,}$/;
const NOTHING = /^[(（]?(?:none|n\/a|nothing(?: to remember)?|无|暂无|没有)[.。)）]*$/i;
/** The line that points to the card of candidates. */
const POINTER =
  /(?:choose|select|pick|tick|confirm|use)\b.{0,60}\bcard below\W*$|下方的?卡片中?.{0,4}(?:选择|勾选|确认)/i;
const CLOSING = new RegExp(String.raw`[?？]["”'*_)）]*$|write all|全部写入|${POINTER.source}`, 'i');
const FINISHED = /[.。!！]["”'*_)）]*$/;
/** Code, which is kept whole, or bold text. Two stars in a glob or a power are neither. */
const CODE_OR_BOLD = /(`+).*?\1|(?<![\w/*])\*\*(?![\s/*])(.{1,200}?)(?<![\s/])\*\*(?![/*])/g;

interface Line {
  text: string;
  indent: number;
  isCode: boolean;
  isHeading?: boolean;
}

function linesOf(markdown: string): Line[] {
  let fence: string | undefined;
  return markdown.split(/\r\n?|\n/).map((raw) => {
    const text = raw.replace(/^\s*(?:>\s?)*/, '').trim();
    const marks = FENCE.exec(text)?.[1];
    const isCode = fence !== undefined || marks !== undefined;
    if (fence === undefined) fence = marks;
    else if (marks?.startsWith(fence) && text === marks) fence = undefined;
    return { text, indent: raw.replaceAll('\t', '    ').search(/\S|$/), isCode };
  });
}

/** Some models put the whole review in a fence. */
function unfenced(markdown: string): string {
  const [, fence, body = ''] = /^\s*(`{3,})(?:markdown|md)?[ \t]*\r?\n([^]*)$/.exec(markdown) ?? [];
  const end = fence ? body.lastIndexOf(`\n${fence}`) : -1;
  return end > body.length / 2 ? body.slice(0, end) : markdown;
}

interface Heading {
  /** 1 to 6 for `#`. A bold or numbered line ranks below them. */
  level: number;
  section: Section | undefined;
  /** What follows the title on its line. */
  rest: string;
}

function headingOf({ text, isCode }: Line): Heading | undefined {
  if (isCode) return undefined;
  const hashes = /^#{1,6}/.exec(text)?.[0] ?? '';
  const bare = text
    .slice(hashes.length)
    .trim()
    .replace(/^(?:[-*+] (?=\*\*))/, '')
    .replace(NUMBERED, '');
  const [, marked, afterMarks = ''] = /^\P{L}{0,4}?(?:\*\*|__|【)(.{1,80}?)(?:\*\*|__|】)(.*)$/u.exec(bare) ?? [];
  const [plain = '', ...afterColon] = bare.split(/[:：]/);
  const title = (marked ?? plain)
    .replace(NUMBERED, '')
    .replace(/[(（].{0,60}[)）]|[:：#]/g, '')
    .trim();
  const rest = (marked === undefined ? afterColon.join(':') : afterMarks)
    .replace(/^\s*(?:[(（].{0,60}?[)）])?\s*[:：]?/, '')
    .trim();
  const section = title.length <= MAX_TITLE_LENGTH ? TITLES.find(([, pattern]) => pattern.test(title))?.[0] : undefined;
  if (hashes) return { level: hashes.length, section, rest };
  // Without a `#`, only a short line that is no sentence and no bullet can be a title.
  const isTitle =
    title.length <= 45 &&
    !/[.。!！?？,，]/.test(title) &&
    !(/^[-*+•] /.test(text) && (marked === undefined || rest !== ''));
  return section && isTitle ? { level: 7, section, rest } : undefined;
}

/** A lower heading groups the candidates only if they began under one. */
function endsCandidates({ section, lines }: { section: Section; lines: Line[] }): boolean {
  const first = lines.find(({ text, isHeading }) => isHeading ?? MARKER.test(text));
  // One sentence before the heading is an introduction, and several are the items.
  const sentences = lines.filter(({ text }) => text && !/[:：]$/.test(text));
  return section === 'memories' && (first ? !first.isHeading : sentences.length > 1);
}

function sectionsOf(lines: Line[]): Map<Section, Line[]> {
  const sections = new Map<Section, Line[]>();
  const headings = lines.map(headingOf);
  // Where the sections have real headings, a bold or numbered line is part of one.
  const hasReal = headings.some((heading) => heading?.section === 'memories' && heading.level < 7);
  let open: { section: Section; level: number; lines: Line[] } | undefined;
  for (const [index, line] of lines.entries()) {
    const heading = headings[index];
    const isItem =
      heading?.level === 7 &&
      (hasReal || (open?.section === 'memories' && sections.has(heading.section ?? 'memories')));
    // Below a title that happens to speak of memory, the sections are still to come.
    const isTitleOnly = heading && sections.size === 1 && !open?.lines.some(({ text }) => MARKER.test(text));
    if (!heading || isItem) open?.lines.push(line);
    else if (sections.has('memories') && CLOSING.test(line.text) && !isTitleOnly) open = undefined;
    else if (heading.section && (isTitleOnly || !(open?.section === 'memories' && heading.level > open.level))) {
      open = {
        section: heading.section,
        level: heading.level,
        lines: heading.rest ? [{ ...line, text: heading.rest }] : [],
      };
      if (open.section === 'memories' || !sections.get(open.section)?.some(({ text }) => text))
        sections.set(open.section, open.lines);
    } else if (open && (heading.level <= open.level || endsCandidates(open))) open = undefined;
    else open?.lines.push({ ...line, text: '', isHeading: true });
  }
  return sections;
}

/** The column whose header names the memories, or else the longest cell of each row. */
function tableItems(lines: Line[]): string[] {
  const [header = [], , ...rows] = lines
    .filter(({ text }) => text.startsWith('|'))
    .map(({ text }) => text.split(/(?<!\\)\|/).map((cell) => cell.trim()));
  const column = header.findIndex((title) => /(?:memory|memories|记忆|内容)\W*$/i.test(title));
  return rows.map(
    (cells) => cells[column] ?? cells.reduce((longest, cell) => (cell.length > longest.length ? cell : longest)),
  );
}

function listItems(lines: Line[]): string[] {
  const items: string[] = [];
  let itemIndent: number | undefined;
  let follows = false;
  let isAfterRule = false;
  for (const { text, indent } of lines) {
    const marker = MARKER.exec(text)?.[0];
    const words = text.slice(marker?.length ?? 0);
    const isInside = itemIndent !== undefined && indent > itemIndent + 1;
    if (RULE.test(text)) {
      follows = false;
      isAfterRule = items.length > 0;
      continue;
    }
    // A rule may stand between two items, and otherwise ends the list.
    if (isAfterRule && text && (marker === undefined || CLOSING.test(text))) break;
    if (itemIndent !== undefined && marker === undefined && !isInside && CLOSING.test(text)) break;
    isAfterRule &&= !text;
    follows &&= !FINISHED.test(items.at(-1) ?? '');
    if (marker !== undefined && !isInside) {
      itemIndent = indent;
      items.push(words);
    } else if (text && items.length > 0 && (isInside || follows)) {
      // Chinese wraps without a space.
      const last = items.pop() ?? '';
      items.push(`${last}${/[^ -~]$/.test(last) && /^[^ -~]/.test(words) ? '' : ' '}${words}`);
    }
    follows = text !== '' && (marker !== undefined || follows || isInside);
  }
  return items;
}

function candidatesIn(section: Line[]): string[] {
  const lines = section.filter(({ text }) => !FENCE.test(text));
  const table = tableItems(lines);
  const list = listItems(lines);
  const sentences = lines
    .map(({ text }) => text)
    .filter((text) => !CLOSING.test(text) && !/[:：]$/.test(text) && !RULE.test(text));
  const items = [table, list].find((found) => found.length > 0) ?? sentences;
  const cleaned = items.map((item) =>
    item
      .replace(CODE_OR_BOLD, (found, _ticks, bold: string | undefined) => bold ?? found)
      .replace(/^["“]([^"“”]*)["”]$/, '$1')
      .trim(),
  );
  return [...new Set(cleaned)].filter((item) => item !== '' && !NOTHING.test(item) && !POINTER.test(item));
}

/** Markdown as one line of prose, for a summary or a snippet. */
export function plainLine(markdown: string): string {
  return markdown
    .replace(/^[ \t]*(?:[#>]+|[-*+] )/gm, ' ')
    .replace(/\*\*|`/g, '')
    .replace(/\s+/g, ' ');
}

/** Reads a review as models write them: numbered, bold or re-worded headings, in English or Chinese, with any list marker. */
export function parseReview(markdown: string): ParsedReview {
  const sections = sectionsOf(linesOf(unfenced(markdown)));
  const opening = sections
    .get('summary')
    ?.map(({ text }) => text)
    .filter((text) => !RULE.test(text))
    .join('\n')
    .trim();
  const characters = Array.from(plainLine((opening || markdown).slice(0, SUMMARY_LENGTH * 20)).trim());
  return {
    sectionCount: sections.size,
    summary:
      characters.length > SUMMARY_LENGTH ? `${characters.slice(0, SUMMARY_LENGTH - 1).join('')}…` : characters.join(''),
    candidates: candidatesIn(sections.get('memories') ?? []),
  };
}
