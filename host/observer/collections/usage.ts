// What a day's record and a session's have in common.
import * as v from 'valibot';
import { FAILURE_KINDS, type ObserverUsage } from '../../contract/observer/index.js';
import { goodFields } from './fields.js';

export const NO_USAGE: Readonly<ObserverUsage> = { calls: 0, input: 0, cached: 0, output: 0 };

export const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const usageFields = { calls: count, ...v.entriesFromList(['input', 'cached', 'output'], v.number()) };
export const usage = v.object(usageFields);
export const failure = v.optional(v.object({ at: v.number(), kind: v.picklist(FAILURE_KINDS), detail: v.string() }));

export function salvageUsage(damaged: unknown): ObserverUsage {
  return v.parse(usage, { ...NO_USAGE, ...goodFields(damaged, usageFields) });
}
