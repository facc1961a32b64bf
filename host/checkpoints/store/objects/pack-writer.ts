import { randomUUID } from 'node:crypto';
import { closeSync, fsyncSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { constants, deflateRawSync } from 'node:zlib';
import { syncFolder, writeSynced } from './files.js';
import { encodeIndex, type Place } from './pack-index.js';

const BATCH_BYTES = 256 * 1024;
const SAMPLE_BYTES = 4096;

/** Pictures and archives are slow to deflate, and gain nothing. */
function isDense(bytes: Uint8Array): boolean {
  if (bytes.length < 16 * SAMPLE_BYTES) return false;
  const middle = bytes.length >> 1;
  return deflateRawSync(bytes.subarray(middle, middle + SAMPLE_BYTES)).length > SAMPLE_BYTES * 0.97;
}

function deflate(bytes: Uint8Array): Buffer {
  const level = isDense(bytes) ? constants.Z_NO_COMPRESSION : constants.Z_BEST_SPEED;
  return deflateRawSync(bytes, { level, chunkSize: bytes.length + constants.Z_MIN_CHUNK });
}

/**
 * One new pack. It is written in the folder of the lock's holder, so it cannot be published once the lock is lost,
 * and a killed writer's part goes with its lock.
 */
export class PackWriter {
  readonly #name = randomUUID();
  readonly #staged: string;
  readonly #places = new Map<string, Place>();
  #file: number | undefined;
  #batch: Buffer[] = [];
  #size = 0;
  #written = 0;

  constructor(staging: string) {
    this.#staged = join(staging, this.#name);
  }

  get isEmpty(): boolean {
    return this.#places.size === 0;
  }

  has(hash: string): boolean {
    return this.#places.has(hash);
  }

  add(hash: string, bytes: Uint8Array): void {
    this.addDeflated(hash, deflate(bytes));
  }

  addDeflated(hash: string, deflated: Buffer): void {
    this.#places.set(hash, { offset: this.#size, length: deflated.length });
    this.#size += deflated.length;
    this.#batch.push(deflated);
    if (this.#size - this.#written >= BATCH_BYTES) this.#flush();
  }

  /** A pack counts once its index is there, so the index comes last. */
  publishIn(folder: string): void {
    fsyncSync(this.#flush());
    this.close();
    writeSynced(`${this.#staged}.idx`, encodeIndex(this.#places));
    for (const ending of ['.pack', '.idx']) renameSync(this.#staged + ending, join(folder, this.#name + ending));
    syncFolder(folder);
  }

  close(): void {
    const file = this.#file;
    this.#file = undefined;
    if (file !== undefined) closeSync(file);
  }

  #flush(): number {
    this.#file ??= openSync(`${this.#staged}.pack`, 'wx', 0o600);
    writeFileSync(this.#file, Buffer.concat(this.#batch));
    this.#batch = [];
    this.#written = this.#size;
    return this.#file;
  }
}
