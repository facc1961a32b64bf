import type { Note, NoteStage, ObserverSettings, Topics } from '../../contract/observer/index.js';
import type { Records } from '../../observer/records.js';
import { maskSecrets } from '../../observer/secrets.js';
import { byList, keyInProject } from '../../observer/topics.js';

/** What the original had stored. Its topics are of unknown project. */
export interface ObserverImport {
  topics?: Partial<Topics>;
  settings?: Partial<ObserverSettings>;
  sessions?: { sessionId: string; notes: Note[]; open?: { noteId: string; stage: NoteStage } | undefined }[];
}

/** `own`, after those of `imported` that it lacks. */
function merge<Item>(imported: Item[], own: Item[], keyOf: (item: Item) => string): Item[] {
  const keys = new Set(own.map(keyOf));
  const lacking: Item[] = [];
  for (const item of imported) {
    if (!keys.has(keyOf(item))) lacking.push(item);
    keys.add(keyOf(item));
  }
  return [...lacking, ...own];
}

/** Gives each text of an import with its secrets masked. */
async function maskerFor({ topics = {}, sessions = [] }: ObserverImport): Promise<(text: string) => string> {
  const notes = sessions.flatMap((session) => session.notes);
  const texts = [
    ...Object.values(topics).flat(),
    ...notes.flatMap(({ line, explanation = '' }) => [line, explanation]),
  ];
  const masked = texts.length > 0 ? await maskSecrets(texts) : [];
  const byText = new Map(texts.map((text, index) => [text, masked[index]]));
  return (text) => byText.get(text) ?? '';
}

/** Adds what the original stored. Nothing is duplicated, and what the person has chosen since stands. */
export async function adoptInto(records: Records, data: ObserverImport): Promise<void> {
  const { topics, settings, sessions = [] } = data;
  const mask = await maskerFor(data);
  const masked = ({ line, explanation, ...note }: Note): Note => ({
    ...note,
    line: mask(line),
    explanation: explanation && mask(explanation),
  });
  if (settings) {
    await records.changeSettings((chosen) => {
      // A setting that was lost had been chosen too.
      const open = Object.entries(settings).filter(([name]) => !chosen.lost?.some((lost) => lost === name));
      return { ...Object.fromEntries(open), ...chosen };
    });
  }
  if (topics) {
    const imported = byList((list) => (topics[list] ?? []).map((line) => ({ line: mask(line), project: '' })));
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
