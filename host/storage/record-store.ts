import { createHash } from 'node:crypto';
import { readFileSync, renameSync, statSync } from 'node:fs';
import { mkdir, open, readdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import lockfile from 'proper-lockfile';
import * as v from 'valibot';
import writeFileAtomic from 'write-file-atomic';
import { KitError, messageOf } from '../contract/errors.js';
import { Turns } from './turns.js';

export interface Collection<Data> {
  /** The folder under the data directory. */
  name: string;
  /** The format this release writes. A record with a higher one is refused and left untouched. */
  version: number;
  schema: v.GenericSchema<unknown, Data>;
  /** By the version that each one reads: the same data in the next version. It must not change its input. */
  migrations?: Record<number, (older: unknown) => unknown>;
  /**
   * What stands in for a damaged record, given as much of its data as is JSON. A record that spends, sends or permits
   * must answer with one that does none of these. By default, the items of its lists that are whole are kept.
   */
  salvage?: (damaged: unknown, id: string | undefined) => Data | undefined;
  /** Whose record it is, if a session's: `'id'` where the record's id is the session's. */
  session?: 'id' | ((data: Data) => string);
}

/** What the stores of one host share. */
export interface Storage {
  dataDir: string;
  report: (problem: string) => void;
}

const CACHE_RECORDS = 200;
const CACHE_RECORD_BYTES = 256_000;
const STALE_LOCK_MS = 10_000;
/** Retries for longer than a lock takes to go stale, so that a crashed holder only delays a write. */
const LOCK_RETRIES = { retries: 80, factor: 1.5, minTimeout: 5, maxTimeout: 250, randomize: true };

const envelope = v.object({ version: v.pipe(v.number(), v.integer(), v.minValue(1)), data: v.optional(v.unknown()) });

/** A plain id is its own file name. Any other is hashed, so no id can leave the folder or clash by case. */
function fileName(id: string): string {
  const isPlain = /^[a-z\d][a-z\d-]{4,99}$/.test(id);
  return `${isPlain ? id : `_${createHash('sha256').update(JSON.stringify(id)).digest('hex')}`}.json`;
}

/** Makes a rename durable. Windows cannot open a folder, and needs no such step. */
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder, 'r');
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

function storageFailure(action: string, file: string, cause: unknown): KitError {
  if (cause instanceof KitError) return cause;
  return new KitError('STORAGE_FAILED', `Could not ${action} ${file}: ${messageOf(cause)}`, { cause });
}

/** One JSON file per record, safe to share between processes. Treat what it returns as read-only. */
export class RecordStore<Data> {
  readonly #storage: Storage;
  readonly #collection: Collection<Data>;
  readonly #cache = new Map<string, { stamp: string; data: Data }>();
  readonly #turns = new Turns();

  constructor(storage: Storage, collection: Collection<Data>) {
    this.#storage = storage;
    this.#collection = collection;
  }

  /** Synchronous, and cached for as long as the file is unchanged. A damaged record reads as absent. */
  read(id: string): Data | undefined {
    return this.#read(this.#fileOf(id));
  }

  /**
   * Replaces a record under a cross-process lock, and resolves once the result is on disk.
   * Calls for one id run in order. Returning the current value writes nothing.
   */
  update(id: string, change: (current: Data | undefined) => Data): Promise<Data> {
    return this.change(id, change);
  }

  /** As {@link update}, where undefined stands for no record. */
  change<Result extends Data | undefined>(id: string, change: (current: Data | undefined) => Result): Promise<Result> {
    const file = this.#fileOf(id);
    return this.#turns.take(file, () =>
      this.#write(file, change).catch((error: unknown) => {
        throw storageFailure('save', file, error);
      }),
    );
  }

  /** The ids that are their own file names. */
  async plainIds(): Promise<string[]> {
    return (await this.#files()).map((file) => basename(file, '.json')).filter((name) => !name.startsWith('_'));
  }

  /** Every record, in no order. It reads the whole folder. */
  async all(): Promise<Data[]> {
    const files = await this.#files();
    return files.flatMap((file) => this.#read(file) ?? []);
  }

  /** Resolves when every write begun so far has ended. */
  idle(): Promise<void> {
    return this.#turns.idle();
  }

  get folder(): string {
    return join(this.#storage.dataDir, this.#collection.name);
  }

  #fileOf(id: string): string {
    return join(this.folder, fileName(id));
  }

  async #files(): Promise<string[]> {
    const names = await readdir(this.folder).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
      throw storageFailure('list', this.folder, error);
    });
    return names.filter((name) => name.endsWith('.json')).map((name) => join(this.folder, name));
  }

  #read(file: string): Data | undefined {
    try {
      return this.#load(file, () => {
        this.#setAsideUnlessLocked(file);
      });
    } catch (error) {
      throw storageFailure('read', file, error);
    }
  }

  #load(file: string, onDamaged: () => void): Data | undefined {
    const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
    if (!stats) return undefined;
    const stamp = `${stats.ino}:${stats.ctimeNs}:${stats.size}`;
    const cached = this.#cache.get(file);
    if (cached?.stamp === stamp) return cached.data;
    this.#cache.delete(file);

    const data = this.#parse(file);
    if (data === undefined) onDamaged();
    else if (stats.size <= CACHE_RECORD_BYTES) this.#remember(file, stamp, data);
    return data;
  }

  #remember(file: string, stamp: string, data: Data): void {
    const [oldest] = this.#cache.keys();
    if (oldest !== undefined && this.#cache.size >= CACHE_RECORDS) this.#cache.delete(oldest);
    this.#cache.set(file, { stamp, data });
  }

  #parse(file: string): Data | undefined {
    const bytes = readFileSync(file);
    let record: v.InferOutput<typeof envelope>;
    try {
      record = v.parse(envelope, JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes)));
    } catch {
      return undefined;
    }
    if (record.version > this.#collection.version) {
      throw new KitError(
        'STORAGE_NEWER_FORMAT',
        `${file} was written by a newer dsh-review-kit. Update the kit to use it.`,
      );
    }
    const result = v.safeParse(this.#collection.schema, record.data);
    return result.success ? result.output : undefined;
  }

  #setAside(file: string): void {
    const aside = `${file}.damaged-${Date.now()}-${crypto.randomUUID().slice(0, 8)}`;
    renameSync(file, aside);
    this.#storage.report(`A damaged file was set aside as ${aside}`);
  }

  #setAsideUnlessLocked(file: string): void {
    let release: () => void;
    try {
      release = lockfile.lockSync(file, { realpath: false, stale: STALE_LOCK_MS });
    } catch {
      // A writer holds the lock and will set the file aside, or the folder is read-only.
      this.#storage.report(`${file} is damaged and was not used`);
      return;
    }
    try {
      // A writer may have replaced it since it was read.
      this.#load(file, () => {
        this.#setAside(file);
      });
    } finally {
      release();
    }
  }

  async #write<Result extends Data | undefined>(
    file: string,
    change: (current: Data | undefined) => Result,
  ): Promise<Result> {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 });
    const release = await lockfile.lock(file, {
      realpath: false,
      stale: STALE_LOCK_MS,
      retries: LOCK_RETRIES,
      // The default handler throws from a timer, which would end the runtime's process.
      onCompromised: (error) => {
        this.#storage.report(`The lock on ${file} was lost: ${error.message}`);
      },
    });
    try {
      const current = this.#load(file, () => {
        this.#setAside(file);
      });
      const data = change(current);
      if (data === current) return data;
      if (data === undefined) await rm(file);
      else
        await writeFileAtomic(file, `${JSON.stringify({ version: this.#collection.version, data })}\n`, {
          mode: 0o600,
        });
      this.#cache.delete(file);
      await syncFolder(dirname(file));
      return data;
    } finally {
      await release();
    }
  }
}
