import { readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { problemFrom } from '../contract/wording/problems.js';
import type { Collection, Storage } from './collection.js';
import { codeOf, storageFailure } from './disk.js';
import { decodeRecord, type Decoded } from './record-format.js';

const CACHE_RECORDS = 200;
const CACHE_RECORD_BYTES = 256_000;
const BYTES_AT_ONCE = 500_000;

export interface Loaded<Data> {
  data: Data | undefined;
  /** The file's bytes, if it is damaged. `data` then stands in for it. */
  damage?: Uint8Array;
}

/** Reads a collection's files, each again only once it has changed. What it cannot read shows in Settings. */
export class RecordReader<Data> {
  readonly #cache = new Map<string, { stamp: string; loaded: Loaded<Data> }>();
  /** For records that are read often. Comparing megabytes is far quicker than decoding them. */
  readonly #decoded = new Map<string, { bytes: Buffer; data: Data | undefined }>();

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
      this.storage.report(problemFrom(failure), `read ${file}`);
      throw failure;
    }
  }

  forget(file: string): void {
    this.#cache.delete(file);
  }

  /** Before the first `load` of a record that is read often, decodes it over several turns of the event loop. */
  async preload(file: string, id: string | undefined): Promise<void> {
    if (this.#decoded.has(file) || this.#cache.has(file)) return;
    try {
      const bytes = await readFile(file);
      const decoder = new TextDecoder('utf-8', { fatal: true });
      let text = '';
      for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE) {
        const end = start + BYTES_AT_ONCE;
        text += decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
        await setImmediate();
      }
      const { data, isDamaged } = decodeRecord(this.collection, file, bytes, id, text);
      if (!isDamaged) this.expect(file, bytes, data);
    } catch {
      // `load` reads it the ordinary way, and reports what is wrong.
    }
  }

  /** Says what a file was just given. It counts only if the file is then found to hold these very bytes. */
  expect(file: string, bytes: Buffer, data: Data | undefined): void {
    if (this.collection.isReadOften) this.#decoded.set(file, { bytes, data });
  }

  #load(file: string, id: string | undefined): Loaded<Data> {
    const stats = statSync(file, { bigint: true, throwIfNoEntry: false });
    if (!stats) {
      this.#decoded.delete(file);
      return { data: undefined };
    }
    const stamp = `${stats.ino}:${stats.ctimeNs}:${stats.size}`;
    const cached = this.#cache.get(file);
    if (cached?.stamp === stamp) return cached.loaded;
    this.#cache.delete(file);

    const bytes = readFileSync(file);
    const known = this.#decoded.get(file);
    const { data, isDamaged }: Decoded<Data> = known?.bytes.equals(bytes)
      ? { data: known.data, isDamaged: false }
      : decodeRecord(this.collection, file, bytes, id);
    if (!isDamaged) this.expect(file, bytes, data);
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
