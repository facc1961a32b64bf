import * as v from 'valibot';
import {
  isExpiredDeletion,
  mergeEntries,
  withEmptiedWordsRestored,
  type DraftEntry,
} from '../contract/feedback/drafts.js';
import { migration } from '../storage/collection.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { wholeItemsOf } from '../storage/salvage.js';
import { draftEntry } from '../contract/feedback/schemas.js';

/** A copy of each session's unsent feedback, for a browser that has none: another port, profile or device. */
export class DraftBackups {
  readonly #store: RecordStore<{ sessionId: string; entries: DraftEntry[] }>;

  constructor(storage: Storage) {
    const schema = v.object({ sessionId: v.string(), entries: v.array(draftEntry) });
    this.#store = new RecordStore<{ sessionId: string; entries: DraftEntry[] }>(storage, {
      name: 'drafts',
      version: 2,
      schema,
      migrations: {
        1: migration(schema, (older) => ({ ...older, entries: older.entries.map(withEmptiedWordsRestored) })),
      },
      onlyList: { name: 'entries', firstKey: 'plan' },
      salvage: (_whole, sessionId, readable) =>
        wholeItemsOf(schema, { ...(readable as object), ...(sessionId && { sessionId }) }),
      session: ({ sessionId }) => sessionId,
      shownAs: 'drafts',
    });
  }

  read(sessionId: string): DraftEntry[] {
    return this.#store.read(sessionId)?.entries ?? [];
  }

  async save(sessionId: string, entries: DraftEntry[]): Promise<void> {
    await this.#store.update(sessionId, (current) => ({
      sessionId,
      entries: mergeEntries(current?.entries ?? [], entries).filter((entry) => !isExpiredDeletion(entry, Date.now())),
    }));
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }
}
