/*
 * The lock on `a.json` is the folder `a.json.lock`, and its holder is whoever has the only folder inside it.
 * A change is committed by a rename into or out of that inner folder. Taking a lock away removes the inner folder,
 * so the file system itself refuses the rename of a holder that was paused, at whatever moment. Lock libraries only
 * check for the loss on a timer, which a paused process misses.
 */
import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, rename, rm, rmdir, stat, utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, ignoring, makeFolder, syncFolder, writeWhole } from './disk.js';

/** What the holder of a file's lock may do. Each resolves once the change is on disk. */
export interface LockedFile {
  replace(content: Uint8Array | string): Promise<void>;
  remove(): Promise<void>;
}

/** A lock that is held for as long as its work takes. */
export interface Hold {
  /** The holder's own folder. Stage files here and commit them by rename. It is removed with the lock. */
  folder: string;
  assertHeld(): Promise<void>;
}

interface Patience {
  /** How long a holder may be silent, once its waiter has waited so long. */
  staleAfterMs(holder: string, waitedMs: number): number;
  giveUpMs: number;
  signal?: AbortSignal;
}

const STALE_MS = 10_000;
const HEARTBEAT_MS = 1000;
/** A process that still exists may only be paused. But its number may also have gone to another program. */
const STALE_LIVE_MS = 60_000;
const GIVE_UP_HOLD_MS = 120_000;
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

async function breakIfStale(lock: string, staleAfterMs: (holder: string) => number): Promise<void> {
  const holders = (await readdir(lock).catch(ignoring('ENOENT'))) ?? [];
  if (holders.length === 0 && (await isOlderThan(lock, STALE_EMPTY_MS))) await removeIfEmpty(lock);
  for (const holder of holders) {
    if (!hasEnded(holder) && !(await isOlderThan(join(lock, holder), staleAfterMs(holder)))) continue;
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
    await mkdir(join(lock, holder), { mode: 0o700 });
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

const TAKEN_OVER = 'this host paused for so long that another took over.';

/** It has a code like the system's, by which it is worded, also in another thread. */
function lockFailure(code: 'ELOCKED' | 'ELOCKLOST', message: string, cause?: unknown): Error {
  return Object.assign(new Error(message, { cause }), { code });
}

/** Waits only for another holder. Any other failure is final at once. */
async function take(lock: string, patience: Patience): Promise<string> {
  const start = performance.now();
  for (let attempt = 1; ; attempt++) {
    const holder = `${MACHINE}.${process.pid}.${randomUUID()}`;
    if (await tryToTake(lock, holder)) return holder;
    await breakIfStale(lock, (other) => patience.staleAfterMs(other, performance.now() - start));
    const isOver = performance.now() - start > patience.giveUpMs || patience.signal?.aborted;
    if (isOver) throw lockFailure('ELOCKED', 'another host kept it locked. Nothing was changed. Try again.');
    await sleep(Math.random() * Math.min(2 ** attempt, LONGEST_PAUSE_MS));
  }
}

/** Runs `work` while no other process can change the file. */
export async function withLock<Result>(file: string, work: (locked: LockedFile) => Promise<Result>): Promise<Result> {
  await makeFolder(dirname(file));
  const lock = `${file}.lock`;
  const holder = await take(lock, { staleAfterMs: () => STALE_MS, giveUpMs: GIVE_UP_MS });
  const staged = join(lock, holder, 'staged');

  async function commit(change: () => Promise<void>): Promise<void> {
    try {
      await change();
    } catch (cause) {
      if (codeOf(cause) !== 'ENOENT') throw cause;
      throw lockFailure('ELOCKLOST', `${TAKEN_OVER} Nothing was changed. Try again.`, cause);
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

export function lockLost(cause?: unknown): Error {
  return lockFailure('ELOCKLOST', TAKEN_OVER, cause);
}

function silenceAllowedTo(holder: string, waitedMs: number): number {
  // After the machine has slept every holder looks silent, so it first gets the time for a few beats.
  if (waitedMs < 3 * HEARTBEAT_MS) return Infinity;
  return holder.startsWith(MACHINE) ? STALE_LIVE_MS : STALE_MS;
}

/** Like {@link withLock}, for work of any length: a heartbeat keeps the lock. `signal` ends only the wait for it. */
export async function withHold<Result>(
  file: string,
  signal: AbortSignal,
  work: (hold: Hold) => Promise<Result>,
): Promise<Result> {
  await makeFolder(dirname(file));
  const lock = `${file}.lock`;
  const holder = await take(lock, { staleAfterMs: silenceAllowedTo, giveUpMs: GIVE_UP_HOLD_MS, signal });
  const folder = join(lock, holder);

  async function beat(): Promise<void> {
    const now = new Date();
    try {
      await utimes(folder, now, now);
    } catch (cause) {
      throw codeOf(cause) === 'ENOENT' ? lockLost(cause) : cause;
    }
  }

  // The work learns of a loss from its next rename, or when it asks.
  const heartbeat = setInterval(() => void beat().catch(() => undefined), HEARTBEAT_MS).unref();
  try {
    return await work({ folder, assertHeld: beat });
  } finally {
    clearInterval(heartbeat);
    await release(lock, holder);
  }
}
