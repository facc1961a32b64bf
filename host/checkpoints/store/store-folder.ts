/* A store's folder is named by the hash of its project's path, and `project.json` in it says what that path is. */
import { createHash } from 'node:crypto';
import { lstat, readdir, readFile, rename } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { KitError } from '../../contract/errors.js';
import { ignoring, syncFolder, writeWhole } from '../../storage/disk.js';
import { bytesOfPath } from './paths.js';

export const LABEL = 'project.json';
const VERSION = 1;

interface Label {
  version?: unknown;
  root?: unknown;
}

export function folderNameOf(root: string): string {
  return createHash('sha256').update(bytesOfPath(root)).digest('hex').slice(0, 32);
}

async function labelIn(folder: string): Promise<Label> {
  const text = await readFile(join(folder, LABEL), 'utf8').catch(ignoring('ENOENT', 'ENOTDIR'));
  try {
    return { ...(JSON.parse(text ?? '{}') as Label) };
  } catch {
    return {};
  }
}

/** Undefined if the folder is no store. */
export async function rootOf(folder: string): Promise<string | undefined> {
  const { root } = await labelIn(folder);
  return typeof root === 'string' && folderNameOf(root) === basename(folder) ? root : undefined;
}

/** Writes the label if it is missing or damaged. Refuses a store that a later release wrote. */
export async function claim(folder: string, root: string, staging: string): Promise<void> {
  const label = await labelIn(folder);
  if (typeof label.version === 'number' && label.version > VERSION) {
    const message = `The checkpoints in ${folder} were saved by a newer dsh-review-kit. Update the kit to use them.`;
    throw new KitError('STORAGE_NEWER_FORMAT', message, { params: { reason: 'newer-format', file: folder } });
  }
  if (label.version === VERSION && label.root === root) return;
  await writeWhole(join(staging, LABEL), JSON.stringify({ version: VERSION, root }));
  await rename(join(staging, LABEL), join(folder, LABEL));
  await syncFolder(folder);
}

/** The size of all files in a folder, while others may be changing it. */
export async function bytesIn(folder: string): Promise<number> {
  let bytes = 0;
  for (const name of (await readdir(folder).catch(ignoring('ENOENT'))) ?? []) {
    const path = join(folder, name);
    const stats = await lstat(path).catch(ignoring('ENOENT'));
    bytes += stats?.isDirectory() ? await bytesIn(path) : (stats?.size ?? 0);
  }
  return bytes;
}
