import * as v from 'valibot';
import { FEATURES } from '../contract/features.js';
import { switchFields } from '../contract/settings/routes.js';
import { DEFAULT_SETTINGS, FEATURE_IDS, type Diagnosis, type FeatureId, type Settings } from '../contract/status.js';
import { RecordStore, type Storage } from '../storage/record-store.js';

/** Only what the person changed is stored, and keys from a later release are kept. */
interface Stored extends Partial<Settings> {
  /** Features whose switch was lost to damage. */
  undecided?: string[];
}

const RECORD_ID = 'settings';
const ACTING_UNASKED = Object.values(FEATURES).flatMap(({ id, actsUnasked }) => (actsUnasked ? [id] : []));

/** A schema of optional fields would take a list for an object with none. */
function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function asUndecided(features: readonly FeatureId[]): Stored {
  return { ...Object.fromEntries(features.map((feature) => [feature, false])), undecided: [...features] };
}

/** Keeps each switch that can still be read. One that is absent was never changed only if the file is whole. */
function salvage(whole: unknown, _id: string | undefined, readable: unknown): Stored {
  const fields = isObject(readable) ? readable : {};
  const kept = Object.entries(fields).filter(([key, value]) => key !== 'undecided' && typeof value === 'boolean');
  const isLost = (id: FeatureId): boolean => typeof fields[id] !== 'boolean' && (id in fields || !isObject(whole));
  return { ...Object.fromEntries(kept), ...asUndecided(ACTING_UNASKED.filter(isLost)) };
}

/** The switches as the person left them. */
export class Switches {
  readonly #store: RecordStore<Stored>;

  constructor(storage: Storage) {
    const fields = v.looseObject({ ...switchFields, undecided: v.exactOptional(v.array(v.string())) });
    const schema = v.pipe(v.custom<Record<string, unknown>>(isObject), fields);
    this.#store = new RecordStore<Stored>(storage, { name: 'settings', version: 1, schema, salvage });
  }

  read(): { settings: Settings; off: Diagnosis['off'] } {
    const { undecided = [], ...chosen } = this.#stored();
    const settings = { ...DEFAULT_SETTINGS, ...chosen };
    const off: Diagnosis['off'] = {};
    for (const feature of FEATURE_IDS) {
      if (!settings[feature]) off[feature] = { kind: undecided.includes(feature) ? 'undecided' : 'switched-off' };
    }
    return { settings, off };
  }

  async choose(changed: Partial<Settings>): Promise<void> {
    await this.#store.update(RECORD_ID, ({ undecided = [], ...chosen } = {}) => {
      const left = undecided.filter((feature) => !(feature in changed));
      return { ...chosen, ...changed, ...(left.length > 0 && { undecided: left }) };
    });
  }

  /** Takes these settings, except those that the person has chosen. */
  async adopt(imported: Partial<Settings>): Promise<void> {
    await this.#store.update(RECORD_ID, (current) => ({ ...imported, ...current }));
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }

  #stored(): Stored {
    try {
      return this.#store.read(RECORD_ID) ?? {};
    } catch {
      // The store has reported why.
      return asUndecided(ACTING_UNASKED);
    }
  }
}
