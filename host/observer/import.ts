import { TOPIC_LISTS, type Note, type ObserverImport } from '../contract/observer.js';
import type { Records } from './records.js';
import { maskSecrets } from './secrets.js';
import { topicKey } from './topics.js';

/** `own`, after those of `imported` that it lacks. */
function merge<Item>(imported: Item[], own: Item[], keyOf: (item: Item) => string): Item[] {
  const keys = new Set(own.map(keyOf));
  return [...imported.filter((item) => !keys.has(keyOf(item)) && keys.add(keyOf(item))), ...own];
}

function masked({ line, explanation, ...note }: Note): Note {
  return { ...note, line: maskSecrets(line), explanation: explanation && maskSecrets(explanation) };
}

/** Adds what another plugin stored. Nothing is duplicated, and what the person has chosen since stands. */
export async function adoptInto(records: Records, { topics, settings, sessions = [] }: ObserverImport): Promise<void> {
  if (settings) await records.changeSettings((chosen) => ({ ...settings, ...chosen }));
  if (topics) {
    await records.changeTopics((own) => {
      const merged = { ...own };
      for (const list of TOPIC_LISTS) merged[list] = merge(topics[list]?.map(maskSecrets) ?? [], own[list], topicKey);
      return merged;
    });
  }
  for (const { sessionId, notes, open } of sessions) {
    await records.changeWatch(sessionId, (watch) => ({
      ...watch,
      notes: merge(notes.map(masked), watch.notes, ({ id }) => id).sort((a, b) => a.shownAt - b.shownAt),
      open:
        watch.notes.length === 0 && open ? { ...open, wasExpanded: open.stage === 'explained', inputs: 0 } : watch.open,
    }));
  }
}
