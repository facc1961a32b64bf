import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { ImportKind } from '../../contract/originals/index.js';
import type { FeatureId } from '../../contract/status.js';
import { describeIssue } from '../../http/input.js';

/** What is imported, or left behind, as a whole. */
export interface Item {
  /** Names it from one start to the next, so that it is imported once. */
  key: string;
  /** For a setting, what Settings shows of it. */
  value?: string;
  /** Must be safe to repeat, as it is after a crash. */
  adopt(): Promise<void>;
}

export interface Reading {
  items: Item[];
  /** Data that has no use in the kit, and is only preserved. */
  kept?: unknown;
}

export type Complain = (problem: string) => void;

/** One kind of data of a plugin that the kit replaces. */
export interface Source {
  kind: ImportKind;
  /** It waits until all of these are active. */
  features: FeatureId[];
  /** It looks sessions up, so it waits until the runtime has started. */
  readsSessions?: boolean;
  /** Where the data can be, relative to the home. The first file that exists supersedes the others. */
  files: string[] | (() => Promise<string[]>);
  /** Throws if the file as a whole is damaged. */
  read(text: string, complain: Complain): Reading | Promise<Reading>;
}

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
): { name: string; raw: unknown; record: Value }[] {
  return Object.entries(records).flatMap(([key, raw]) => {
    const name = Array.isArray(records) ? String(Number(key) + 1) : key;
    const result = v.safeParse(schema, raw, { abortEarly: true });
    if (result.success) return [{ name, raw, record: result.output }];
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
