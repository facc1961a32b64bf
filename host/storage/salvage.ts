import { Allow, parse } from 'partial-json';
import * as v from 'valibot';

/** Mending a value can spoil the one that holds it, a few times for each level of nesting. */
const MAX_PASSES = 16;
/** How many of its closing braces are tried as the end of an item. */
const MAX_ITEM_ENDS = 50;

/** As much of a JSON text as stands before its damage. A string or number that was cut short is left out. */
export function readablePart(text: string): unknown {
  try {
    return parse(text, Allow.COLLECTION);
  } catch {
    return undefined;
  }
}

function objectAtStartOf(text: string): unknown[] {
  const ends = Array.from(text.matchAll(/\}(?=\s*(?:[,\]]|$))/g), ({ index }) => index + 1);
  for (const end of ends.slice(0, MAX_ITEM_ENDS)) {
    try {
      return [JSON.parse(text.slice(0, end))];
    } catch {
      // The brace belongs to something inside it.
    }
  }
  return [];
}

/** Every whole object that begins with this key, on either side of any damage. Inside a string its quotes would be escaped. */
export function objectsBeginningWith(firstKey: string, text: string): unknown[] {
  return text
    .split(new RegExp(`(?=\\{\\s*"${firstKey}"\\s*:)`))
    .filter((piece) => piece.startsWith('{'))
    .flatMap(objectAtStartOf);
}

/** The data without each list item that holds U+FFFD, which a lenient decoder puts for bytes that it cannot read. */
export function withoutGarbledItems(data: unknown): unknown {
  if (Array.isArray(data))
    return data.map(withoutGarbledItems).filter((item) => !JSON.stringify(item).includes('\uFFFD'));
  if (typeof data !== 'object' || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, withoutGarbledItems(value)]));
}

/** The data without each field whose text holds U+FFFD. Lists are left to {@link withoutGarbledItems}. */
export function withoutGarbledFields(data: unknown): unknown {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return data;
  const whole = Object.entries(data).filter(([, value]) => typeof value !== 'string' || !value.includes('\uFFFD'));
  return Object.fromEntries(whole.map(([key, value]) => [key, withoutGarbledFields(value)]));
}

/** Mends data in place, until it fits its schema or nothing is left to try. */
class Mender {
  /** The fields of each object that were tried as an empty list. */
  readonly #emptied = new Map<object, Set<string>>();

  mend(issues: readonly v.BaseIssue<unknown>[]): void {
    const dropped = new Map<unknown[], Set<number>>();
    for (const { path = [] } of issues) {
      const steps: readonly v.IssuePathItem[] = path;
      const item = steps.findLast((step) => step.type === 'array' && step.key < step.input.length);
      if (item?.type === 'array') {
        const list = item.input as unknown[];
        dropped.set(list, (dropped.get(list) ?? new Set<number>()).add(item.key));
      } else {
        this.#mendField(steps);
      }
    }
    for (const [list, indexes] of dropped) {
      const kept = list.filter((_item, index) => !indexes.has(index));
      list.length = 0;
      for (const item of kept) list.push(item);
    }
  }

  /** A bad field is left out, a missing one is tried as an empty list, and after that its object is the bad field. */
  #mendField(steps: readonly v.IssuePathItem[]): void {
    const field = steps.findLast((step) => step.type === 'object' && !this.#emptied.get(step.input)?.has(step.key));
    if (field?.type !== 'object') return;
    const { input, key, value } = field;
    if (value !== undefined) {
      Reflect.deleteProperty(input, key);
      return;
    }
    input[key] = [];
    this.#emptied.set(input, (this.#emptied.get(input) ?? new Set<string>()).add(key));
  }
}

/** The data without the list items and optional fields that break the schema, or undefined if that is not enough. */
export function wholeItemsOf<Data>(schema: v.GenericSchema<unknown, Data>, damaged: unknown): Data | undefined {
  const data = structuredClone(damaged);
  const mender = new Mender();
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const result = v.safeParse(schema, data);
    if (result.success) return result.output;
    mender.mend(result.issues);
  }
  return undefined;
}
