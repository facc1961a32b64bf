import * as v from 'valibot';
import type { Memory } from '../contract/memory/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';

const RECORD_ID = 'latest';
const REMEMBERED = 2000;

const record = v.object({ deleted: v.array(v.object({ id: v.string(), at: v.number() })) });

/** The ids of the memories deleted last, so that a sync tool's old copy does not bring one back. */
export class Deletions {
  readonly #store: RecordStore<v.InferOutput<typeof record>>;

  constructor(storage: Storage) {
    this.#store = new RecordStore(storage, { name: 'memory-deletions', version: 1, schema: record });
  }

  /** Never rejects, so that a memory can be deleted on a full disk. The store reports a failure. */
  async note(ids: string[]): Promise<void> {
    const added = ids.map((id) => ({ id, at: Date.now() }));
    await this.#store
      .update(RECORD_ID, (known) => ({ deleted: [...(known?.deleted ?? []), ...added].slice(-REMEMBERED) }))
      .catch(() => undefined);
  }

  /** Those that were not deleted after their last change. */
  surviving(memories: Memory[]): Memory[] {
    if (memories.length === 0) return [];
    const deletedAt = new Map(this.#store.read(RECORD_ID)?.deleted.map(({ id, at }) => [id, at]));
    return memories.filter(({ id, updatedAt }) => updatedAt > (deletedAt.get(id) ?? -Infinity));
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }
}
