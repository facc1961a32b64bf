import { partOf, splitLabel, type Line } from '../../reading/line.js';
import { asks, CANDIDATE_FIELD, namesOtherMatter, speaksOfLeavingOut, withoutAsides } from './phrases.js';

export type SectionName = 'summary' | 'decisions' | 'practices' | 'memories';

export interface Section {
  name: SectionName;
  title: string;
  /** The line of its title. */
  head: Line;
  lines: Line[];
}

/** In the order they are tried. "Memory leak" is no title of ours. */
const TITLES: [SectionName, RegExp][] = [
  [
    'memories',
    /long[- ]?term memor|memory (?:candidates?|items|suggestions)|(?:candidate|proposed|suggested|for) memory|\bmemories\b|^memory$|^(?:\w+ ){0,3}(?:to|worth) remember|[长長]期[记記][忆憶]|(?:候[选選]|建[议議])[记記][忆憶]|[记記][忆憶](?:候[选選]|建[议議]|条目)|^[记記][忆憶]$|(?:值得|需要|要|建议)[记記]住/i,
  ],
  ['practices', /practices|what (?:worked|went well)|lessons|learnings|takeaways|[经經][验驗]|做法|实践/i],
  ['decisions', /conclusions?|decisions?|what (?:we|was) decided|[结結][论論]|[决決][定策]/i],
  [
    'summary',
    /summary|overview|recap|what (?:happened|we did|was done)|tl;dr|摘要|[总總小][结結]|概[述要况览]|回[顾顧]/i,
  ],
];
/** These name the candidates only in a review that has its other sections, and no plainer title for this one. */
const VAGUE_TITLE =
  /^(?:candidates?|remember)$|carry (?:forward|over)|worth (?:keeping|saving)|for (?:(?:future|later) sessions|next time)|^候[选選](?:条目|项|内容)?$|[记記][忆憶](?:要点|清单|列表)?$|长期保[留存]/i;
const MAX_HEADING_LENGTH = 80;
const MAX_LABEL_LENGTH = 45;
/** Ranks below every `#` heading. */
const LABEL_LEVEL = 7;
const PART_NUMBER = /^(?:(?:part|section) \w{1,3}|第.{1,2}部分) ?[:：.]? ?|^[IV]{1,3}\. /i;
const BEFORE_LABEL = /(?<=[.;] |[。；])(?=[\p{L} -]{2,30}[:：])/u;

interface Title {
  name: SectionName;
  words: string;
  /** What follows it on its line. */
  rest: string;
  /** Titles that are written alike share it. */
  form: string;
  level: number;
  /** Whether most sections are not written like it. */
  isOdd?: boolean;
  isVague: boolean;
}

function titleOf(line: Line): Title | undefined {
  if (line.kind !== 'heading' && line.kind !== 'item' && line.kind !== 'text') return undefined;
  const { label, rest } = splitLabel({ ...line, text: line.text.replace(PART_NUMBER, '') });
  const words = withoutAsides(label.slice(0, 200)).replace(/^[^\p{L}]+/u, '');
  const isHeading = line.kind === 'heading';
  const isShort = isHeading ? words.length <= MAX_HEADING_LENGTH : words.length <= MAX_LABEL_LENGTH;
  const isSentence = asks(words) || (!isHeading && /[.。!！,，]/.test(words));
  const isNumberedCandidate = CANDIDATE_FIELD.test(words) && /\d$/.test(words);
  if (!isShort || isSentence || isNumberedCandidate) return undefined;
  const plainName = TITLES.find(([, pattern]) => pattern.test(words))?.[0];
  const isVague = plainName === undefined && VAGUE_TITLE.test(words);
  const name = isVague ? 'memories' : plainName;
  if (!name || (name === 'memories' && (speaksOfLeavingOut(words) || namesOtherMatter(words)))) return undefined;
  const level = line.level ?? LABEL_LEVEL;
  const form = isHeading ? `${level}` : [line.marker, line.lead !== '', line.indent].join();
  return { name, words, rest, form, level, isVague };
}

const countNames = (titles: (Title | undefined)[]): number => new Set(titles.flatMap((each) => each?.name ?? [])).size;

/** Gives a line of its own to each section of a review that was written as one table or one paragraph. */
function unpacked(lines: Line[]): Line[] {
  if (countNames(lines.map(titleOf)) > 1) return lines;
  const parts = lines.flatMap((line) => {
    const [[first] = [], ...others] = line.cells ?? [];
    if (first && titleOf(first)) return [{ ...first, kind: 'heading' as const, level: 2 }, ...others.flat()];
    return line.kind === 'text' ? line.text.split(BEFORE_LABEL).map((text) => partOf(line, text)) : [line];
  });
  return countNames(parts.map(titleOf)) > 1 ? parts : lines;
}

/** Every line that may be a section's title. */
function possibleTitles(lines: Line[]): [Line, Title][] {
  const found = lines.flatMap((line): [Line, Title][] => {
    const title = titleOf(line);
    return title ? [[line, title]] : [];
  });
  const plain = found.filter(([, { isVague }]) => !isVague);
  if (plain.some(([, { name }]) => name === 'memories')) return plain;
  const vague = found.findLast(([, { isVague }]) => isVague)?.[1];
  const alike = plain.map(([, title]) => title).filter(({ form }) => form === vague?.form);
  return countNames(alike) > 1 ? found.filter(([, title]) => !title.isVague || title === vague) : plain;
}

/** The titles of the form that names the most sections, and of any other form for a section that it lacks. */
function chosenTitles(lines: Line[]): Map<Line, Title> {
  const byForm = new Map<string, Title[]>();
  const all = possibleTitles(lines);
  for (const [, title] of all) {
    const alike = byForm.get(title.form) ?? [];
    alike.push(title);
    byForm.set(title.form, alike);
  }
  const ranked = [...byForm.values()].sort(
    (one, other) => countNames(other) - countNames(one) || (one[0]?.level ?? 0) - (other[0]?.level ?? 0),
  );
  const mainForm = ranked[0]?.[0]?.form;
  const formOf = new Map<SectionName, string>();
  for (const { name, form, rest } of ranked.flat()) {
    const isPlainBullet = form.startsWith('bullet') && (rest !== '' || form.includes('false'));
    if (!formOf.has(name) && (form === mainForm || !isPlainBullet)) formOf.set(name, form);
  }
  const chosen = all.filter(([, { name, form }]) => formOf.get(name) === form);
  return new Map(chosen.map(([line, title]) => [line, { ...title, isOdd: title.form !== mainForm }]));
}

export interface Outline {
  lines: Line[];
  /** What comes before the first section. */
  preamble: Line[];
  sections: Section[];
  /** How many headings of the sections' rank name none of them. */
  otherHeadings: number;
}

/** Finds a review's sections, however their titles are worded and marked. */
export function outlineOf(written: Line[]): Outline {
  const lines = unpacked(written);
  const titles = chosenTitles(lines);
  const outline: Outline = { lines, preamble: [], sections: [], otherHeadings: 0 };
  const seen = new Set<SectionName>();
  let open = outline.preamble;
  for (const line of lines) {
    const title = titles.get(line);
    const last = outline.sections.at(-1);
    // Among the candidates, a lower or a second "Decisions" is the name of a group.
    const isLower = title?.isOdd && title.level > (last?.head.level ?? LABEL_LEVEL);
    const isRepeated = title?.level === LABEL_LEVEL && title.name !== 'summary' && seen.has(title.name);
    if (title && !(last?.name === 'memories' && (isLower || isRepeated))) {
      open = title.rest ? [partOf(line, title.rest)] : [];
      outline.sections.push({ name: title.name, title: title.words, head: line, lines: open });
      seen.add(title.name);
    } else if (last && line.kind === 'heading' && (line.level ?? 0) <= (last.head.level ?? LABEL_LEVEL)) {
      outline.otherHeadings++;
      open = [];
    } else {
      open.push(line);
    }
  }
  return outline;
}

/** The sections of a review's last version, for a model that wrote a draft first. */
export function lastVersion(sections: Section[]): Section[] {
  const lastMemories = sections.findLastIndex(({ name }) => name === 'memories');
  const start = sections.findLastIndex(({ name }, index) => name === 'summary' && index < lastMemories);
  const draft = sections.slice(0, Math.max(0, start)).map(({ name }) => name);
  return draft.includes('summary') && draft.includes('memories') ? sections.slice(start) : sections;
}
