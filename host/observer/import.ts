import type { Note, ObserverImport } from '../contract/observer/index.js';
import type { Records } from './records.js';
import { maskSecrets } from './secrets.js';
import { byList, keyInProject } from './topics.js';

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
  if (settings) {
    await records.changeSettings((chosen) => {
      // A setting that was lost had been chosen too.
      const open = Object.entries(settings).filter(([name]) => !chosen.lost?.some((lost) => lost === name));
      return { ...Object.fromEntries(open), ...chosen };
    });
  }
  if (topics) {
    const imported = byList((list) => (topics[list] ?? []).map((line) => ({ line: maskSecrets(line), project: '' })));
    await records.changeTopics((own) => byList((list) => merge(imported[list], own[list], keyInProject)));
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
