import { closeSync, fsyncSync, openSync, writeFileSync } from 'node:fs';
import { codeOf } from '../../../storage/disk.js';

/** Gives undefined if the file that `read` asks for is not there. */
export function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw error;
  }
}

export function withFile<Result>(path: string, flags: string, work: (file: number) => Result): Result {
  const file = openSync(path, flags, 0o600);
  try {
    return work(file);
  } finally {
    closeSync(file);
  }
}

export function writeSynced(path: string, content: Uint8Array): void {
  withFile(path, 'wx', (file) => {
    writeFileSync(file, content);
    fsyncSync(file);
  });
}

/** Makes a rename durable. Windows cannot open a folder, and needs no such step. */
export function syncFolder(folder: string): void {
  if (process.platform !== 'win32') withFile(folder, 'r', fsyncSync);
}
