/*
 * The lock on `a.json` is the folder `a.json.lock`, and its holder is whoever has the only folder inside it.
 * A change is committed by a rename into or out of that inner folder. Taking a lock away removes the inner folder,
 * so the file system itself refuses the rename of a holder that was paused, at whatever moment. Lock libraries only
 * check for the loss on a timer, which a paused process misses.
 */
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, rmdir, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, ignoring, makeFolder, syncFolder, writeWhole } from './disk.js';

/** What the holder of a file's lock may do. Each resolves once the change is on disk. */
export interface LockedFile {
  replace(content: Uint8Array | string): Promise<void>;
  remove(): Promise<void>;
}

const STALE_MS = 10_000;
/** A lock stands empty only between two calls of its holder's. */
const STALE_EMPTY_MS = 1000;
const GIVE_UP_MS = 15_000;
const LONGEST_PAUSE_MS = 100;

const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 12);

/** This process's holds that ended but could not be removed. */
const abandoned = new Set<string>();

function hasEnded(holder: string): boolean {
  const [machine, pid] = holder.split('.');
  if (abandoned.has(holder)) return true;
  if (machine !== MACHINE) return false;
  try {
    process.kill(Number(pid), 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

async function isOlderThan(path: string, milliseconds: number): Promise<boolean> {
  const stats = await stat(path).catch(ignoring('ENOENT'));
  // Another machine's clock may be ahead.
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > milliseconds;
}

async function removeIfEmpty(lock: string): Promise<void> {
  await rmdir(lock).catch(ignoring('ENOENT', 'ENOTEMPTY', 'EEXIST'));
}

async function breakIfStale(lock: string): Promise<void> {
  const holders = (await readdir(lock).catch(ignoring('ENOENT'))) ?? [];
  if (holders.length === 0 && (await isOlderThan(lock, STALE_EMPTY_MS))) await removeIfEmpty(lock);
  for (const holder of holders) {
    if (!hasEnded(holder) && !(await isOlderThan(join(lock, holder), STALE_MS))) continue;
    await rm(join(lock, holder), { recursive: true, force: true }).catch(ignoring('ENOTEMPTY'));
    await removeIfEmpty(lock);
  }
}

/** Never rejects: a change that is on disk is saved, whatever becomes of its lock. */
async function release(lock: string, holder: string): Promise<void> {
  try {
    await rm(join(lock, holder), { recursive: true, force: true });
    await removeIfEmpty(lock);
  } catch {
    abandoned.add(holder);
  }
}

async function tryToTake(lock: string, holder: string): Promise<boolean> {
  try {
    await mkdir(lock, { mode: 0o700 });
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
  let isOnlyHolder = false;
  try {
    await mkdir(join(lock, holder));
    // The empty lock may have changed hands in between.
    const holders = await readdir(lock);
    isOnlyHolder = holders.length === 1 && holders[0] === holder;
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  } finally {
    if (!isOnlyHolder) await release(lock, holder);
  }
  return isOnlyHolder;
}

/** Waits only for another holder. Any other failure is final at once. */
async function take(lock: string): Promise<string> {
  const deadline = performance.now() + GIVE_UP_MS;
  for (let attempt = 1; ; attempt++) {
    const holder = `${MACHINE}.${process.pid}.${randomUUID()}`;
    if (await tryToTake(lock, holder)) return holder;
    await breakIfStale(lock);
    if (performance.now() > deadline) throw new Error('another host kept it locked. Nothing was changed. Try again.');
    await sleep(Math.random() * Math.min(2 ** attempt, LONGEST_PAUSE_MS));
  }
}

/** Runs `work` while no other process can change the file. */
export async function withLock<Result>(file: string, work: (locked: LockedFile) => Promise<Result>): Promise<Result> {
  await makeFolder(dirname(file));
  const lock = `${file}.lock`;
  const holder = await take(lock);
  const staged = join(lock, holder, 'staged');

  async function commit(change: () => Promise<void>): Promise<void> {
    try {
      await change();
    } catch (cause) {
      if (codeOf(cause) !== 'ENOENT') throw cause;
      throw new Error('this host paused for so long that another took over. Nothing was changed. Try again.', {
        cause,
      });
    }
    await syncFolder(dirname(file));
  }

  try {
    return await work({
      replace: (content) =>
        commit(async () => {
          await writeWhole(staged, content);
          await rename(staged, file);
        }),
      remove: () => commit(() => rename(file, staged)),
    });
  } finally {
    await release(lock, holder);
  }
}
