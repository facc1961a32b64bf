import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { FolderRefused, type ProjectStore, type Stores } from './store/types.js';

/** A path as a checkpoint names it, '' for the root itself, or undefined if it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  const inside = relative(root, path);
  const parts = inside.split(sep);
  return isAbsolute(inside) || parts[0] === '..' ? undefined : parts.join('/');
}

/** Whether two real paths are one folder, or one holds the other. */
export function foldersOverlap(one: string, other: string): boolean {
  return pathWithin(one, other) !== undefined || pathWithin(other, one) !== undefined;
}

export function realFolder(directory: string): string | undefined {
  try {
    return realpathSync.native(directory);
  } catch {
    return undefined;
  }
}

/** The store of a real path from a record. If a link stands there now, it leads to another store's folder. */
export async function recordedStore(stores: Stores, root: string): Promise<ProjectStore> {
  const store = await stores.of(root);
  if (store.root === root) return store;
  throw new FolderRefused('no-folder', `${root} now leads to ${store.root}, where its checkpoints were not taken.`, {
    reason: 'folder-moved',
    path: root,
    target: store.root,
  });
}
