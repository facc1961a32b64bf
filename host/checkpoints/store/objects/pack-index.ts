/* An index is its entries in the order of their hashes, followed by the SHA-256 of those entries. */
import { hash as digest } from 'node:crypto';

/** Where an object's deflated bytes are in a pack. */
export interface Place {
  offset: number;
  length: number;
}

const HASH_BYTES = 32;
const OFFSET_BYTES = 6;
const LENGTH_BYTES = 4;
const ENTRY_BYTES = HASH_BYTES + OFFSET_BYTES + LENGTH_BYTES;
/** So much of a hash compares as one number. */
const PREFIX_BYTES = 6;

export function hashOf(content: Uint8Array | string): string {
  return digest('sha256', content);
}

export function encodeIndex(places: ReadonlyMap<string, Place>): Buffer {
  const bytes = Buffer.alloc(places.size * ENTRY_BYTES + HASH_BYTES);
  let at = 0;
  for (const hash of [...places.keys()].sort()) {
    const { offset, length } = places.get(hash) as Place;
    at += bytes.write(hash, at, 'hex');
    at = bytes.writeUIntBE(offset, at, OFFSET_BYTES);
    at = bytes.writeUIntBE(length, at, LENGTH_BYTES);
  }
  bytes.write(hashOf(bytes.subarray(0, at)), at, 'hex');
  return bytes;
}

/** Searches the file's bytes as they are, so that a large index costs no time to open and little memory. */
export class PackIndex {
  readonly #entries: Buffer;
  /** A damaged index has no entries. */
  readonly isSound: boolean;

  constructor(bytes: Buffer) {
    const entries = bytes.subarray(0, -HASH_BYTES);
    this.isSound = hashOf(entries) === bytes.subarray(-HASH_BYTES).toString('hex');
    this.#entries = this.isSound ? entries : Buffer.alloc(0);
  }

  find(hash: string): Place | undefined {
    const prefix = Number.parseInt(hash.slice(0, PREFIX_BYTES * 2), 16);
    let low = 0;
    let high = this.#entries.length / ENTRY_BYTES;
    while (low < high) {
      const middle = (low + high) >>> 1;
      const at = middle * ENTRY_BYTES;
      const found = this.#entries.readUIntBE(at, PREFIX_BYTES);
      if (found === prefix && this.#hashAt(at) === hash) return this.#placeAt(at);
      const isBelow = found === prefix ? this.#hashAt(at) < hash : found < prefix;
      if (isBelow) low = middle + 1;
      else high = middle;
    }
    return undefined;
  }

  *[Symbol.iterator](): Generator<[hash: string, place: Place]> {
    for (let at = 0; at < this.#entries.length; at += ENTRY_BYTES) yield [this.#hashAt(at), this.#placeAt(at)];
  }

  #hashAt(at: number): string {
    return this.#entries.toString('hex', at, at + HASH_BYTES);
  }

  #placeAt(at: number): Place {
    return {
      offset: this.#entries.readUIntBE(at + HASH_BYTES, OFFSET_BYTES),
      length: this.#entries.readUIntBE(at + HASH_BYTES + OFFSET_BYTES, LENGTH_BYTES),
    };
  }
}
