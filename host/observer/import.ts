import * as v from 'valibot';
import { TOPIC_LISTS, type Note, type ObserverSettings, type Topics } from '../contract/observer.js';
import { identifier, validate } from '../http/input.js';
import type { Storage } from '../storage/record-store.js';
import { noteSchema, Records, settingFields, topicsSchema } from './records.js';
import { maskSecrets } from './secrets.js';
import { topicKey } from './topics.js';

export interface ObserverImport {
  topics?: Partial<Topics> | undefined;
  settings?: Partial<ObserverSettings> | undefined;
  sessions?: { sessionId: string; notes: Note[] }[] | undefined;
}

const schema = v.strictObject({
  topics: v.optional(v.partial(topicsSchema)),
  settings: v.optional(v.strictObject(settingFields)),
  sessions: v.optional(v.array(v.strictObject({ sessionId: identifier, notes: v.array(noteSchema) }))),
});

/** `own`, after those of `imported` that it lacks. */
function merge<Item>(imported: Item[], own: Item[], keyOf: (item: Item) => string): Item[] {
  const keys = new Set(own.map(keyOf));
  return [...imported.filter((item) => !keys.has(keyOf(item)) && keys.add(keyOf(item))), ...own];
}

function masked({ line, explanation, evidence, ...note }: Note): Note {
  return {
    ...note,
    line: maskSecrets(line),
    explanation: explanation && maskSecrets(explanation),
    evidence: evidence && maskSecrets(evidence),
  };
}

/**
 * Adds topics, earlier notes and settings from elsewhere. Nothing is duplicated, and a setting that the person
 * has chosen stands. The caller remembers what it has imported, or what was removed since would come back.
 */
export async function importObserverData(storage: Storage, data: ObserverImport): Promise<void> {
  const { topics, settings, sessions = [] } = validate(schema, data);
  const records = new Records(storage);
  if (settings) await records.changeSettings((chosen) => ({ ...settings, ...chosen }));
  if (topics) {
    await records.changeTopics((own) => {
      const merged = { ...own };
      for (const list of TOPIC_LISTS) merged[list] = merge(topics[list]?.map(maskSecrets) ?? [], own[list], topicKey);
      return merged;
    });
  }
  for (const { sessionId, notes } of sessions) {
    await records.changeWatch(sessionId, (watch) => ({
      ...watch,
      notes: merge(notes.map(masked), watch.notes, ({ id }) => id).sort((a, b) => a.shownAt - b.shownAt),
    }));
  }
}
