import { readFileSync, readSync, statSync, utimesSync, type Stats } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { codeOf } from '../../../storage/disk.js';
import { unlessMissing, withFile } from './files.js';
import { hashOf, PackIndex, type Place } from './pack-index.js';

export interface StoredObject {
  bytes: Buffer;
  deflated: Buffer;
}

function inflate(deflated: Buffer): Buffer | undefined {
  try {
    return inflateRawSync(deflated);
  } catch (error) {
    if (codeOf(error)?.startsWith('Z_')) return undefined;
    throw error;
  }
}

const isSameFile = (a: Stats, b: Stats): boolean => a.size === b.size && a.ctimeMs === b.ctimeMs && a.ino === b.ino;

/** A published pack: deflated objects one after another, and the index that finds them. */
export class Pack {
  readonly index: PackIndex;
  readonly #damaged = new Set<string>();
  #isSuspect: boolean;

  private constructor(
    /** Its two files' path, without their endings. */
    readonly path: string,
    private readonly packStats: Stats,
    private readonly indexStats: Stats,
  ) {
    this.index = new PackIndex(readFileSync(`${path}.idx`));
    this.#isSuspect = packStats.mtimeMs > indexStats.mtimeMs;
  }

  /** Gives `known` back while its files are as they were, and undefined if either is gone. */
  static open(path: string, known: Pack | undefined): Pack | undefined {
    return unlessMissing(() => {
      const packStats = statSync(`${path}.pack`);
      const indexStats = statSync(`${path}.idx`);
      if (!known) return new Pack(path, packStats, indexStats);
      if (isSameFile(known.packStats, packStats) && isSameFile(known.indexStats, indexStats)) return known;
      const changed = new Pack(path, packStats, indexStats);
      changed.#isSuspect ||= !isSameFile(known.packStats, packStats);
      return changed;
    });
  }

  get size(): number {
    return this.packStats.size;
  }

  /** Whether it can be relied on for this object, which is not read. */
  has(hash: string): boolean {
    const place = this.index.find(hash);
    if (!place || place.offset + place.length > this.size) return false;
    if (this.#isSuspect) this.#audit();
    return !this.#damaged.has(hash);
  }

  /** Undefined unless the bytes have that hash. A failure of the disk is thrown, as it may pass. */
  read(hash: string, { offset, length }: Place): StoredObject | undefined {
    const deflated = Buffer.allocUnsafe(length);
    const count = unlessMissing(() =>
      withFile(`${this.path}.pack`, 'r', (file) => readSync(file, deflated, 0, length, offset)),
    );
    const bytes = count === length ? inflate(deflated) : undefined;
    if (bytes && hashOf(bytes) === hash) return { bytes, deflated };
    this.#damaged.add(hash);
    return undefined;
  }

  readsWhole(hash: string): boolean {
    const place = this.index.find(hash);
    return place !== undefined && this.read(hash, place) !== undefined;
  }

  /** Something wrote to the pack after its index, if only by copying the store. */
  #audit(): void {
    for (const [hash, place] of this.index) this.read(hash, place);
    this.#isSuspect = false;
    const now = new Date();
    if (this.#damaged.size === 0) unlessMissing(() => utimesSync(`${this.path}.idx`, now, now));
  }
}
