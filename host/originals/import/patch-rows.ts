import * as v from 'valibot';
import { LineCounter, parse as parseYaml, YAMLError } from 'yaml';
import { list, parse, table } from './parsing.js';

export type RowConfig = Record<string, unknown>;

const operation = v.object({ insert: v.optional(list, []) });
const row = v.object({ id: v.string(), config: table });

/** An error names its line but does not quote it, since a patch can hold keys. */
function readYaml(text: string): unknown {
  const lineCounter = new LineCounter();
  try {
    // DSH's `!!js` values read as their source text, and are never run.
    return parseYaml(text, { logLevel: 'error', prettyErrors: false, lineCounter });
  } catch (cause) {
    if (!(cause instanceof YAMLError)) throw cause;
    throw new Error(`${cause.message}, on line ${lineCounter.linePos(cause.pos[0]).line}.`, { cause });
  }
}

/** A later row replaces the whole config of an earlier one. */
export function configIn(patch: string, rowId: string): RowConfig | undefined {
  const operations = parse(v.nullish(list, []), readYaml(patch));
  return operations
    .flatMap((each) => [each, ...(v.is(operation, each) ? v.parse(operation, each).insert : [])])
    .filter((each) => v.is(row, each))
    .findLast(({ id }) => id === rowId)?.config;
}
