import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** The real path of what exists of a path, and the rest as it is. */
async function realOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : join(await realOf(parent), basename(path));
  }
}

function nameIn(root: string, path: string): string {
  const inside = relative(root, path);
  const isOutside = isAbsolute(inside) || inside.split(sep)[0] === '..';
  return isOutside ? path : inside.replaceAll(sep, '/');
}

/** Gives each file that a tool named one name: relative to the folder and with `/`, as checkpoints have it, or else absolute. */
export async function oneSpellingEach(paths: string[], folder: string): Promise<string[]> {
  if (folder === '' || paths.length === 0) return [...new Set(paths)];
  const root = await realOf(folder);
  const spelt = new Set<string>();
  for (const path of new Set(paths)) spelt.add(nameIn(root, await realOf(resolve(folder, path))));
  return [...spelt];
}

/** The same without the disk, for a recorded path. There may be very many, and one may name a link itself. */
export function tidied(path: string, folder: string): string {
  const isTidy = folder === '' || !(isAbsolute(path) || path.includes('./'));
  return isTidy ? path : nameIn(folder, resolve(folder, path));
}
