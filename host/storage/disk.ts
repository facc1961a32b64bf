import { accessSync, constants } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { KitError, messageOf } from '../contract/errors.js';
import { problemFrom, type Problem } from '../contract/wording/problems.js';
import { DISK_CAUSES, type FileAction } from '../contract/wording/storage-reasons.js';

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function storageFailure(action: FileAction, file: string, cause: unknown): KitError {
  if (cause instanceof KitError) return cause;
  const code = codeOf(cause) ?? '';
  const known = DISK_CAUSES[code];
  const reason = known ? `${known.en} (${code}).` : messageOf(cause);
  return new KitError('STORAGE_FAILED', `Could not ${action} ${file}: ${reason}`, {
    cause,
    params: { reason: 'disk', action, file, systemCode: code },
  });
}

/** Why nothing can be saved in a folder, or in the one that it would be made in. */
export function whyUnwritable(folder: string, nearest = resolve(folder)): Problem | undefined {
  try {
    accessSync(nearest, constants.W_OK);
    return undefined;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' && dirname(nearest) !== nearest) return whyUnwritable(folder, dirname(nearest));
    return problemFrom(storageFailure('save anything in', folder, error));
  }
}

/** For `catch`: gives undefined for these error codes, and throws any other error again. */
export function ignoring(...codes: string[]): (error: unknown) => undefined {
  return (error) => {
    if (!codes.includes(codeOf(error) ?? '')) throw error;
    return undefined;
  };
}

/** Makes a rename durable. Windows cannot open a folder, and needs no such step. */
export async function syncFolder(folder: string | Buffer): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Makes a private folder and its parents, durably. */
export async function makeFolder(folder: string): Promise<void> {
  const firstMade = await mkdir(folder, { recursive: true, mode: 0o700 });
  if (firstMade === undefined) return;
  for (let made = resolve(folder); made.length >= resolve(firstMade).length; made = dirname(made)) {
    await syncFolder(dirname(made));
  }
}

const outliveSizeLimit = (): void => undefined;

/**
 * A write past the file size limit raises SIGXFSZ. Node ignores it, but exit hooks that other code in the process may
 * have loaded make it fatal unless someone else listens.
 */
export function surviveSizeLimit(): void {
  if (!process.listeners('SIGXFSZ').includes(outliveSizeLimit)) process.on('SIGXFSZ', outliveSizeLimit);
}

/** Writes every byte of a new private file, and syncs it. */
export async function writeWhole(file: string, content: Uint8Array | string): Promise<void> {
  surviveSizeLimit();
  const handle = await open(file, 'wx', 0o600);
  try {
    await handle.writeFile(content);
    await handle.sync();
  } finally {
    await handle.close();
  }
}
