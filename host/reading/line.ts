/** A line of a model's answer, with what the Markdown tree says of it. */
export interface Line {
  kind: 'heading' | 'item' | 'text' | 'row' | 'code' | 'rule';
  /** Its words, without list marker or emphasis. Code and links are as they were written. */
  text: string;
  /** The emphasised words that it starts with. */
  lead: string;
  /** Its place among the lines of the source, from 0. */
  row: number;
  indent: number;
  /** Whether it is in one paragraph with the line before. */
  follows: boolean;
  /** Of a heading. */
  level?: number;
  /** Of an item. A cross is an emoji that says no. */
  marker?: 'bullet' | 'number' | 'emoji' | 'cross';
  /** Of a numbered item, if it has one in digits. */
  number?: number;
  /** Of a row: the lines of each cell. */
  cells?: Line[][];
  isHeader?: boolean;
  /** Of code. */
  language?: string;
}

const NUMBER = String.raw`\d{1,3}[.)](?!\d)|\d{1,3}[、．）]|[０-９]{1,3}[、．）](?![０-９])|第[一二三四五六七八九十\d]{1,2}[条点项]?[：、，]|[(（\[]\d{1,3}[)）\]]|[①-⑳]|[一二三四五六七八九十][、.]|[(（][一二三四五六七八九十][)）]|\d\uFE0F?\u20E3|[a-h][.)] `;
const BULLET = String.raw`[-*+–—→] |[-*](?=[A-Z\p{Script=Han}])|[•·‣▪◦●○■□☐・]`;
const MARKER = new RegExp(
  String.raw`^(?:(?<number>${NUMBER})|(?<cross>[❌🚫⛔✗✘])\uFE0F?|(?<emoji>\p{Extended_Pictographic})\uFE0F?|${BULLET})\s*(?:\[[ xX]\]\s*)?`,
  'u',
);
const TIGHT_HEADING = /^(?:#{2,6}(?=[^#])|#(?=\p{Script=Han}))/u;

/** Reads the markers that models write and Markdown does not know, such as `•`, `1、` and `##标题`. */
export function withLooseMarker(line: Line): Line {
  const hashes = line.kind === 'text' ? TIGHT_HEADING.exec(line.text)?.[0] : undefined;
  if (hashes) return { ...line, kind: 'heading', level: hashes.length, text: line.text.slice(hashes.length).trim() };
  const found = MARKER.exec(line.text);
  if (!found) return line;
  const bare = { ...line, text: line.text.slice(found[0].length), lead: line.lead.replace(MARKER, '') };
  const own = (['cross', 'number', 'emoji'] as const).find((name) => found.groups?.[name]) ?? 'bullet';
  const marker = own === 'cross' ? own : (line.marker ?? own);
  const number = line.number ?? Number(/\d+/.exec(found[0])?.[0]);
  return { ...bare, marker, number, kind: line.kind === 'heading' ? 'heading' : 'item' };
}

/** A part of a line, as a line of its own. */
export function partOf({ row, indent }: Line, text: string): Line {
  return withLooseMarker({ kind: 'text', text: text.trim(), lead: '', row, indent, follows: false });
}

const BRACKETED = /^[【[]([^【】[\]]{1,80})[】\]](?!\()/;
const AFTER_LABEL = /^\s*(?:[(（][^()（）]{0,80}[)）])?\s*(?:[:：]|[-–—]+ )?/;

/** Parts a line into the label that it starts with, in bold, in brackets or before a colon, and the rest. */
export function splitLabel({ text, lead }: Line): { label: string; rest: string } {
  const bracketed = BRACKETED.exec(text);
  const length = lead && text.startsWith(lead) ? lead.length : (bracketed?.[0].length ?? text.search(/[:：]|$/));
  return {
    label: (bracketed?.[1] ?? text.slice(0, length)).replace(/[:：]$/, '').trim(),
    rest: text.slice(length).replace(AFTER_LABEL, '').trim(),
  };
}

/** Joins the halves of a wrapped sentence. Chinese wraps without a space. */
export function joinWrapped(first: string, second: string): string {
  const isUnspaced = /[\u2E80-\uFFEF]/.test(first.slice(-1)) && /^[^ -~]/.test(second);
  return first === '' || isUnspaced ? first + second : `${first} ${second}`;
}
