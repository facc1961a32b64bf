import { createHash } from 'node:crypto';
import * as v from 'valibot';
import { describeIssue } from '../../http/input.js';
import type { Complain, ImportItem } from './source.js';

/** A key for an item that only its words name. The ledger must not keep words that the person has deleted. */
export function digest(text: string): string {
  return createHash('sha256').update(JSON.stringify(text)).digest('hex').slice(0, 24);
}

export function parse<Value>(schema: v.GenericSchema<unknown, Value>, input: unknown): Value {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (!result.success) throw new Error(describeIssue(result.issues[0]));
  return result.output;
}

/** The records that have the right shape. Each of the others is complained of, by its name or its place. */
export function wellFormed<Value>(
  records: unknown[] | Record<string, unknown>,
  schema: v.GenericSchema<unknown, Value>,
  complain: Complain,
): { name: string; record: Value }[] {
  return Object.entries(records).flatMap(([key, raw]) => {
    const name = Array.isArray(records) ? String(Number(key) + 1) : key;
    const result = v.safeParse(schema, raw, { abortEarly: true });
    if (result.success) return [{ name, record: result.output }];
    complain(`Record ${name.slice(0, 100)} was not imported: ${describeIssue(result.issues[0])}.`);
    return [];
  });
}

/** Any JSON object, with every key kept. */
export const table = v.custom<Record<string, unknown>>(
  (input) => typeof input === 'object' && input !== null && !Array.isArray(input),
  'must be an object',
);
export const list = v.array(v.unknown());

/** Makes the item for one setting of a row, if the row has it and its value is good. */
type TakeSetting = <Value>(
  name: string,
  schema: v.GenericSchema<unknown, Value>,
  adopt: (value: Value) => Promise<void>,
) => ImportItem[];

export function settingsIn(config: Record<string, unknown>, complain: Complain): TakeSetting {
  return (name, schema, adopt) => {
    if (config[name] === undefined) return [];
    const result = v.safeParse(v.object({ [name]: schema }), config);
    if (!result.success) {
      complain(`A setting was not imported: ${describeIssue(result.issues[0])}.`);
      return [];
    }
    const value = `${name}: ${JSON.stringify(config[name])}`;
    return [{ key: name, value, adopt: () => adopt(v.parse(schema, config[name])) }];
  };
}
