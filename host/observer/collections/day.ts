import * as v from 'valibot';
import type { ObserverFailure, ObserverUsage } from '../../contract/observer/index.js';
import type { Collection } from '../../storage/collection.js';
import { fieldsOf, goodFields, isFields } from './fields.js';
import { count, failure, salvageUsage, usage } from './usage.js';

export interface DayRecord {
  /** In the host's time zone, as 2026-01-31. */
  day: string;
  usage: ObserverUsage;
  /** The day's calls may be used up for all we know. No more are made on it unless the person says so. */
  isCountLost?: boolean | undefined;
  /** The last in any session, on any day. */
  failure?: ObserverFailure | undefined;
}

export function currentDay(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const dayFields = { day: v.pipe(v.string(), v.isoDate()), usage, isCountLost: v.optional(v.boolean()), failure };

function salvageDay(damaged: unknown, _id: unknown, readable: unknown): DayRecord {
  const found = fieldsOf(readable);
  const kept: Partial<DayRecord> = goodFields(found, dayFields);
  const hasCount = kept.day !== undefined && v.is(count, fieldsOf(found.usage).calls);
  const wasTrusted = isFields(damaged) && (found.isCountLost ?? false) === false;
  return {
    day: kept.day ?? currentDay(),
    usage: salvageUsage(found.usage),
    isCountLost: hasCount && wasTrusted ? undefined : true,
    failure: kept.failure,
  };
}

export const dayCollection: Collection<DayRecord> = {
  name: 'observer',
  version: 1,
  schema: v.object(dayFields),
  salvage: salvageDay,
};
