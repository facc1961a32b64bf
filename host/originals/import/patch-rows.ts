import * as v from 'valibot';
import { parse as parseYaml } from 'yaml';
import { list, parse, table } from './parsing.js';

export type RowConfig = Record<string, unknown>;

const operation = v.object({ insert: v.optional(list, []) });
const row = v.object({ id: v.string(), config: table });

/** A later row replaces the whole config of an earlier one. */
export function configIn(patch: string, rowId: string): RowConfig | undefined {
  // DSH's `!!js` values read as their source text, and are never run.
  const operations = parse(v.nullish(list, []), parseYaml(patch, { logLevel: 'error', prettyErrors: false }));
  return operations
    .flatMap((each) => [each, ...(v.is(operation, each) ? v.parse(operation, each).insert : [])])
    .filter((each) => v.is(row, each))
    .findLast(({ id }) => id === rowId)?.config;
}
