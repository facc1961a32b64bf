import { readFileSync, statSync } from 'node:fs';
import { messageOf } from '../contract/errors.js';
import type { Collection, Storage } from './collection.js';
import { codeOf, storageFailure } from './disk.js';
import { decodeRecord, type Decoded } from './record-format.js';

const CACHE_RECORDS = 200;
const CACHE_RECORD_BYTES = 256_000;

export interface Loaded<Data> {
  data: Data | undefined;
  /** The file's bytes, if it is damaged. `data` then stands in for it. */
  damage?: Uint8Array;
}

/** Reads a collection's files, each again only once it has changed. What it cannot read shows in Settings. */
export class RecordReader<Data> {
  readonly #cache = new Map<string, { stamp: string; loaded: Loaded<Data> }>();

  constructor(
    private readonly storage: Storage,
    private readonly collection: Collection<Data>,
  ) {}

  load(file: string, id: string | undefined): Loaded<Data> {
    try {
      const loaded = this.#load(file, id);
      this.storage.withdraw?.(`read ${file}`);
      return loaded;
    } catch (error) {
      // Another host removed it between the two calls.
      if (codeOf(error) === 'ENOENT') return { data: undefined };
      const failure = storageFailure('read', file, error);
      this.storage.report(messageOf(failure), `read ${file}`);
      throw failure;
    }
  }

  forget(file: string): void {
    this.#cache.delete(file);
  }

  #load(file: string, id: string | undefined): Loaded<Data> {
    const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
    if (!stats) return { data: undefined };
    const stamp = `${stats.ino}:${stats.ctimeNs}:${stats.size}`;
    const cached = this.#cache.get(file);
    if (cached?.stamp === stamp) return cached.loaded;
    this.#cache.delete(file);

    const bytes = readFileSync(file);
    const { data, isDamaged }: Decoded<Data> = decodeRecord(this.collection, file, bytes, id);
    const loaded = isDamaged ? { data, damage: bytes } : { data };
    if (this.collection.isReadOften) this.#cache.set(file, { stamp, loaded });
    else if (stats.size <= CACHE_RECORD_BYTES) this.#remember(file, stamp, loaded);
    return loaded;
  }

  #remember(file: string, stamp: string, loaded: Loaded<Data>): void {
    const [oldest] = this.#cache.keys();
    if (oldest !== undefined && this.#cache.size >= CACHE_RECORDS) this.#cache.delete(oldest);
    this.#cache.set(file, { stamp, loaded });
  }
}
