import { CANDIDATE_FIELD } from './phrases.js';

const TAG_LINE = /^ {0,8}<(\/?)([a-z][\w-]{2,40}|\p{Script=Han}{2,10})>(.*)$/iu;
const HTML = /^(?:details|div|table|thead|tbody|pre|code|blockquote)$/i;

function headingFor(name: string): string {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ').replace(/long term/i, 'long-term');
  return `## ${words.charAt(0).toUpperCase()}${words.slice(1).toLowerCase()}`;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const wordsOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

function listOf(value: unknown, indent: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => itemOf(item, indent));
  if (!isRecord(value)) return [`${indent}${wordsOf(value)}`];
  return Object.entries(value).flatMap(([name, field]) =>
    typeof field === 'object' && field !== null
      ? [`${indent}- ${name}:`, ...listOf(field, `${indent}  `)]
      : [`${indent}- ${name}: ${wordsOf(field)}`],
  );
}

function itemOf(item: unknown, indent: string): string[] {
  if (!isRecord(item)) return [`${indent}- ${wordsOf(item)}`];
  const name = Object.keys(item).find((key) => CANDIDATE_FIELD.test(key)) ?? Object.keys(item)[0] ?? '';
  const { [name]: main = '', ...others } = item;
  return [...itemOf(main, indent), ...listOf(others, `${indent}  `)];
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function fromJson(text: string): string | undefined {
  const value = parsed(text);
  if (!isRecord(value)) return undefined;
  const sections = Object.entries(value).map(([name, field]) => [headingFor(name), ...listOf(field ?? [], '')]);
  return sections.map((lines) => lines.join('\n')).join('\n\n');
}

/** Undefined for anything but an array. */
export function jsonListAsMarkdown(text: string): string | undefined {
  const value = parsed(text);
  return Array.isArray(value) ? listOf(value, '').join('\n') : undefined;
}

function fromTags(text: string): string {
  const lines = text.split('\n').map((line) => {
    const [, isEnd, name, rest = ''] = TAG_LINE.exec(line) ?? [];
    if (name === undefined || HTML.test(name)) return line;
    const words = rest.replace(`</${name}>`, '').trim();
    if (isEnd) return words;
    return CANDIDATE_FIELD.test(name) && words ? `- ${words}` : `${headingFor(name)}\n${words}`.trim();
  });
  return lines.join('\n').trim();
}

/** A reply in JSON, or with a tag around each part, as Markdown. Undefined for any other. */
export function asMarkdown(text: string): string | undefined {
  if (text.startsWith('{')) return fromJson(text);
  return TAG_LINE.test(text.split('\n', 1).join('')) && !text.startsWith('<details') ? fromTags(text) : undefined;
}
