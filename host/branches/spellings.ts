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

/** Gives each file one name: relative to the folder and with `/`, as checkpoints have it, or else absolute. */
export async function oneSpellingEach(paths: string[], folder: string): Promise<string[]> {
  if (folder === '' || paths.length === 0) return [...new Set(paths)];
  const root = await realOf(folder);
  const spelt = new Set<string>();
  for (const path of new Set(paths)) {
    const real = await realOf(resolve(folder, path));
    const inside = relative(root, real);
    const isOutside = isAbsolute(inside) || inside.split(sep)[0] === '..';
    spelt.add(isOutside ? real : inside.replaceAll(sep, '/'));
  }
  return [...spelt];
}
