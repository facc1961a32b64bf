import type { BigIntStats } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { ABSENT, type PathState } from '../../contract/checkpoints/states.js';
import { inQuotes } from '../../contract/quote.js';
import { codeOf, ignoring, storageFailure } from '../../storage/disk.js';
import { batchesOf, forEachInSlices } from '../../storage/slices.js';
import { pathOfBytes } from '../store/paths.js';
import type { ProjectStore } from '../store/types.js';
import { eachAtOnce } from './at-once.js';
import { addAncestors, byDepth, isRestorable, nameOf, parentOf, pathIn, placeOf, ROOT } from './paths.js';

export interface Entry {
  kind: 'file' | 'link' | 'folder' | 'other';
  mode: number;
  /** Changes whenever a file or link does. */
  stamp: string;
  isHardLinked: boolean;
  /** In milliseconds. A rename moves only `touchedAt`. */
  times?: { bornAt: number; writtenAt: number; touchedAt: number };
}

const UNREADABLE: Entry = { kind: 'other', mode: 0, stamp: '', isHardLinked: false };

function kindOf(stats: BigIntStats): Entry['kind'] {
  if (stats.isFile()) return 'file';
  if (stats.isSymbolicLink()) return 'link';
  return stats.isDirectory() ? 'folder' : 'other';
}

/** What stands at a place now, without following a link there. */
export async function entryAt(place: Buffer): Promise<Entry | undefined> {
  const stats = await lstat(place, { bigint: true }).catch(ignoring('ENOENT', 'ENOTDIR'));
  if (!stats) return undefined;
  return {
    kind: kindOf(stats),
    mode: Number(stats.mode) & 0o7777,
    stamp: [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs, stats.mode, stats.nlink].join(),
    isHardLinked: stats.isFile() && stats.nlink > 1,
    times: { bornAt: Number(stats.birthtimeMs), writtenAt: Number(stats.mtimeMs), touchedAt: Number(stats.ctimeMs) },
  };
}

/** Equal for the names that a case-insensitive or normalising disk takes for one. */
function folded(name: string): string {
  return name.normalize('NFD').toUpperCase().toLowerCase();
}

/**
 * One look at some paths and the folders above them. It follows no link, and a path exists only under the very
 * spelling that its folder lists, so that `Logo.svg` and `logo.svg` are apart on any disk.
 */
export class Survey {
  static async of(root: string, paths: readonly string[]): Promise<Survey> {
    const survey = new Survey(root);
    const all = new Set([ROOT]);
    await forEachInSlices(paths, (path) => {
      if (!isRestorable(path)) return void survey.#entries.set(path, UNREADABLE);
      addAncestors(all, path);
      all.add(path);
    });
    for (const level of byDepth(all, (path) => path)) {
      const reachable = level.filter((path) => survey.#isReachable(path));
      await eachAtOnce(reachable, (path) => survey.#look(path));
    }
    return survey;
  }

  readonly #entries = new Map<string, Entry>();
  readonly #listings = new Map<string, Set<string>>();
  /** Paths that the disk finds although their folder does not list them. */
  readonly #aliases = new Set<string>();
  readonly #foldedListings = new Map<string, Map<string, string>>();
  /** Folders that could not be read, and the paths under them. */
  readonly #hidden = new Set<string>();

  private constructor(readonly root: string) {}

  entry(path: string): Entry | undefined {
    return this.#hidden.has(path) ? UNREADABLE : this.#entries.get(path);
  }

  childrenOf(folder: string): string[] {
    return Array.from(this.#listings.get(folder) ?? [], (name) => pathIn(folder, name));
  }

  /** For a path that does not exist, the other spelling that holds its place. The path itself if that is unknown. */
  holderOf(path: string): string | undefined {
    if (!this.#aliases.has(path)) return undefined;
    const folder = parentOf(path);
    const listing =
      this.#foldedListings.get(folder) ?? new Map(this.childrenOf(folder).map((child) => [folded(child), child]));
    this.#foldedListings.set(folder, listing);
    return listing.get(folded(path)) ?? path;
  }

  /** Reads the paths afresh, and puts their bytes in the store. */
  async save(store: ProjectStore, paths: readonly string[]): Promise<Map<string, PathState>> {
    const states = new Map<string, PathState>();
    const present: string[] = [];
    for (const path of paths) {
      const entry = this.entry(path);
      if (entry === UNREADABLE) states.set(path, { kind: 'skipped', reason: 'unreadable' });
      else if (entry) present.push(path);
      else states.set(path, ABSENT);
    }
    for (const batch of batchesOf(present)) {
      const saved = await store.save(batch);
      for (const [index, path] of batch.entries()) states.set(path, saved[index] as PathState);
    }
    return states;
  }

  #isReachable(path: string): boolean {
    if (path === ROOT) return true;
    if (this.#hidden.has(parentOf(path))) this.#hidden.add(path);
    return this.#listings.has(parentOf(path));
  }

  async #look(path: string): Promise<void> {
    const place = placeOf(this.root, path);
    try {
      const entry = await entryAt(place);
      if (!entry) return;
      if (path !== ROOT && !this.#listings.get(parentOf(path))?.has(nameOf(path))) return void this.#aliases.add(path);
      this.#entries.set(path, entry);
      if (entry.kind !== 'folder') return;
      const names = new Set<string>();
      await forEachInSlices(await readdir(place, 'buffer'), (name) => names.add(pathOfBytes(name)));
      this.#listings.set(path, names);
    } catch (error) {
      if (!['EACCES', 'EPERM', 'ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(codeOf(error) ?? '')) {
        throw storageFailure('read', inQuotes(path || '.'), error);
      }
      this.#hidden.add(path);
    }
  }
}
