import * as v from 'valibot';
import { KitError, messageOf } from '../contract/errors.js';
import {
  DEFAULT_SETTINGS,
  FEATURE_IDS,
  withDiagnosis,
  type Diagnosis,
  type FeatureId,
  type Settings,
  type Status,
} from '../contract/status.js';
import type { ChangeFeed } from '../http/change-feed.js';
import { getRoute, postRoute, type Route } from '../http/route.js';
import { RecordStore, type Storage } from '../storage/record-store.js';

export interface SettingsFeature {
  routes: Route[];
  status(): Status;
  /** Takes settings from another plugin, except those that the person has chosen here. */
  adopt(settings: Partial<Settings>): Promise<void>;
  /** Throws `FEATURE_OFF` unless the feature is on. */
  require(feature: FeatureId): void;
  close(): Promise<void>;
}

const RECORD_ID = 'settings';
const fields = v.entriesFromList(Object.keys(DEFAULT_SETTINGS) as (keyof Settings)[], v.exactOptional(v.boolean()));

export function createSettings(storage: Storage, changes: ChangeFeed, diagnose: () => Diagnosis): SettingsFeature {
  // Only what the person changed is stored, and keys from a later release are kept.
  const store = new RecordStore<Partial<Settings>>(storage, {
    name: 'settings',
    version: 1,
    schema: v.looseObject(fields),
  });

  function status(): Status {
    const own: Status = { settings: { ...DEFAULT_SETTINGS }, seams: [], off: {}, problems: [] };
    try {
      Object.assign(own.settings, store.read(RECORD_ID));
    } catch (error) {
      own.problems.push(`Default settings are in use. ${messageOf(error)}`);
    }
    for (const feature of FEATURE_IDS) {
      if (!own.settings[feature]) own.off[feature] = { kind: 'switched-off' };
    }
    return withDiagnosis(own, diagnose());
  }

  return {
    routes: [
      getRoute('status', v.object({}), status),
      postRoute('settings', v.strictObject(fields), async (changed) => {
        await store.update(RECORD_ID, (current) => ({ ...current, ...changed }));
        changes.announce('settings');
        return status();
      }),
    ],
    status,
    async adopt(imported) {
      await store.update(RECORD_ID, (current) => ({ ...imported, ...current }));
      changes.announce('settings');
    },
    require(feature) {
      const reason = status().off[feature];
      if (reason) throw new KitError('FEATURE_OFF', `The feature ${feature} is off (${reason.kind}).`);
    },
    close: () => store.idle(),
  };
}
