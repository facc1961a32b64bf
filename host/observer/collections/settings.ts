import * as v from 'valibot';
import { SPENDING_SETTINGS, type ObserverSettings, type SpendingSetting } from '../../contract/observer/index.js';
import { settingFields } from '../../contract/observer/routes.js';
import type { Collection } from '../../storage/collection.js';
import { fieldsOf, goodFields, isFields, type Fields } from './fields.js';

/** Only what the person changed is stored. */
export interface SettingsRecord extends Partial<ObserverSettings> {
  /** Settings whose value was damaged. No call is made until the person has decided on each. */
  lost?: SpendingSetting[] | undefined;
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
