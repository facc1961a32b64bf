import * as v from 'valibot';
import {
  DEFAULT_OBSERVER_SETTINGS,
  FAILURE_KINDS,
  NOTE_STAGES,
  OBSERVER_RANGES,
  TOPIC_LISTS,
  type CheckOutcome,
  type ObserverFailure,
  type ObserverSettings,
  type ObserverUsage,
  type Topics,
} from '../contract/observer.js';
import { identifier, wholeIn } from '../http/input.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { NEW_WATCH, type Watch } from './rules.js';
import { NO_TOPICS } from './topics.js';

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
  /** The last in any session, on any day. */
  failure?: ObserverFailure | undefined;
}

export const NO_USAGE: Readonly<ObserverUsage> = { calls: 0, input: 0, cached: 0, output: 0 };
const NEW_SESSION: Readonly<SessionRecord> = { watch: NEW_WATCH, usage: NO_USAGE };

export const languageSchema = v.optional(v.picklist(['en', 'zh']));

export const settingFields = {
  language: v.exactOptional(v.picklist(['auto', 'en', 'zh'])),
  model: v.exactOptional(v.nullable(v.strictObject({ provider: identifier, model: identifier }))),
  interval: v.exactOptional(wholeIn(OBSERVER_RANGES.interval)),
  checksPerTurn: v.exactOptional(wholeIn(OBSERVER_RANGES.checksPerTurn)),
  dailyCalls: v.exactOptional(wholeIn(OBSERVER_RANGES.dailyCalls)),
  timeoutSeconds: v.exactOptional(wholeIn(OBSERVER_RANGES.timeoutSeconds)),
};

const noteSchema = v.object({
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

const topicsSchema = v.object(v.entriesFromList(TOPIC_LISTS, v.array(v.string())));

const usage = v.object(v.entriesFromList(['calls', 'input', 'cached', 'output'], v.number()));
const failure = v.optional(v.object({ at: v.number(), kind: v.picklist(FAILURE_KINDS), detail: v.string() }));
const session = v.object({
  watch: v.object({
    notes: v.array(noteSchema),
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
    checks: v.optional(v.object({ turn: v.number(), count: v.number() })),
    ignored: v.number(),
    toSkip: v.number(),
  }),
  usage,
  failure,
  lastManual: v.optional(v.object({ at: v.number(), outcome: v.picklist(['note', 'none', 'failed']) })),
});

function asOfToday(record: DayRecord | undefined): DayRecord {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  return record?.day === day ? record : { day, usage: NO_USAGE, failure: record?.failure };
}

/** Everything that the observer stores. A record that is absent reads as new. */
export class Records {
  readonly #settings: RecordStore<Partial<ObserverSettings>>;
  readonly #topics: RecordStore<Topics>;
  readonly #day: RecordStore<DayRecord>;
  readonly #sessions: RecordStore<SessionRecord>;

  constructor(storage: Storage) {
    const store = <Data>(name: string, schema: v.GenericSchema<unknown, Data>): RecordStore<Data> =>
      new RecordStore(storage, { name, version: 1, schema });
    // Only what the person changed is stored, and keys from a later release are kept.
    this.#settings = store<Partial<ObserverSettings>>('observer', v.looseObject(settingFields));
    this.#topics = store<Topics>('observer', topicsSchema);
    this.#day = store<DayRecord>('observer', v.object({ day: v.string(), usage, failure }));
    this.#sessions = new RecordStore<SessionRecord>(storage, {
      name: 'observer-sessions',
      version: 1,
      schema: session,
      session: 'id',
    });
  }

  get settings(): ObserverSettings {
    return { ...DEFAULT_OBSERVER_SETTINGS, ...this.#settings.read('settings') };
  }

  get topics(): Topics {
    return this.#topics.read('topics') ?? NO_TOPICS;
  }

  get today(): DayRecord {
    return asOfToday(this.#day.read('usage'));
  }

  session(sessionId: string): SessionRecord {
    return this.#sessions.read(sessionId) ?? NEW_SESSION;
  }

  async changeSettings(change: (chosen: Partial<ObserverSettings>) => Partial<ObserverSettings>): Promise<void> {
    await this.#settings.update('settings', (chosen = {}) => change(chosen));
  }

  async changeTopics(change: (topics: Topics) => Topics): Promise<void> {
    await this.#topics.update('topics', (topics = NO_TOPICS) => change(topics));
  }

  /** Resolves to whether anything changed. */
  async changeToday(change: (today: DayRecord) => DayRecord): Promise<boolean> {
    let before: DayRecord | undefined;
    return (await this.#day.update('usage', (record) => change((before = asOfToday(record))))) !== before;
  }

  async changeSession(sessionId: string, change: (record: SessionRecord) => SessionRecord): Promise<void> {
    await this.#sessions.update(sessionId, (record = NEW_SESSION) => change(record));
  }

  /** Applies a rule. Resolves to the new state, or to undefined if nothing changed. */
  async changeWatch(sessionId: string, rule: (watch: Watch) => Watch): Promise<Watch | undefined> {
    let changed: Watch | undefined;
    await this.changeSession(sessionId, (record) => {
      const watch = rule(record.watch);
      return watch === record.watch ? record : { ...record, watch: (changed = watch) };
    });
    return changed;
  }

  async idle(): Promise<void> {
    await Promise.all([this.#settings, this.#topics, this.#day, this.#sessions].map((store) => store.idle()));
  }
}
