/* Looks at the project's files. Nothing here follows a link or writes. */
import { closeSync, constants, fstatSync, lstatSync, openSync, readdirSync, readlinkSync, readSync } from 'node:fs';
import type { Stats } from 'node:fs';
import { ABSENT, type PathState, type SkipReason } from '../../../contract/checkpoints/states.js';
import { codeOf } from '../../../storage/disk.js';
import type { Put } from '../objects/objects.js';
import { onDisk, pathOfBytes } from '../paths.js';

/** What is compared to tell that a file has not changed. */
export type Stamp = Pick<Stats, 'size' | 'mtimeMs' | 'ctimeMs' | 'ino' | 'mode'>;

const READ_ATTEMPTS = 3;
const UNLESS_MISSING = { throwIfNoEntry: false };
/** A pipe that has taken a file's place must not block the thread. Windows has neither flag. */
const READ_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** These say nothing about the path, so the whole snapshot fails. */
const OUT_OF_RESOURCES = ['EMFILE', 'ENFILE', 'ENOMEM'];
/** The path is no longer what it was a moment ago. */
const REPLACED = ['ENOENT', 'ENOTDIR', 'EISDIR', 'ELOOP', 'EINVAL'];

export function isSameStamp(a: Stamp, b: Stamp): boolean {
  return (
    a.ctimeMs === b.ctimeMs && a.mtimeMs === b.mtimeMs && a.size === b.size && a.ino === b.ino && a.mode === b.mode
  );
}

export const isFolder = ({ mode }: Stamp): boolean => (mode & constants.S_IFMT) === constants.S_IFDIR;
export const isFile = ({ mode }: Stamp): boolean => (mode & constants.S_IFMT) === constants.S_IFREG;
export const isLink = ({ mode }: Stamp): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK;
export const permissionsOf = ({ mode }: Stamp): number => mode & 0o7777;

/** A skipped file's size and time show that it changed. A folder's would show only some changes, and much noise. */
export function skipped(reason: SkipReason, stamp?: Stamp): PathState {
  if (!stamp || !(isFile(stamp) || isLink(stamp))) return { kind: 'skipped', reason };
  return { kind: 'skipped', reason, size: stamp.size, modifiedAt: stamp.mtimeMs };
}

function reasonFor(error: unknown): 'unstable' | 'unreadable' {
  const code = codeOf(error) ?? '';
  const isOfFileCall = error instanceof Error && 'syscall' in error;
  if (!isOfFileCall || OUT_OF_RESOURCES.includes(code)) throw error;
  return REPLACED.includes(code) ? 'unstable' : 'unreadable';
}

/** Undefined only if nothing is there. */
export function look(path: string): Stats | 'unreadable' | undefined {
  try {
    return lstatSync(onDisk(path), UNLESS_MISSING);
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    reasonFor(error);
    return 'unreadable';
  }
}

export function namesIn(folder: string): string[] | 'unstable' | 'unreadable' {
  try {
    const names = readdirSync(onDisk(folder));
    if (!names.some((name) => name.includes('\ufffd'))) return names;
    return readdirSync(onDisk(folder), 'buffer').map(pathOfBytes);
  } catch (error) {
    return reasonFor(error);
  }
}

/** The bytes of the file that `stamp` describes, if it stayed so while it was read. */
export function bytesOf(path: string, stamp: Stamp): Buffer | 'unstable' | 'unreadable' {
  let file: number | undefined;
  try {
    file = openSync(onDisk(path), READ_FLAGS);
    const bytes = Buffer.allocUnsafe(stamp.size);
    for (let filled = 0; filled < bytes.length;) {
      const count = readSync(file, bytes, filled, bytes.length - filled, filled);
      if (count === 0) return 'unstable';
      filled += count;
    }
    return isSameStamp(fstatSync(file), stamp) ? bytes : 'unstable';
  } catch (error) {
    return reasonFor(error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function linkState(path: string, stamp: Stamp): PathState {
  try {
    return { kind: 'link', target: pathOfBytes(readlinkSync(onDisk(path), 'buffer')) };
  } catch (error) {
    return skipped(reasonFor(error), stamp);
  }
}

function captureOnce(path: string, stamp: Stamp, maxFileBytes: number, put: Put): PathState {
  if (isLink(stamp)) return linkState(path, stamp);
  if (!isFile(stamp)) return skipped('special');
  if (stamp.size > maxFileBytes) return skipped('too-large', stamp);
  const bytes = bytesOf(path, stamp);
  if (typeof bytes === 'string') return skipped(bytes, stamp);
  return { kind: 'file', hash: put(bytes), size: bytes.length, mode: permissionsOf(stamp) };
}

/** Stores what was seen as `stamp`, which is no folder. If it is changing, it is read again a few times. */
export function capture(path: string, stamp: Stamp, maxFileBytes: number, put: Put): PathState {
  let state = captureOnce(path, stamp, maxFileBytes, put);
  for (let attempt = 1; attempt < READ_ATTEMPTS; attempt++) {
    if (state.kind !== 'skipped' || state.reason !== 'unstable') break;
    const now = look(path);
    if (now === undefined) return ABSENT;
    if (now === 'unreadable' || isFolder(now)) break;
    state = captureOnce(path, now, maxFileBytes, put);
  }
  return state;
}

/** A small file that steers the snapshot, such as `.gitignore`. Like git, this does without one that it cannot read. */
export function settingsIn(path: string, maxBytes = 10 * 2 ** 20): Buffer | undefined {
  for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
    const stats = look(path);
    if (typeof stats !== 'object' || !isFile(stats) || stats.size > maxBytes) return undefined;
    const bytes = bytesOf(path, stats);
    if (bytes !== 'unstable') return bytes === 'unreadable' ? undefined : bytes;
  }
  // To go on without its rules would store what they keep out.
  throw new Error(`${path} keeps changing.`);
}
