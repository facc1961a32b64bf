import { join } from 'node:path';
import { bytesOfPath, isGitName, namesOf } from '../store/paths.js';

/** The project's own folder, as a path in it. */
export const ROOT = '';

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function pathIn(folder: string, name: string): string {
  return folder === ROOT ? name : `${folder}/${name}`;
}

/** Adds the folders above a path, but not the root. */
export function addAncestors(folders: Set<string>, path: string): void {
  for (let folder = parentOf(path); folder !== ROOT && !folders.has(folder); folder = parentOf(folder)) {
    folders.add(folder);
  }
}

/** The items in groups of one depth, shallowest first. No item is above another of its group. */
export function byDepth<Item>(items: Iterable<Item>, pathOf: (item: Item) => string): Item[][] {
  const levels: (Item[] | undefined)[] = [];
  for (const item of items) {
    const path = pathOf(item);
    const depth = path === ROOT ? 0 : path.split('/').length;
    (levels[depth] ??= []).push(item);
  }
  return levels.filter((level) => level !== undefined);
}

/** Whether a path stays inside the project, and outside every `.git`. */
export function isRestorable(path: string): boolean {
  try {
    return !namesOf(path).some(isGitName);
  } catch {
    return false;
  }
}

/** What file calls take. A name need not be UTF-8. */
export function placeOf(root: string, path: string): Buffer {
  return bytesOfPath(join(root, path));
}
