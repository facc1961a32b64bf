import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { codeOf } from '../storage/disk.js';
import { Turns } from '../storage/turns.js';
import { foldersOverlap } from './folders.js';
import { DAY_MS, MINUTE_MS } from './limits.js';

const HEARTBEAT_MS = 10_000;
const SILENT_MS = MINUTE_MS;

const sessionActivity = v.object({
  sessionId: v.string(),
  root: v.string(),
  isBusy: v.boolean(),
  /** It has a stretch that its host will end. */
  isFollowed: v.boolean(),
  /** The last time in which it could change files. That has no end while it lasts, and a job's may lie ahead. */
  changing: v.optional(v.object({ since: v.number(), until: v.optional(v.number()) })),
});
const owner = v.object({ machine: v.string(), pid: v.number(), startedAt: v.number() });
const published = v.pipe(v.string(), v.parseJson(), v.object({ owner, activity: sessionActivity }));

export type SessionActivity = v.InferOutput<typeof sessionActivity>;
type Owner = v.InferOutput<typeof owner>;

const THIS_PROCESS: Owner = { machine: hostname(), pid: process.pid, startedAt: performance.timeOrigin };

/** Stands for a session on disk, where its id must not outlast its deletion. */
function keyOf(sessionId: string): string {
  return createHash('sha256').update(sessionId).digest('hex').slice(0, 16);
}

function hasExited({ machine, pid, startedAt }: Owner): boolean {
  if (machine !== THIS_PROCESS.machine) return false;
  if (pid === THIS_PROCESS.pid) return startedAt !== THIS_PROCESS.startedAt;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** A host that has died did nothing after it was last heard of. */
function endedAt(time: number, activity: SessionActivity): SessionActivity {
  const { changing } = activity;
  const until = Math.min(changing?.until ?? time, time);
  return { ...activity, isBusy: false, isFollowed: false, changing: changing && { ...changing, until } };
}

/**
 * Which sessions work in which folders, in every host that shares the data folder. Each host writes a small file for
 * each of its sessions. They say nothing that must outlive a crash, so they are neither locked nor synced.
 */
export class Activity {
  readonly #folder: string;
  readonly #hostId = randomUUID();
  readonly #own = new Map<string, SessionActivity>();
  readonly #writing = new Turns();
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'checkpoint-activity');
  }

  /** Resolves once other hosts can see it. Never rejects: where this cannot be written, no checkpoint can. */
  publish(activity: SessionActivity): Promise<void> {
    const { sessionId } = activity;
    const isNew = JSON.stringify(activity) !== JSON.stringify(this.#own.get(sessionId));
    this.#own.set(sessionId, activity);
    this.#heartbeat ??= setInterval(() => this.#beat(), HEARTBEAT_MS).unref();
    return this.#writing.take(sessionId, async () => {
      if (isNew) await this.#write(activity).catch(() => undefined);
    });
  }

  /** Whether another session could change files in, above or below a folder between two times. */
  async wasShared(sessionId: string, root: string, from: number, to: number): Promise<boolean> {
    const ownIds = [sessionId, keyOf(sessionId)];
    const all = [...(await this.#elsewhere(from)), ...this.#own.values()];
    return all.some(({ sessionId: otherId, root: otherRoot, changing }) => {
      const isMeanwhile = changing !== undefined && changing.since < to && (changing.until ?? Infinity) > from;
      return isMeanwhile && !ownIds.includes(otherId) && foldersOverlap(root, otherRoot);
    });
  }

  async isBusyElsewhere(root: string): Promise<boolean> {
    const now = Date.now();
    return (await this.#elsewhere(now)).some(
      (other) => (other.isBusy || (other.changing?.until ?? 0) > now) && foldersOverlap(root, other.root),
    );
  }

  async isFollowedElsewhere(sessionId: string): Promise<boolean> {
    return (await this.#elsewhere(Date.now())).some(
      (other) => other.sessionId === keyOf(sessionId) && other.isFollowed,
    );
  }

  async removeOld(): Promise<void> {
    for (const { file, heardAt } of await this.#files()) {
      if (heardAt < Date.now() - DAY_MS) await rm(file, { force: true });
    }
  }

  async close(): Promise<void> {
    clearInterval(this.#heartbeat);
    await this.#writing.idle();
  }

  #fileOf(sessionId: string): string {
    return join(this.#folder, `${this.#hostId}-${keyOf(sessionId)}`);
  }

  async #write(activity: SessionActivity): Promise<void> {
    const file = this.#fileOf(activity.sessionId);
    const anonymous = { ...activity, sessionId: keyOf(activity.sessionId) };
    await mkdir(this.#folder, { recursive: true, mode: 0o700 });
    await writeFile(`${file}.new`, JSON.stringify({ owner: THIS_PROCESS, activity: anonymous }), { mode: 0o600 });
    await rename(`${file}.new`, file);
  }

  #beat(): void {
    const now = new Date();
    for (const { sessionId, isBusy, isFollowed } of this.#own.values()) {
      if (isBusy || isFollowed) utimes(this.#fileOf(sessionId), now, now).catch(() => undefined);
    }
  }

  async #files(): Promise<{ name: string; file: string; heardAt: number }[]> {
    const names = await readdir(this.#folder).catch(() => []);
    const listed = names.map(async (name) => {
      const file = join(this.#folder, name);
      const stats = await stat(file).catch(() => undefined);
      return { name, file, heardAt: stats?.mtimeMs ?? 0 };
    });
    return Promise.all(listed);
  }

  /** The sessions of other hosts that may have been at work since a time, each with its key for an id. */
  async #elsewhere(since: number): Promise<SessionActivity[]> {
    const found: SessionActivity[] = [];
    for (const { name, file, heardAt } of await this.#files()) {
      if (name.startsWith(this.#hostId) || name.endsWith('.new') || heardAt < since - SILENT_MS) continue;
      const read = v.safeParse(published, await readFile(file, 'utf8').catch(() => ''));
      if (!read.success) continue;
      const isGone = heardAt < Date.now() - SILENT_MS || hasExited(read.output.owner);
      found.push(isGone ? endedAt(heardAt, read.output.activity) : read.output.activity);
    }
    return found;
  }
}
