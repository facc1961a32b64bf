import type { FileState, PathChange, PathState } from '../../contract/checkpoints/states.js';
import type { FolderRefusal } from '../../contract/checkpoints/turns.js';
import { KitError, type ErrorParams } from '../../contract/errors.js';

export interface Snapshot {
  /** The hash of the root folder's object, so equal trees have equal ids. */
  id: string;
  /** The commit that was checked out, where git could tell. */
  head?: string | undefined;
}

/** The folder gets no checkpoints. Nothing of it was stored. */
export class FolderRefused extends KitError {
  constructor(
    readonly reason: FolderRefusal,
    message: string,
    params: ErrorParams = { reason: 'folder-refused', refusal: reason },
  ) {
    super('CHECKPOINT_MISSING', message, { params });
  }
}

/** What a sweep must leave. */
export interface Reachable {
  snapshots: string[];
  files: string[];
}

/** One project's objects. The work is done in another thread. A missing or damaged object is `CHECKPOINT_DAMAGED`. */
export interface ProjectStore {
  /** The project's real path. */
  readonly root: string;
  /** Where its objects are. Records that must go with them are kept here too. */
  readonly folder: string;
  /** Resolves once all of it is on disk. Rejects with {@link FolderRefused}, or whatever else went wrong. */
  snapshot(): Promise<Snapshot>;
  /** Every path that differs, parents first: all that is in an added or removed folder, and nothing in a skipped one. */
  compare(before: string, after: string): Promise<PathChange[]>;
  statesIn(snapshot: string, paths: string[]): Promise<PathState[]>;
  /**
   * Reads these paths now, whatever the cache or the ignore rules say, and stores their bytes. A path under a link or
   * a file is absent, and so is another spelling of a name. Special, unreadable and oversized files are skipped, as is all in a `.git`.
   */
  save(paths: string[]): Promise<PathState[]>;
  keep(bytes: Uint8Array): Promise<Pick<FileState, 'hash' | 'size'>>;
  read(hash: string): Promise<Uint8Array>;
  /** Reads each object whole, and rejects unless all are sound. */
  verify(hashes: string[]): Promise<void>;
  /**
   * Runs `work` while no other work, of any process, changes the store. The store that it is given does not lock again.
   * `assertHeld` rejects once the lock is lost.
   */
  exclusively<Result>(work: (held: ProjectStore, assertHeld: () => Promise<void>) => Promise<Result>): Promise<Result>;
  /** Removes what is neither reachable nor handed out in the last day. `mark` runs under the lock, and its failure stops the sweep. */
  sweep(mark: () => Promise<Reachable>): Promise<void>;
  diskBytes(): Promise<number>;
  /** Removes every object. */
  clear(): Promise<void>;
}

export interface Stores {
  /** The store of a directory, under any of its spellings. Writes nothing. Rejects with {@link FolderRefused}. */
  of(directory: string): Promise<ProjectStore>;
  /** Every store on disk, even one whose project is gone. */
  all(): Promise<ProjectStore[]>;
  close(): Promise<void>;
}
