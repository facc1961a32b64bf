import { createHash } from 'node:crypto';
import { KitError } from '../contract/errors.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { REVISIONS } from './revision-record.js';

/** The text of every version that has a round, stored once however many rounds share it. */
export class Revisions {
  readonly #store: RecordStore<{ markdown: string }>;
  /** Texts that are about to be deleted. To keep one again spares it. */
  readonly #doomed = new Set<string>();

  constructor(storage: Storage) {
    this.#store = new RecordStore(storage, REVISIONS);
  }

  /** Returns the revision that names the text. */
  async keep(text: string): Promise<string> {
    const revision = createHash('sha256').update(text).digest('hex');
    this.#doomed.delete(revision);
    await this.#store.update(revision, (stored) => stored ?? { markdown: text });
    return revision;
  }

  textOf(revision: string): string {
    const stored = this.#store.read(revision);
    if (!stored)
      throw new KitError('NOT_FOUND', `The text of revision ${revision} is no longer stored.`, {
        params: { reason: 'revision-lost' },
      });
    return stored.markdown;
  }

  /** Returns what deletes these texts, but for those that are still `used`, or were kept again meanwhile. */
  prepareDelete(revisions: ReadonlySet<string>): (used: readonly string[]) => Promise<void> {
    for (const revision of revisions) this.#doomed.add(revision);
    return async (used) => {
      for (const revision of used) this.#doomed.delete(revision);
      for (const revision of revisions) {
        if (this.#doomed.has(revision))
          await this.#store.change(revision, (stored) => (this.#doomed.delete(revision) ? undefined : stored));
      }
    };
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }
}
