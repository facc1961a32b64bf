import type { FolderRefusal } from '../../contract/checkpoints/turns.js';
import { foldersOverlap } from '../folders.js';
import { FolderRefused, type ProjectStore, type Snapshot, type Stores } from '../store/types.js';

export interface Shot {
  store: ProjectStore;
  snapshot: Snapshot;
  startedAt: number;
  endedAt: number;
}

interface Hold {
  root: string;
  released: Promise<unknown>;
}

/** Takes snapshots, though never of a folder that a restore is in the middle of. */
export class Camera {
  readonly #stores: Stores;
  readonly #holds = new Set<Hold>();
  /** By folder, how the last attempt went. */
  readonly #refusals = new Map<string, FolderRefusal | undefined>();

  constructor(stores: Stores) {
    this.#stores = stores;
  }

  async take(root: string): Promise<Shot> {
    for (let hold = this.holdOn(root); hold; hold = this.holdOn(root)) await hold;
    const startedAt = Date.now();
    if (!this.hasTried(root)) this.#refusals.set(root, undefined);
    try {
      const store = await this.#stores.of(root);
      const snapshot = await store.snapshot();
      this.#refusals.set(root, undefined);
      return { store, snapshot, startedAt, endedAt: Date.now() };
    } catch (error) {
      if (error instanceof FolderRefused) this.#refusals.set(root, error.reason);
      throw error;
    }
  }

  hasTried(root: string): boolean {
    return this.#refusals.has(root);
  }

  /** Why the folder was refused when it was last tried. */
  refusalOf(root: string): FolderRefusal | undefined {
    return this.#refusals.get(root);
  }

  /** The end of some work that holds an overlapping folder, if there is any. Never rejects. */
  holdOn(root: string): Promise<unknown> | undefined {
    return [...this.#holds].find((hold) => foldersOverlap(root, hold.root))?.released;
  }

  /** The hold begins at once. */
  holding<Result>(root: string, work: () => Promise<Result>): Promise<Result> {
    const result = Promise.resolve()
      .then(work)
      .finally(() => this.#holds.delete(hold));
    const hold: Hold = { root, released: result.catch(() => undefined) };
    this.#holds.add(hold);
    return result;
  }
}
