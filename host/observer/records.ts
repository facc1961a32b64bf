import { KitError, messageOf } from '../contract/errors.js';
import {
  DEFAULT_OBSERVER_SETTINGS,
  type ObserverPause,
  type ObserverRecord,
  type ObserverSettings,
  type SpendingSetting,
} from '../contract/observer/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { Turns } from '../storage/turns.js';
import { currentDay, dayCollection, type DayRecord } from './collections/day.js';
import { sessionCollection, type SessionRecord } from './collections/session.js';
import { settingsCollection, type SettingsRecord } from './collections/settings.js';
import { topicsCollection } from './collections/topics.js';
import { NO_USAGE } from './collections/usage.js';
import { NEW_WATCH, type Watch } from './rules.js';
import { NO_TOPICS, prepareKeys, type StoredTopics } from './topics.js';

/** What decides whether a call may be made, read at one moment. */
export interface Terms {
  settings: ObserverSettings;
  today: DayRecord;
  /** Set if defaults stand in for something above. They may be shown, but no call may rest on them. */
  pause: ObserverPause | undefined;
}

const NEW_SESSION: Readonly<SessionRecord> = { watch: NEW_WATCH, usage: NO_USAGE };

function asOfToday(record: DayRecord | undefined): DayRecord {
  const day = currentDay();
  return record?.day === day ? record : { day, usage: NO_USAGE, failure: record?.failure };
}

function pauseFor(
  errors: Map<ObserverRecord, unknown>,
  lost: SpendingSetting[],
  today: DayRecord,
): ObserverPause | undefined {
  if (errors.size > 0) {
    const [error] = errors.values();
    const isNewer = error instanceof KitError && error.code === 'STORAGE_NEWER_FORMAT';
    return { kind: isNewer ? 'newer-format' : 'unreadable', records: [...errors.keys()], detail: messageOf(error) };
  }
  if (lost.length > 0) return { kind: 'settings-damaged', lost };
  return today.isCountLost ? { kind: 'usage-damaged' } : undefined;
}

/** Everything that the observer stores. A record that is absent reads as new. */
export class Records {
  readonly #settings: RecordStore<SettingsRecord>;
  readonly #topics: RecordStore<StoredTopics>;
  readonly #day: RecordStore<DayRecord>;
  readonly #sessions: RecordStore<SessionRecord>;
  readonly #topicTurns = new Turns();

  constructor(storage: Storage) {
    this.#settings = new RecordStore(storage, settingsCollection);
    this.#topics = new RecordStore(storage, topicsCollection);
    this.#day = new RecordStore(storage, dayCollection);
    this.#sessions = new RecordStore(storage, sessionCollection);
  }

  /** Never throws. */
  get terms(): Terms {
    const errors = new Map<ObserverRecord, unknown>();
    function read<Data>(store: RecordStore<Data>, id: ObserverRecord): Data | undefined {
      try {
        return store.read(id);
      } catch (error) {
        errors.set(id, error);
        return undefined;
      }
    }
    const { lost = [], ...chosen } = read(this.#settings, 'settings') ?? {};
    const today = asOfToday(read(this.#day, 'usage'));
    return { settings: { ...DEFAULT_OBSERVER_SETTINGS, ...chosen }, today, pause: pauseFor(errors, lost, today) };
  }

  get topics(): StoredTopics {
    return this.#topics.read('topics') ?? NO_TOPICS;
  }

  session(sessionId: string): SessionRecord {
    return this.#sessions.read(sessionId) ?? NEW_SESSION;
  }

  async changeSettings(change: (record: SettingsRecord) => SettingsRecord): Promise<void> {
    await this.#settings.update('settings', (record = {}) => change(record));
  }

  /** Saves the person's choices. Choosing a value for a setting that was lost settles it. */
  chooseSettings(chosen: Partial<ObserverSettings>): Promise<void> {
    return this.changeSettings((record) => {
      const lost = record.lost?.filter((name) => !(name in chosen));
      return { ...record, ...chosen, lost: lost?.length ? lost : undefined };
    });
  }

  async changeTopics(change: (topics: StoredTopics) => StoredTopics): Promise<void> {
    await this.#topicTurns.take('topics', async () => {
      await prepareKeys(this.topics);
      await this.#topics.update('topics', (topics = NO_TOPICS) => change(topics));
    });
  }

  /** Resolves to whether anything changed. */
  async changeToday(change: (today: DayRecord) => DayRecord): Promise<boolean> {
    let before: DayRecord | undefined;
    const after = await this.#day.update('usage', (record) => {
      before = asOfToday(record);
      return change(before);
    });
    return after !== before;
  }

  async changeSession(sessionId: string, change: (record: SessionRecord) => SessionRecord): Promise<void> {
    await this.#sessions.update(sessionId, (record = NEW_SESSION) => change(record));
  }

  /** Applies a rule. Resolves to the new state, or to undefined if nothing changed. */
  async changeWatch(sessionId: string, rule: (watch: Watch) => Watch): Promise<Watch | undefined> {
    let changed: Watch | undefined;
    await this.changeSession(sessionId, (record) => {
      const watch = rule(record.watch);
      changed = watch === record.watch ? undefined : watch;
      return changed ? { ...record, watch } : record;
    });
    return changed;
  }

  async idle(): Promise<void> {
    await this.#topicTurns.idle();
    await Promise.all([this.#settings, this.#topics, this.#day, this.#sessions].map((store) => store.idle()));
  }
}
