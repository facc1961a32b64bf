import type { SessionRecords } from './collection.js';

/** What is needed of a store. */
interface Store<Data> {
  plainIds(): Promise<string[]>;
  change(id: string, change: () => undefined): Promise<unknown>;
  entries(): Promise<{ entries: { data: Data; change(change: () => undefined): Promise<unknown> }[] }>;
}

function keyedBySession<Data>(store: Store<Data>, name: string): SessionRecords {
  return {
    name,
    sessionIds: () => store.plainIds(),
    async forget(sessionIds) {
      for (const id of sessionIds) await store.change(id, () => undefined);
    },
  };
}

function namingSession<Data>(store: Store<Data>, name: string, sessionOf: (data: Data) => string): SessionRecords {
  return {
    name,
    sessionIds: async () => (await store.entries()).entries.map(({ data }) => sessionOf(data)),
    async forget(sessionIds) {
      const gone = new Set(sessionIds);
      for (const entry of (await store.entries()).entries) {
        if (gone.has(sessionOf(entry.data))) await entry.change(() => undefined);
      }
    },
  };
}

/** A store's records as those of sessions. */
export function sessionRecords<Data>(
  store: Store<Data>,
  name: string,
  session: 'id' | ((data: Data) => string),
): SessionRecords {
  return session === 'id' ? keyedBySession(store, name) : namingSession(store, name, session);
}
