import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { KitError } from '../contract/errors.js';
import { problemFrom, problemOf } from '../contract/wording/problems.js';
import type { Collection, Storage } from './collection.js';
import { storageFailure } from './disk.js';
import { isKeptCopy, isSetAside, KeptFiles } from './kept-files.js';
import { forEachNameIn } from './listing.js';
import { withLock } from './lock.js';
import { encodeRecord } from './record-format.js';
import { RecordReader } from './record-reader.js';
import { sessionRecords } from './session-records.js';
import { forEachInSlices } from './slices.js';
import { Turns } from './turns.js';

export type { Collection, Storage };

type Change<Data, Result> = (current: Data | undefined) => Result;

/** A file of the collection that could be read. */
export interface Entry<Data> {
  file: string;
  data: Data;
  /** Whether the file is the one in which this id's record is kept. A sync tool's copy is no id's. */
  isRecordOf(id: string): boolean;
  change(change: Change<Data, Data | undefined>): Promise<unknown>;
  /** As `change`, once content of the file is saved elsewhere. The file as it was is kept beside, with a warning. */
  changeMerged(change: Change<Data, Data | undefined>): Promise<unknown>;
}

export interface Listing<Data> {
  entries: Entry<Data>[];
  /** False if some file is newer or could not be read. */
  isComplete: boolean;
}

interface ListingOptions {
  /** Includes the copies that sync tools and people leave, for a caller that can merge them. */
  withCopies?: boolean;
  /** Files that are not to be read. */
  except?: ReadonlySet<string>;
}

const PLAIN_ID = /^[a-z\d][a-z\d-]{4,99}$/;
const HASHED_ID = /^_[\da-f]{64}$/;

/** A plain id is its own file name. Any other is hashed, so no id can leave the folder or clash by case. */
function fileName(id: string): string {
  return `${PLAIN_ID.test(id) ? id : `_${createHash('sha256').update(JSON.stringify(id)).digest('hex')}`}.json`;
}

function plainIdOf(name: string): string | undefined {
  const stem = basename(name, '.json');
  return PLAIN_ID.test(stem) ? stem : undefined;
}

function isRecordName(name: string): boolean {
  return plainIdOf(name) !== undefined || HASHED_ID.test(basename(name, '.json'));
}

/** One JSON file per record, safe to share between processes. Treat what it returns as read-only. */
export class RecordStore<Data> {
  readonly folder: string;
  readonly #storage: Storage;
  readonly #collection: Collection<Data>;
  readonly #reader: RecordReader<Data>;
  readonly #kept: KeptFiles;
  readonly #turns = new Turns();
  /** Damaged files whose repair has begun or has failed. */
  readonly #repairing = new Set<string>();
  #changeCount = 0;

  constructor(storage: Storage, collection: Collection<Data>) {
    this.folder = join(storage.dataDir, collection.name);
    this.#storage = storage;
    this.#collection = collection;
    this.#reader = new RecordReader(storage, collection);
    this.#kept = new KeptFiles(storage);
    const { session, shownAs = 'state' } = collection;
    if (session) storage.enrol?.(sessionRecords(this, shownAs, session));
  }

  /** Synchronous. A damaged record reads as what could be salvaged. A newer or unreadable one throws. */
  read(id: string): Data | undefined {
    return this.#read(join(this.folder, fileName(id)), id);
  }

  /**
   * Replaces a record under a cross-process lock, and resolves once the result is on disk.
   * Calls for one id run in order. Returning the current value writes nothing.
   */
  update(id: string, change: Change<Data, Data>): Promise<Data> {
    return this.change(id, change);
  }

  /** As {@link update}, where undefined stands for no record. */
  change<Result extends Data | undefined>(id: string, change: Change<Data, Result>): Promise<Result> {
    return this.#change(join(this.folder, fileName(id)), id, change);
  }

  /** Changes whenever any host saves or deletes a record. It reads none. */
  stamp(): string {
    try {
      // The folder's clock may be too coarse to tell one of this host's own changes from the one before.
      return `${this.#changeCount} ${statSync(this.folder).mtimeMs}`;
    } catch {
      return `${this.#changeCount}`;
    }
  }

  /** The ids that are their own file names, in no order. */
  async plainIds(): Promise<string[]> {
    const ids: string[] = [];
    await forEachInSlices(await this.#names(), (name) => {
      const id = plainIdOf(name);
      if (id !== undefined) ids.push(id);
    });
    return ids;
  }

  /** Deletes the copies that were kept of a record when it was damaged or merged. */
  async deleteSetAside(id: string): Promise<void> {
    const beginning = `${fileName(id)}.`;
    const copies: string[] = [];
    await forEachNameIn(this.folder, (name) => {
      if (name.startsWith(beginning) && isKeptCopy(name)) copies.push(name);
    });
    for (const name of copies) {
      const file = join(this.folder, name);
      await rm(file, { force: true }).catch((error: unknown) => {
        throw storageFailure('delete', file, error);
      });
    }
  }

  /** Every record that can be read, in no order. It reads the whole folder. */
  async all(): Promise<Data[]> {
    return (await this.entries()).entries.map(({ data }) => data);
  }

  async entries({ withCopies, except }: ListingOptions = {}): Promise<Listing<Data>> {
    const listing: Listing<Data> = { entries: [], isComplete: true };
    const names = await this.#names(withCopies);
    if (this.#collection.isReadOften)
      for (const name of names) await this.#reader.preload(join(this.folder, name), plainIdOf(name));
    await forEachInSlices(names.sort(), (name) => {
      try {
        const entry = except?.has(join(this.folder, name)) ? undefined : this.#entryOf(name);
        if (entry) listing.entries.push(entry);
      } catch {
        // The reader has reported it, and it must not hide the others.
        listing.isComplete = false;
      }
    });
    return listing;
  }

  /** Resolves when every write begun so far has ended. */
  idle(): Promise<void> {
    return this.#turns.idle();
  }

  #entryOf(name: string): Entry<Data> | undefined {
    const file = join(this.folder, name);
    const data = this.#read(file, plainIdOf(name));
    if (data === undefined) return undefined;
    return {
      file,
      data,
      isRecordOf: (id) => fileName(id) === name,
      change: (change) => this.#change(file, plainIdOf(name), change),
      changeMerged: (change) =>
        this.#change(file, plainIdOf(name), (current) => {
          if (current !== undefined) this.#kept.setAside(file, readFileSync(file), 'merged');
          return change(current);
        }),
    };
  }

  /** Also warns of the files that are kept but not used. */
  async #names(withCopies = false): Promise<string[]> {
    const names: string[] = [];
    await forEachNameIn(this.folder, (name) => {
      // macOS leaves `._` files of metadata on foreign disks.
      const isJson = name.endsWith('.json') && !name.startsWith('.');
      if (isJson && (withCopies || isRecordName(name))) names.push(name);
      else if (isJson || isSetAside(name)) this.#kept.warnOf(join(this.folder, name));
    });
    return names;
  }

  #read(file: string, id: string | undefined): Data | undefined {
    const { data, damage } = this.#reader.load(file, id);
    if (!damage) this.#repairing.delete(file);
    else if (!this.#repairing.has(file)) this.#repair(file, id, damage);
    return data;
  }

  /** Warns at once, and stores what was salvaged in the background. */
  #repair(file: string, id: string | undefined, damage: Uint8Array): void {
    this.#repairing.add(file);
    try {
      this.#kept.setAside(file, damage, 'damaged');
    } catch {
      this.#storage.report(
        problemOf({
          en: `${file} is damaged. Only what is whole in it is used`,
          zh: `${file} 已损坏，只使用其中完好的部分`,
        }),
        `damage ${file}`,
      );
    }
    // A failure is reported as that of any save.
    const repair = this.#change(file, id, (salvaged) => salvaged).catch(() => undefined);
    this.#storage.onRepair?.(repair);
  }

  #change<Result extends Data | undefined>(
    file: string,
    id: string | undefined,
    change: Change<Data, Result>,
  ): Promise<Result> {
    return this.#inTurn(file, () =>
      withLock(file, async (locked) => {
        // A change must never start from a copy that a coarse file clock lets pass as current.
        this.#reader.forget(file);
        const { data: current, damage } = this.#reader.load(file, id);
        if (damage) this.#kept.setAside(file, damage, 'damaged');
        const data = change(current);
        if (data === current && !damage) return data;
        const bytes = Buffer.from(data === undefined ? '' : encodeRecord(this.#collection, data));
        await (data === undefined ? locked.remove() : locked.replace(bytes));
        this.#reader.expect(file, bytes, data);
        this.#changeCount++;
        this.#reader.forget(file);
        this.#repairing.delete(file);
        this.#storage.withdraw?.(`damage ${file}`);
        this.#storage.withdraw?.(`save ${this.folder}`);
        return data;
      }),
    );
  }

  #inTurn<Result>(file: string, write: () => Promise<Result>): Promise<Result> {
    return this.#turns.take(file, () =>
      write().catch((error: unknown) => {
        const failure = storageFailure('save', file, error);
        if (!(error instanceof KitError)) this.#storage.report(problemFrom(failure), `save ${this.folder}`);
        throw failure;
      }),
    );
  }
}
