import * as v from 'valibot';
import {
  NOTE_STAGES,
  type CheckOutcome,
  type ObserverFailure,
  type ObserverUsage,
} from '../../contract/observer/index.js';
import { languageSchema } from '../../contract/observer/routes.js';
import { identifier } from '../../contract/schemas.js';
import type { Collection } from '../../storage/collection.js';
import { wholeItemsOf } from '../../storage/salvage.js';
import { NEW_WATCH, type Watch } from '../rules.js';
import { fieldsOf, goodFields, isFields } from './fields.js';
import { count, failure, salvageUsage, usage } from './usage.js';

export interface SessionRecord {
  watch: Watch;
  usage: ObserverUsage;
  failure?: ObserverFailure | undefined;
  /** The last check, which was automatic, ended in `failure`. */
  isFailing?: boolean | undefined;
  lastManual?: { at: number; outcome: CheckOutcome } | undefined;
}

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

const openNote = v.object({
  noteId: v.string(),
  stage: v.picklist(NOTE_STAGES),
  wasExpanded: v.boolean(),
  inputs: v.number(),
  closesAt: v.optional(v.number()),
});

const watchFields = {
  notes: v.array(note),
  open: v.optional(openNote),
  newer: v.optional(openNote),
  notedTurn: v.optional(v.number()),
  checks: v.optional(v.union([v.object({ turn: v.number(), count }), v.literal('lost')])),
  ignored: v.number(),
  toSkip: v.number(),
};

const sessionFields = {
  watch: v.object(watchFields),
  usage,
  failure,
  isFailing: v.optional(v.boolean()),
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
    newer: kept.open && kept.newer,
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
