// Replies in JSON or XML, which Markdown would misread.
import { parse } from 'yaml';
import { labelOf, type Fields } from './keys.js';

/** An object or a list that starts a line or follows a colon. */
const OBJECT = /(?:^[ \t]*|[:：] ?)(?=\{|\[\s*[{\]])/m;
/** The words after it may hold brackets too, so the last few are each tried as its end. */
const MAX_ENDS = 6;
const ELEMENT = /<([a-z]{3,12})>((?:(?!<\1>)[^])*?)<\/\1>/gi;

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

function wordsOf(value: unknown): string {
  if (isNested(value)) return wordsOf(Object.values(value)[0]);
  if (typeof value === 'string') return value.trim();
  return value ? JSON.stringify(value) : '';
}

function fieldsOfEntries(entries: [name: string, value: unknown][]): Fields {
  const fields: Fields = {};
  for (const [name, value] of entries) {
    const label = labelOf(name);
    if (label && (label.isExact || fields[label.key] === undefined)) fields[label.key] = wordsOf(value);
  }
  return fields;
}

function fieldsOfValue(value: unknown): Fields | undefined {
  if (!isNested(value)) return undefined;
  const entries: [string, unknown][] = Object.entries(value);
  if (entries.length === 0) return { learn: '' };
  const inner = entries.map(([, field]) => fieldsOfValue(field)).find((fields) => fields?.learn);
  const own = fieldsOfEntries(entries);
  return inner ?? (own.learn === undefined ? undefined : own);
}

/** YAML takes JSON, and also the single quotes, bare keys and last commas that models write in it. */
function parsed(json: string): unknown {
  try {
    return parse(json.replaceAll('\n', ' '), { uniqueKeys: false, logLevel: 'error', maxAliasCount: 0 });
  } catch {
    return undefined;
  }
}

function fromJson(text: string): Fields | undefined {
  const opening = OBJECT.exec(text);
  if (!opening) return undefined;
  const rest = text.slice(opening.index + opening[0].length);
  const ends = [...rest.matchAll(/[}\]]/g)].slice(-MAX_ENDS).map(({ index }) => index + 1);
  return ends.map((end) => fieldsOfValue(parsed(rest.slice(0, end)))).find((fields) => fields !== undefined);
}

function fromXml(text: string): Fields | undefined {
  const elementsIn = (xml: string): [string, string][] =>
    [...xml.matchAll(ELEMENT)].flatMap(([, name = '', inside = '']) =>
      /<learn>/i.test(inside) ? elementsIn(inside) : [[name, inside]],
    );
  const fields = /<learn>/i.test(text) ? fieldsOfEntries(elementsIn(text)) : {};
  return fields.learn === undefined ? undefined : fields;
}

export function structuredFields(text: string): Fields | undefined {
  return fromXml(text) ?? fromJson(text);
}
