import { createStore, promisifyRequest, type UseStore } from 'idb-keyval';
import { isExpiredDeletion, mergeEntries, supersedes, type DraftEntry } from '../../host/contract/feedback/drafts.js';
import { entriesOf, readRow, toRow } from './draft-format.js';
import { stashedRows, stashWhile, unstash } from './draft-stash.js';

/** Where a browser keeps unsent feedback. A scope is a session, or any key that an embedder chooses. */
export interface DraftStorage {
  /** Calls `onUnreadable` if it had to leave something out. */
  load(scope: string, onUnreadable?: () => void): Promise<DraftEntry[]>;
  /** Must keep whichever version of an entry is later, and tell the scope's listeners in every tab. */
  save(scope: string, entries: readonly DraftEntry[]): Promise<void>;
  subscribe(scope: string, listener: (entries: readonly DraftEntry[]) => void): () => void;
}

const CHANNEL = 'dsh-review-kit/drafts';
/** The version of the database's layout. The rows have a format of their own. */
const DATABASE_VERSION = 1;

let store: UseStore | undefined;
let sender: BroadcastChannel | undefined;

function newerFormat(): Error {
  return new Error('The draft was stored by a newer dsh-review-kit.');
}

function transact<Result>(mode: IDBTransactionMode, work: (rows: IDBObjectStore) => Promise<Result>): Promise<Result> {
  store ??= createStore('dsh-review-kit', 'drafts-v1');
  return store(mode, async (rows) => {
    const { db } = rows.transaction;
    // An open connection would hold up a later release's upgrade in another tab.
    db.onversionchange = () => {
      db.close();
      store = undefined;
    };
    if (db.version > DATABASE_VERSION) throw newerFormat();
    const [result] = await Promise.all([work(rows), promisifyRequest(rows.transaction)]);
    return result;
  });
}

function rangeOf(scope: string): IDBKeyRange {
  // An array sorts after every string.
  return IDBKeyRange.bound([scope], [scope, []]);
}

/** Leaves the later of the entry and the stored one, in the present format. An expired deletion leaves nothing. */
async function writeRow(rows: IDBObjectStore, scope: string, entry: DraftEntry): Promise<void> {
  const key = [scope, entry.plan, entry.id];
  const row: unknown = await promisifyRequest(rows.get(key));
  const stored = readRow(row);
  if (stored.kind === 'newer') throw newerFormat();
  if (stored.kind === 'damaged' && row !== undefined) rows.put({ damaged: row }, [...key, Date.now()]);
  const later = 'entry' in stored && !supersedes(entry, stored.entry) ? stored.entry : entry;
  if (isExpiredDeletion(later, Date.now())) rows.delete(key);
  else if (later === entry || stored.kind === 'migrated') rows.put(toRow(later), key);
}

function write(scope: string, entries: readonly DraftEntry[]): Promise<unknown> {
  return transact('readwrite', (rows) => Promise.all(entries.map((entry) => writeRow(rows, scope, entry))));
}

function isSetAside(row: unknown): boolean {
  return row instanceof Object && 'damaged' in row;
}

/** Stores what was migrated or stashed, and drops expired deletions. A row whose write fails stays as it was. */
async function tidy(scope: string, rows: readonly unknown[], stashed: readonly unknown[]): Promise<void> {
  const outdated = rows.filter((row) => {
    const reading = readRow(row);
    return reading.kind === 'migrated' || (reading.kind === 'current' && isExpiredDeletion(reading.entry, Date.now()));
  });
  const entries = mergeEntries(entriesOf(outdated), entriesOf(stashed));
  if (entries.length === 0) return;
  await write(scope, entries);
  const written = new Set(stashed.filter((row) => 'entry' in readRow(row)).map((row) => JSON.stringify(row)));
  unstash(scope, (row) => written.has(JSON.stringify(row)));
}

/** One IndexedDB row per entry, so a keystroke costs the same however many comments there are. */
export const browserDraftStorage: DraftStorage = {
  async load(scope, onUnreadable) {
    const stashed = stashedRows(scope);
    const stored = await transact('readonly', (rows) => promisifyRequest<unknown[]>(rows.getAll(rangeOf(scope))));
    await tidy(scope, stored, stashed).catch(() => undefined);
    const rows = [...stored.filter((row) => !isSetAside(row)), ...stashed];
    const entries = entriesOf(rows);
    if (entries.length < rows.length) onUnreadable?.();
    return mergeEntries([], entries);
  },

  async save(scope, entries) {
    const batch = { scope, entries: entries.map(toRow) };
    sender ??= new BroadcastChannel(CHANNEL);
    sender.postMessage(batch);
    await stashWhile(batch, write(scope, entries));
  },

  subscribe(scope, listener) {
    const channel = new BroadcastChannel(CHANNEL);
    channel.onmessage = ({ data }: MessageEvent<{ scope: string; entries: unknown[] }>) => {
      if (data.scope === scope) listener(entriesOf(data.entries));
    };
    return () => channel.close();
  },
};

/** Deletes all that this browser holds of these sessions' drafts. */
export async function forgetBrowserDrafts(scopes: string[]): Promise<void> {
  for (const scope of scopes) unstash(scope, () => true);
  await transact('readwrite', (rows) =>
    Promise.all(scopes.map((scope) => promisifyRequest(rows.delete(rangeOf(scope))))),
  );
}
