import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { FileState, PathChange, PathState } from '../../contract/checkpoints/states.js';
import type { FolderRefusal } from '../../contract/checkpoints/turns.js';
import { lockLost } from '../../storage/lock.js';
import { compare, stateIn } from './objects/compare.js';
import { Objects } from './objects/objects.js';
import { Recent } from './objects/recent.js';
import { hasManyPacks, hasTooManyPacks, mergeSmallPacks, sweep, type Repacking } from './objects/repack.js';
import { parseTree, type ReadTree, type Tree } from './objects/trees.js';
import type { ProjectSetup } from './options.js';
import type { GitAnswers } from './project/repository.js';
import { savePaths } from './project/save.js';
import { Scope } from './project/scope.js';
import { Snapshots } from './project/snapshots.js';
import { FolderRefused, type Reachable, type Snapshot } from './types.js';

/** A class does not survive the way between threads. */
export interface Refusal {
  refusal: FolderRefusal;
  message: string;
  params: FolderRefused['params'];
}

/** Part of a long list. Receiving all of it at once would hold the main thread. */
export interface Batch<Item> {
  items: Item[];
  /** What to ask `more` for. */
  rest?: Rest;
}

interface Rest {
  ticket: string;
  start: number;
}

const BATCH_LENGTH = 2000;

function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof FolderRefused) return { refusal: error.reason, message: error.message, params: error.params };
    throw error;
  }
}

/** What a project's thread does. `staging` is the folder of the lock's holder, which the main thread keeps alive. */
export class StoreThread {
  readonly #setup: ProjectSetup;
  readonly #objects: Objects;
  readonly #recent: Recent;
  readonly #snapshots: Snapshots;
  readonly #answers: GitAnswers = new Map();
  readonly #lists = new Map<string, unknown[]>();

  constructor(setup: ProjectSetup) {
    this.#setup = setup;
    this.#objects = new Objects(join(setup.folder, 'packs'));
    this.#recent = new Recent(setup.folder);
    this.#snapshots = new Snapshots(setup, this.#objects, this.#answers, this.#checkStop);
  }

  snapshot(staging: string): { snapshot: Snapshot; isUntidy: boolean } | Refusal {
    return this.#changing(staging, () =>
      orRefusal(() => {
        const snapshot = this.#snapshots.take(staging);
        this.#recent.note('snapshots', [snapshot.id]);
        return { snapshot, isUntidy: this.#snapshots.isCacheWorthSaving || hasManyPacks(this.#objects) };
      }),
    );
  }

  save(staging: string, paths: string[]): Batch<PathState> | Refusal {
    return this.#changing(staging, () =>
      orRefusal(() => {
        const scope = new Scope(this.#setup, this.#answers);
        const states = this.#objects.write(staging, { readsBack: true }, (put) =>
          savePaths(paths, scope, this.#setup.limits.maxFileBytes, put),
        );
        const hashes = states.flatMap((state) => (state.kind === 'file' ? state.hash : []));
        this.#recent.note('files', hashes);
        return this.#firstBatchOf(states);
      }),
    );
  }

  keep(staging: string, bytes: Uint8Array): Pick<FileState, 'hash' | 'size'> {
    return this.#changing(staging, () => {
      const hash = this.#objects.write(staging, { readsBack: true }, (put) => put(bytes));
      this.#recent.note('files', [hash]);
      return { hash, size: bytes.length };
    });
  }

  compare(before: string, after: string): Batch<PathChange> {
    return this.#firstBatchOf(compare(before, after, this.#readTree));
  }

  statesIn(snapshot: string, paths: string[]): Batch<PathState> {
    const trees = new Map<string, Tree>();
    const read: ReadTree = (hash) => {
      const tree = trees.get(hash) ?? this.#readTree(hash);
      trees.set(hash, tree);
      return tree;
    };
    return this.#firstBatchOf(paths.map((path) => stateIn(snapshot, path, read)));
  }

  more({ ticket, start }: Rest): Batch<unknown> {
    const list = this.#lists.get(ticket);
    if (!list) throw new Error('The worker thread ended before it answered.');
    const end = start + BATCH_LENGTH;
    const items = list.slice(start, end);
    if (end < list.length) return { items, rest: { ticket, start: end } };
    this.#lists.delete(ticket);
    return { items };
  }

  read(hash: string): Uint8Array {
    // A view would be sent with all the memory that it shares.
    return new Uint8Array(this.#objects.read(hash));
  }

  verify(hashes: string[]): void {
    for (const hash of new Set(hashes)) this.#objects.read(hash);
  }

  /** What can wait until the project is idle. */
  tidy(staging: string): void {
    this.#changing(staging, () => {
      if (this.#snapshots.isCacheWorthSaving) this.#snapshots.saveCache(staging);
      mergeSmallPacks(this.#repacking(staging));
    });
  }

  sweep(staging: string, marked: Reachable): void {
    this.#changing(staging, () => {
      const recent = this.#recent.keepAfter(Date.now() - this.#setup.limits.graceMs, staging);
      sweep([marked, recent], this.#repacking(staging));
      this.#objects.refresh();
      mergeSmallPacks(this.#repacking(staging));
    });
  }

  clear(staging: string): void {
    this.#changing(staging, () => {
      this.#snapshots.dropCache();
      for (const pack of this.#objects.packs) this.#objects.remove(pack, staging);
      this.#recent.keepAfter(Infinity, staging);
    });
  }

  readonly #checkStop = (): void => {
    if (Atomics.load(this.#setup.stopFlag, 0)) throw new Error('the host is closing.');
  };

  readonly #readTree: ReadTree = (hash) => parseTree(hash, this.#objects.read(hash));

  #repacking(staging: string): Repacking {
    return { objects: this.#objects, staging, checkStop: this.#checkStop };
  }

  #changing<Result>(staging: string, work: () => Result): Result {
    let result: Result;
    try {
      this.#objects.removeHalves(staging);
      this.#objects.refresh();
      result = work();
      this.#mergeIfOverdue(staging);
    } catch (error) {
      throw existsSync(staging) ? error : lockLost(error);
    }
    // Even work that wrote nothing relied on objects that the lock's next holder may have swept.
    if (!existsSync(staging)) throw lockLost();
    return result;
  }

  #mergeIfOverdue(staging: string): void {
    try {
      if (!hasTooManyPacks(this.#objects)) return;
      this.#objects.refresh();
      mergeSmallPacks(this.#repacking(staging));
    } catch {
      // The work itself is on disk, and the next change tries again.
    }
  }

  #firstBatchOf<Item>(list: Item[]): Batch<Item> {
    const ticket = randomUUID();
    this.#lists.set(ticket, list);
    return this.more({ ticket, start: 0 }) as Batch<Item>;
  }
}
