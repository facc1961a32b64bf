import { Allow, parse } from 'partial-json';
import * as v from 'valibot';

/** Dropping an item can spoil the item that holds it, once for each level of nesting. */
const MAX_PASSES = 8;

/** As much of a JSON text as stands before its damage. A string or number that was cut short is left out. */
export function readablePart(text: string): unknown {
  try {
    return parse(text, Allow.COLLECTION);
  } catch {
    return undefined;
  }
}

/** Drops the innermost list item around each fault, and makes empty each list that is missing or is none. */
function mend(issues: readonly v.BaseIssue<unknown>[]): void {
  const dropped = new Map<unknown[], Set<number>>();
  for (const { path = [], expected } of issues) {
    const steps: readonly v.IssuePathItem[] = path;
    const item = steps.findLast((step) => step.type === 'array' && step.key < step.input.length);
    const field = steps.at(-1);
    if (item?.type === 'array') {
      const list = item.input as unknown[];
      dropped.set(list, (dropped.get(list) ?? new Set<number>()).add(item.key));
    } else if (field?.type === 'object' && (field.value === undefined || expected === 'Array')) {
      field.input[field.key] = [];
    }
  }
  for (const [list, indexes] of dropped) {
    const kept = list.filter((_item, index) => !indexes.has(index));
    list.length = 0;
    for (const item of kept) list.push(item);
  }
}

/** The data without the items of its lists that break the schema, or undefined if that is not enough. */
export function wholeItemsOf<Data>(schema: v.GenericSchema<unknown, Data>, damaged: unknown): Data | undefined {
  const data = structuredClone(damaged);
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const result = v.safeParse(schema, data);
    if (result.success) return result.output;
    mend(result.issues);
  }
  return undefined;
}
