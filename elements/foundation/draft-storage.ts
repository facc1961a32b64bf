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

function write(scope: string, entry: DraftEntry): Promise<void> {
  return update<DraftEntry>(
    keyOf(scope, entry),
    (known) => (known && !supersedes(entry, known) ? known : entry),
    database(),
  );
}

interface Batch {
  scope: string;
  entries: readonly DraftEntry[];
}

const STASH_PREFIX = 'dsh-review-kit/drafts-v1/';
const unwritten = new Set<Batch>();

/** A closing page takes its unfinished transactions with it, so their entries go to storage that is synchronous. */
function stashUnwritten(): void {
  try {
    if (unwritten.size > 0) localStorage.setItem(`${STASH_PREFIX}${Math.random()}`, JSON.stringify([...unwritten]));
  } catch {
    // The host's backup is then the only copy.
  }
}

async function writeStashed(): Promise<void> {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(STASH_PREFIX))) {
    const batches = JSON.parse(localStorage.getItem(key) ?? '[]') as Batch[];
    await Promise.all(batches.flatMap(({ scope, entries }) => entries.map((entry) => write(scope, entry))));
    localStorage.removeItem(key);
  }
}

/** One IndexedDB row per entry, so a keystroke costs the same however many comments there are. */
export const browserDraftStorage: DraftStorage = {
  async load(scope) {
    await writeStashed().catch(() => undefined);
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
    const batch = { scope, entries };
    unwritten.add(batch);
    addEventListener('pagehide', stashUnwritten);
    await Promise.all(entries.map((entry) => write(scope, entry))).finally(() => {
      unwritten.delete(batch);
      if (unwritten.size === 0) removeEventListener('pagehide', stashUnwritten);
    });
  },

  subscribe(scope, listener) {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = ({ data }: MessageEvent<{ scope: string; entries: DraftEntry[] }>) => {
      if (data.scope === scope) listener(data.entries);
    };
    return () => channel.close();
  },
};
