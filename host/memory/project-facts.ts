import { stat } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { RecordStore, type Storage } from '../storage/record-store.js';

const RECORD_ID = 'known';

const facts = v.object({
  project: v.string(),
  /** Tells its folder under another name. */
  identity: v.optional(v.string()),
  /** That of the folder which had its name before, until it turns up. */
  formerIdentity: v.optional(v.string()),
  /** What its folder was called, and until when. Reviews and cards still name it so. */
  formerNames: v.optional(v.array(v.object({ folder: v.string(), until: v.number() }))),
  /** Other folders whose sessions were given its memories, the latest last. */
  folders: v.array(v.string()),
  /** Folders that were given them, and have since been seen in another project. */
  parted: v.optional(v.array(v.string())),
  /** The person has seen that its folder cannot be found. */
  isKnownMissing: v.optional(v.boolean()),
  /** It took in memories, and not all fit. */
  isCrowded: v.optional(v.boolean()),
});
export type Facts = v.InferOutput<typeof facts>;

/** What a folder keeps when it is renamed or moved on its disk. Undefined where the disk records no time of birth. */
export async function identityOf(folder: string): Promise<string | undefined> {
  const stats = await stat(folder, { bigint: true }).catch(() => undefined);
  // The number alone is given to the next folder once this one is deleted.
  return stats?.birthtimeNs ? `${stats.ino}:${stats.birthtimeNs}` : undefined;
}

/** What is known of the folder of each project that has memories. */
export class ProjectFacts {
  readonly #store: RecordStore<{ projects: Facts[] }>;

  constructor(storage: Storage) {
    const schema = v.object({ projects: v.array(facts) });
    this.#store = new RecordStore(storage, { name: 'memory-projects', version: 1, schema, isReadOften: true });
  }

  all(): Facts[] {
    try {
      return this.#store.read(RECORD_ID)?.projects ?? [];
    } catch {
      // The store has reported it, and memories apply without.
      return [];
    }
  }

  /** Takes no lock if nothing changes. */
  async change(change: (known: Facts[]) => Facts[]): Promise<void> {
    const changed = (known: Facts[]): Facts[] => JSON.parse(JSON.stringify(change(known))) as Facts[];
    const current = this.all();
    if (isDeepStrictEqual(changed(current), current)) return;
    await this.#store.update(RECORD_ID, (known) => ({ projects: changed(known?.projects ?? []) }));
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }
}
