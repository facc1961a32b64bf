// Reads a damaged record field by field.
import * as v from 'valibot';

export type Fields = Record<string, unknown>;

/** Valibot takes an array for an object, and one would pass for a record with no choices in it. */
export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** Without the fields that break their schema. Those that have no schema are kept. */
export function goodFields(value: unknown, schemas: v.ObjectEntries): Fields {
  const isGood = ([name, field]: [string, unknown]): boolean =>
    !Object.hasOwn(schemas, name) || v.is(schemas[name] as v.GenericSchema, field);
  return Object.fromEntries(Object.entries(fieldsOf(value)).filter(isGood));
}
