import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { RecordKind } from '../contract/settings/gone-sessions.js';
import type { SessionRecords } from './collection.js';
import { ignoring } from './disk.js';

/** What is needed of a store. */
interface Store<Data> {
  folder: string;
  read(id: string): Data | undefined;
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
  kind: RecordKind,
  session: 'id' | ((data: Data) => string),
): SessionRecords {
  if (session === 'id') {
    const remove = (sessionId: string): Promise<unknown> => store.change(sessionId, () => undefined);
    return {
      list: async () =>
        (await store.plainIds()).sort().map((sessionId) => ({
          kind,
          sessionId,
          changedAt: () => changeTimeOf(join(store.folder, `${sessionId}.json`)),
          delete: () => remove(sessionId),
        })),
      deleteUnlisted: async (sessionId) => store.read(sessionId) && remove(sessionId),
    };
  }
  return {
    list: async () =>
      (await store.entries()).entries.map((entry) => ({
        kind,
        sessionId: session(entry.data),
        changedAt: () => changeTimeOf(entry.file),
        delete: () => entry.change(() => undefined),
      })),
  };
}
