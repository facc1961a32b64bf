import * as v from 'valibot';
import { parse, table } from './parsing.js';

/** A storage domain's one record, from a file in either of DSH's layouts. Undefined if nothing was ever stored. */
export function domainRecord(text: string, tableName?: string): unknown {
  const file = parse(table, JSON.parse(text));
  if ('record' in file) return file.record ?? undefined;
  const { global, tables } = parse(
    v.object({ unit: table, global: v.optional(v.unknown()), tables: v.optional(v.record(v.string(), table), {}) }),
    file,
  );
  return (tableName ? tables[tableName]?.global : global) ?? undefined;
}
