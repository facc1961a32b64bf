import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { SessionRecords } from './collection.js';
import { ignoring } from './disk.js';

/** What is needed of a store. */
interface Store<Data> {
  folder: string;
  plainIds(): Promise<string[]>;
  change(id: string, change: () => undefined): Promise<unknown>;
  entries(): Promise<{ entries: { file: string; data: Data; change(change: () => undefined): Promise<unknown> }[] }>;
}

async function changeTimeOf(file: string): Promise<number> {
  const stats = await stat(file).catch(ignoring('ENOENT'));
  return Math.round(stats?.mtimeMs ?? 0);
}

/** A store's records as those of sessions. */
export function sessionRecords<Data>(
  store: Store<Data>,
  collection: string,
  session: 'id' | ((data: Data) => string),
): SessionRecords {
  if (session === 'id') {
    return async () =>
      (await store.plainIds()).map((sessionId) => ({
        collection,
        sessionId,
        changedAt: () => changeTimeOf(join(store.folder, `${sessionId}.json`)),
        delete: () => store.change(sessionId, () => undefined),
      }));
  }
  return async () =>
    (await store.entries()).entries.map((entry) => ({
      collection,
      sessionId: session(entry.data),
      changedAt: () => changeTimeOf(entry.file),
      delete: () => entry.change(() => undefined),
    }));
}
