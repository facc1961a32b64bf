import type { Stamp } from './reading.js';

/** What a lookout's thread is started with. A file's slot is its place in `paths`. */
export interface LookoutMemory {
  /** Parted by NUL. */
  paths: string;
  stamps: Float64Array;
  /** The rest is shared, and each of the next two holds one number: that of the current scan. */
  round: Int32Array;
  /** The slot that the scan has come to. */
  reached: Int32Array;
  /** For each slot, the last round in which its file was seen with its stamp. */
  seenIn: Int32Array;
}

const NUMBERS = 5;

export function packStamps(stamps: Stamp[]): Float64Array {
  const packed = new Float64Array(stamps.length * NUMBERS);
  stamps.forEach(({ size, mtimeMs, ctimeMs, ino, mode }, slot) => {
    packed.set([size, mtimeMs, ctimeMs, ino, mode], slot * NUMBERS);
  });
  return packed;
}

export function hasStamp(packed: Float64Array, slot: number, { size, mtimeMs, ctimeMs, ino, mode }: Stamp): boolean {
  const at = slot * NUMBERS;
  const hasTimes = packed[at + 1] === mtimeMs && packed[at + 2] === ctimeMs;
  return hasTimes && packed[at] === size && packed[at + 3] === ino && packed[at + 4] === mode;
}
