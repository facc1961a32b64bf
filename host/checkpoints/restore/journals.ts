import { open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import type { Concern } from '../../contract/checkpoints/restores.js';
import type { PathChange } from '../../contract/checkpoints/states.js';
import { KitError, messageOf } from '../../contract/errors.js';
import { codeOf, ignoring, makeFolder, storageFailure, surviveSizeLimit, syncFolder } from '../../storage/disk.js';
import { batchesOf, forEachInSlices } from '../../storage/slices.js';
import { pathChange, projectKeyIn } from './ledger.js';

export interface Operation extends PathChange {
  /** Why `before` would have been kept, had the person not ticked it. */
  concern?: Concern | undefined;
  /** Someone else changed the path while the restore was unfinished, so it was left as they made it. */
  isLeft?: true | undefined;
}

/** A folder whose owner may not write in it. It is opened for as long as the restore works there. */
export interface ClosedFolder {
  path: string;
  mode: number;
}

/** All that a restore does. An operation's place in the list names its temporary file. */
export interface Journal {
  operations: Operation[];
  closedFolders: ClosedFolder[];
  /** The paths of its preview that it does not touch. */
  kept: string[];
}

const VERSION = 1;
const operation = v.object({
  ...pathChange.entries,
  concern: v.optional(v.custom<Concern>((value) => typeof value === 'string')),
  isLeft: v.optional(v.literal(true)),
});
/** A journal has lines of bounded length, so that one of any size is read without a stall. The last is `end`. */
const line = v.object({
  version: v.literal(VERSION),
  operations: v.optional(v.array(operation), []),
  closedFolders: v.optional(v.array(v.object({ path: v.string(), mode: v.number() })), []),
  kept: v.optional(v.array(v.string()), []),
  end: v.optional(v.literal(true)),
});
const ITEMS_A_LINE = 500;

function* linesOf(journal: Journal): Generator<string> {
  for (const name of ['operations', 'closedFolders', 'kept'] as const) {
    for (const batch of batchesOf<unknown>(journal[name], ITEMS_A_LINE)) {
      yield `${JSON.stringify({ version: VERSION, [name]: batch })}\n`;
    }
  }
  yield `${JSON.stringify({ version: VERSION, end: true })}\n`;
}

function* splitLines(bytes: Buffer): Generator<string> {
  let start = 0;
  for (let end = bytes.indexOf('\n'); end >= 0; end = bytes.indexOf('\n', start)) {
    yield bytes.toString('utf8', start, end);
    start = end + 1;
  }
}

async function parse(bytes: Buffer): Promise<Journal> {
  const lines: v.InferOutput<typeof line>[] = [];
  await forEachInSlices(splitLines(bytes), (text) => lines.push(v.parse(line, JSON.parse(text))));
  if (!lines.at(-1)?.end) throw new Error('it is cut short.');
  return {
    operations: lines.flatMap(({ operations }) => operations),
    closedFolders: lines.flatMap(({ closedFolders }) => closedFolders),
    kept: lines.flatMap(({ kept }) => kept),
  };
}

export function doneIn({ operations }: Journal): Operation[] {
  return operations.filter(({ isLeft }) => !isLeft);
}

export function reversed({ path, before, after }: PathChange): PathChange {
  return { path, before: after, after: before };
}

/** The files of both sides. */
export function hashesIn(changes: readonly PathChange[]): string[] {
  const hashes = new Set<string>();
  for (const { before, after } of changes) {
    if (before.kind === 'file') hashes.add(before.hash);
    if (after.kind === 'file') hashes.add(after.hash);
  }
  return [...hashes];
}

/** One file for each restore. Write and remove them only under the lock of the project's store. */
export class Journals {
  readonly #folder: string;

  constructor(dataDir: string) {
    this.#folder = join(dataDir, 'restore-journals');
  }

  /** Resolves once it is on disk, whole. */
  async write(restoreId: string, journal: Journal): Promise<void> {
    const folder = join(this.#folder, projectKeyIn(restoreId));
    const file = this.#fileOf(restoreId);
    surviveSizeLimit();
    try {
      await makeFolder(folder);
      const handle = await open(`${file}.new`, 'w', 0o600);
      try {
        for (const text of linesOf(journal)) await handle.writeFile(text);
        await handle.sync();
      } finally {
        await handle.close();
      }
      await rename(`${file}.new`, file);
      await syncFolder(folder);
    } catch (error) {
      await rm(`${file}.new`, { force: true }).catch(() => undefined);
      throw storageFailure('save', file, error);
    }
  }

  /** Rejects with `CHECKPOINT_DAMAGED` only if trying again cannot help. */
  async read(restoreId: string): Promise<Journal> {
    const file = this.#fileOf(restoreId);
    try {
      return await parse(await readFile(file));
    } catch (cause) {
      if (![undefined, 'ENOENT'].includes(codeOf(cause))) throw storageFailure('read', file, cause);
      throw new KitError('CHECKPOINT_DAMAGED', `The journal ${file} cannot be read: ${messageOf(cause)}`, { cause });
    }
  }

  async readIfSound(restoreId: string): Promise<Journal | undefined> {
    return this.read(restoreId).catch((error: unknown) => {
      if (error instanceof KitError && error.code === 'CHECKPOINT_DAMAGED') return undefined;
      throw error;
    });
  }

  /** The journals of a project, also those that no ledger names. */
  async list(projectKey: string): Promise<{ restoreId: string; writtenAt: number }[]> {
    const folder = join(this.#folder, projectKey);
    const names = (await readdir(folder).catch(ignoring('ENOENT'))) ?? [];
    const found: { restoreId: string; writtenAt: number }[] = [];
    for (const name of names) {
      const [, restoreId] = /^([\w-]+)\.jsonl$/.exec(name) ?? [];
      if (restoreId) found.push({ restoreId, writtenAt: (await stat(join(folder, name))).mtimeMs });
      else if (name.endsWith('.new')) await rm(join(folder, name), { force: true });
    }
    return found;
  }

  remove(restoreId: string): Promise<void> {
    return rm(this.#fileOf(restoreId), { force: true });
  }

  removeAll(projectKey: string): Promise<void> {
    return rm(join(this.#folder, projectKey), { recursive: true, force: true });
  }

  #fileOf(restoreId: string): string {
    return join(this.#folder, projectKeyIn(restoreId), `${restoreId}.jsonl`);
  }
}
