import * as v from 'valibot';
import { parse, table } from './source.js';

/** The files in which DSH can keep a storage domain's one record. The layout with a file per record is the later. */
export function domainFiles(domain: string, tableName?: string): string[] {
  return [`storages/${domain}/${tableName ? `${tableName}/` : ''}global.json`, `storages/${domain}.json`];
}

/** That record, from a file in either layout. Undefined if nothing was ever stored. */
export function domainRecord(text: string, tableName?: string): unknown {
  const file = parse(table, JSON.parse(text));
  if ('record' in file) return file.record ?? undefined;
  const { global, tables } = parse(
    v.object({ unit: table, global: v.optional(v.unknown()), tables: v.optional(v.record(v.string(), table), {}) }),
    file,
  );
  return (tableName ? tables[tableName]?.global : global) ?? undefined;
}
