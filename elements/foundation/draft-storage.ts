import { createStore, delMany, promisifyRequest, update, type UseStore } from 'idb-keyval';
import { isExpiredDeletion, supersedes, type DraftEntry } from '../../host/contract/drafts.js';

/** Where a browser keeps unsent feedback. A scope is a session, or any key that an embedder chooses. */
export interface DraftStorage {
  load(scope: string): Promise<DraftEntry[]>;
  /** Must keep whichever version of an entry is later, and tell the scope's listeners in every tab. */
  save(scope: string, entries: readonly DraftEntry[]): Promise<void>;
  subscribe(scope: string, listener: (entries: readonly DraftEntry[]) => void): () => void;
}

const CHANNEL = 'dsh-review-kit/drafts';

let store: UseStore | undefined;
let sender: BroadcastChannel | undefined;

function database(): UseStore {
  return (store ??= createStore('dsh-review-kit', 'drafts-v1'));
}

function keyOf(scope: string, entry: DraftEntry): IDBValidKey {
  return [scope, entry.plan, entry.id];
}

/** One IndexedDB row per entry, so a keystroke costs the same however many comments there are. */
export const browserDraftStorage: DraftStorage = {
  async load(scope) {
    // An array sorts after every string.
    const range = IDBKeyRange.bound([scope], [scope, []]);
    const entries = await database()('readonly', (rows) =>
      promisifyRequest(rows.getAll(range) as IDBRequest<DraftEntry[]>),
    );
    const expired = entries.filter((entry) => isExpiredDeletion(entry, Date.now()));
    if (expired.length > 0)
      await delMany(
        expired.map((entry) => keyOf(scope, entry)),
        database(),
      );
    return entries;
  },

  async save(scope, entries) {
    (sender ??= new BroadcastChannel(CHANNEL)).postMessage({ scope, entries });
    await Promise.all(
      entries.map((entry) =>
        update<DraftEntry>(
          keyOf(scope, entry),
          (known) => (known && !supersedes(entry, known) ? known : entry),
          database(),
        ),
      ),
    );
  },

  subscribe(scope, listener) {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = ({ data }: MessageEvent<{ scope: string; entries: DraftEntry[] }>) => {
      if (data.scope === scope) listener(data.entries);
    };
    return () => channel.close();
  },
};
