import { statfsSync } from 'node:fs';
import type { Objects, Put } from '../objects/objects.js';
import { isPaged, writeTree, type TreeEntry } from '../objects/trees.js';
import type { ProjectSetup } from '../options.js';
import { FolderRefused, type Snapshot } from '../types.js';
import { Lookout } from './lookout.js';
import { capture } from './reading.js';
import type { GitAnswers } from './repository.js';
import { Scan } from './scan.js';
import { childOf, Scope } from './scope.js';
import { loadCache, removeCache, saveCache, unknown, type Known, type Listing } from './stat-cache.js';

/** Reading so many bytes costs about as much as opening one more file. */
const BYTES_PER_OPEN = 16 * 1024;
/** Reading a file costs about as much as saving so many entries of the cache. */
const ENTRIES_PER_READ = 50;

/** Takes a project's snapshots, reading only what has changed since the last. */
export class Snapshots {
  readonly #lookout = new Lookout();
  #cache: Known | undefined;
  #cachedPaths = 0;
  /** The store's count of losses when it last held everything that the cache names. */
  #checkedAt: number | undefined;
  /** What a new process would have to read again, in files. */
  #unsavedReads = 0;

  constructor(
    private readonly setup: ProjectSetup,
    private readonly objects: Objects,
    private readonly answers: GitAnswers,
    private readonly checkStop: () => void,
  ) {}

  get isCacheWorthSaving(): boolean {
    return this.#cache !== undefined && this.#unsavedReads * ENTRIES_PER_READ > this.#cachedPaths;
  }

  take(staging: string): Snapshot {
    const scope = new Scope(this.setup, this.answers);
    this.#checkRoom();
    const known = this.#cache ?? loadCache(this.setup.folder);
    const root = known ?? unknown('');
    const losses = this.objects.losses;
    const mayLackObjects = !this.#cache || this.#checkedAt !== losses;
    // Until the pack is published the cache names objects that are not stored, so a failure must drop it.
    this.#cache = undefined;
    if (mayLackObjects) this.#forgetLost(root);
    const scan = new Scan(scope, this.setup.limits, this.#lookout, this.checkStop);
    scan.run(root);
    const head = scan.rootRules?.repository?.head();
    const id = this.objects.write(staging, { readsBack: false }, (put) =>
      this.#store(root.listing as Listing, scope.root, put),
    );
    this.#lookout.catchUp(root, scope.root);
    this.#cache = root;
    this.#cachedPaths = scan.paths;
    this.#checkedAt = losses;
    // A short run may never be idle, and the first snapshot is too dear to repeat.
    if (!known) this.saveCache(staging);
    return { id, head };
  }

  saveCache(staging: string): void {
    this.#unsavedReads = 0;
    try {
      if (this.#cache) saveCache(this.#cache, this.setup.folder, staging);
    } catch {
      // It only saves time.
    }
  }

  dropCache(): void {
    this.#cache = undefined;
    removeCache(this.setup.folder);
  }

  #checkRoom(): void {
    const { folder, limits } = this.setup;
    const { bavail, bsize } = statfsSync(folder);
    if (bavail * bsize >= limits.minFreeBytes) return;
    const needed = limits.minFreeBytes.toLocaleString('en-US');
    throw new FolderRefused('disk-full', `The disk that holds ${folder} has less than ${needed} bytes free.`);
  }

  /** Has read again whatever the store no longer holds, and tells whether there was any. */
  #forgetLost(entry: Known): boolean {
    const { state, listing } = entry;
    if (state?.kind === 'file' && !this.objects.has(state.hash)) entry.state = undefined;
    if (!listing) return entry.state === undefined;
    const lost = listing.entries.filter((child) => this.#forgetLost(child));
    if (lost.length > 0 || !this.#holdsTreeOf(listing)) listing.tree = undefined;
    return listing.tree === undefined;
  }

  /** A folder that is split into pages is simply written again, which stores the pages that are missing. */
  #holdsTreeOf({ tree, entries }: Listing): boolean {
    return tree !== undefined && !isPaged(entries.length) && this.objects.has(tree);
  }

  #store(listing: Listing, path: string, put: Put): string {
    if (listing.tree !== undefined) return listing.tree;
    const entries: TreeEntry[] = [];
    for (const entry of listing.entries) {
      if (!entry.state) {
        this.checkStop();
        entry.state = capture(childOf(path, entry.name), entry, this.setup.limits.maxFileBytes, put);
        if (entry.isSettled) this.#unsavedReads += 1 + entry.size / BYTES_PER_OPEN;
      }
      const { name, state } = entry;
      if (entry.listing) entries.push([name, state, this.#store(entry.listing, childOf(path, name), put)]);
      else if (state.kind !== 'absent') entries.push([name, state]);
    }
    listing.tree = writeTree(entries, put);
    return listing.tree;
  }
}
