// The observer's stored formats, and what stands in for each when it is damaged.
import * as v from 'valibot';
import {
  FAILURE_KINDS,
  NOTE_STAGES,
  SPENDING_SETTINGS,
  TOPIC_LISTS,
  type CheckOutcome,
  type ObserverFailure,
  type ObserverSettings,
  type ObserverUsage,
  type SpendingSetting,
} from '../contract/observer/index.js';
import { languageSchema, settingFields } from '../contract/observer/routes.js';
import { identifier } from '../contract/schemas.js';
import { migration, type Collection } from '../storage/collection.js';
import { wholeItemsOf } from '../storage/salvage.js';
import { NEW_WATCH, type Watch } from './rules.js';
import { byList, type StoredTopics } from './topics.js';

/** Only what the person changed is stored. */
export interface SettingsRecord extends Partial<ObserverSettings> {
  /** Settings whose value was damaged. No call is made until the person has decided on each. */
  lost?: SpendingSetting[] | undefined;
}

export interface SessionRecord {
  watch: Watch;
  usage: ObserverUsage;
  failure?: ObserverFailure | undefined;
  lastManual?: { at: number; outcome: CheckOutcome } | undefined;
}

export interface DayRecord {
  /** In the host's time zone, as 2026-01-31. */
  day: string;
  usage: ObserverUsage;
  /** The day's calls may be used up for all we know. No more are made on it unless the person says so. */
  isCountLost?: boolean | undefined;
  /** The last in any session, on any day. */
  failure?: ObserverFailure | undefined;
}

export const NO_USAGE: Readonly<ObserverUsage> = { calls: 0, input: 0, cached: 0, output: 0 };

type Fields = Record<string, unknown>;

/** Valibot takes an array for an object, and one would pass for a record with no choices in it. */
function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function fieldsOf(value: unknown): Fields {
  return isFields(value) ? value : {};
}

/** Without the fields that break their schema. Those that have no schema are kept. */
function goodFields(value: unknown, schemas: v.ObjectEntries): Fields {
  const isGood = ([name, field]: [string, unknown]): boolean =>
    !Object.hasOwn(schemas, name) || v.is(schemas[name] as v.GenericSchema, field);
  return Object.fromEntries(Object.entries(fieldsOf(value)).filter(isGood));
}

export function currentDay(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const storedSettings = { ...settingFields, lost: v.optional(v.array(v.picklist(SPENDING_SETTINGS))) };

function salvageSettings(damaged: unknown, _id: unknown, readable: unknown): SettingsRecord {
  const found = fieldsOf(readable);
  const kept: SettingsRecord = goodFields(found, storedSettings);
  // Only a record that can be read to its end tells which settings the person left at their default.
  const isComplete = isFields(damaged) && 'lost' in found === 'lost' in kept;
  const lost = SPENDING_SETTINGS.filter(
    (name) => !(name in kept) && (name in found || !isComplete || kept.lost?.includes(name)),
  );
  return { ...kept, lost: lost.length > 0 ? lost : undefined };
}

export const settingsCollection: Collection<SettingsRecord> = {
  name: 'observer',
  version: 1,
  // Keys from a later release are kept.
  schema: v.pipe(v.custom<Fields>(isFields), v.looseObject(storedSettings)),
  salvage: salvageSettings,
};

const topic = v.object({ line: v.string(), project: v.string(), sessionId: v.optional(v.string()) });

export const topicsCollection: Collection<StoredTopics> = {
  name: 'observer',
  version: 2,
  schema: v.object(v.entriesFromList(TOPIC_LISTS, v.array(topic))),
  migrations: {
    1: migration(v.object(v.entriesFromList(TOPIC_LISTS, v.array(v.string()))), (sentences) =>
      byList((list) => sentences[list].map((line) => ({ line, project: '' }))),
    ),
  },
};

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const usageFields = { calls: count, ...v.entriesFromList(['input', 'cached', 'output'], v.number()) };
const usage = v.object(usageFields);
const failure = v.optional(v.object({ at: v.number(), kind: v.picklist(FAILURE_KINDS), detail: v.string() }));
const dayFields = { day: v.pipe(v.string(), v.isoDate()), usage, isCountLost: v.optional(v.boolean()), failure };

function salvageUsage(damaged: unknown): ObserverUsage {
  return v.parse(usage, { ...NO_USAGE, ...goodFields(damaged, usageFields) });
}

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

const note = v.object({
  id: identifier,
  line: v.string(),
  tag: v.picklist(['know', 'heads-up']),
  explanation: v.optional(v.string()),
  evidence: v.optional(v.string()),
  language: languageSchema,
  explanationLanguage: languageSchema,
  shownAt: v.pipe(v.number(), v.finite('must be a time')),
  turn: v.optional(v.number()),
  origin: v.picklist(['auto', 'manual']),
});

const watchFields = {
  notes: v.array(note),
  open: v.optional(
    v.object({
      noteId: v.string(),
      stage: v.picklist(NOTE_STAGES),
      wasExpanded: v.boolean(),
      inputs: v.number(),
      closesAt: v.optional(v.number()),
    }),
  ),
  notedTurn: v.optional(v.number()),
  checks: v.optional(v.union([v.object({ turn: v.number(), count }), v.literal('lost')])),
  ignored: v.number(),
  toSkip: v.number(),
};

const sessionFields = {
  watch: v.object(watchFields),
  usage,
  failure,
  lastManual: v.optional(v.object({ at: v.number(), outcome: v.picklist(['note', 'none', 'failed']) })),
};

function salvageSession(damaged: unknown, _id: unknown, readable: unknown): SessionRecord {
  const found = fieldsOf(readable);
  const foundWatch = fieldsOf(found.watch);
  const kept: Partial<Watch> = goodFields(foundWatch, watchFields);
  const hadNoChecks = isFields(damaged) && isFields(found.watch) && !('checks' in foundWatch);
  const watch: Watch = {
    ...NEW_WATCH,
    ...kept,
    notes: wholeItemsOf(watchFields.notes, foundWatch.notes) ?? [],
    checks: kept.checks ?? (hadNoChecks ? undefined : 'lost'),
  };
  return { ...goodFields(found, sessionFields), watch, usage: salvageUsage(found.usage) };
}

export const sessionCollection: Collection<SessionRecord> = {
  name: 'observer-sessions',
  version: 1,
  schema: v.object(sessionFields),
  salvage: salvageSession,
  session: 'id',
  shownAs: 'notes',
};
