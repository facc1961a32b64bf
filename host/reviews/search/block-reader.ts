import { crc32 } from 'node:zlib';
import type { Span } from '../../contract/text.js';
import type { Numbers } from './invert.js';
import { bytesOf, type SegmentFile, type Stretch } from './segment-file.js';

/** A long run of numbers, as a segment's summary describes it. */
export interface Blocks {
  /** In bytes. */
  length: number;
  isWide: boolean;
  blockBytes: number;
  sums: number[];
}

function sumsOf(bytes: Uint8Array, blockBytes: number): number[] {
  const sums: number[] = [];
  for (let at = 0; at < bytes.length; at += blockBytes) sums.push(crc32(bytes.subarray(at, at + blockBytes)));
  return sums;
}

export function blocksOf(numbers: Numbers, blockBytes: number): Blocks {
  const sums = sumsOf(bytesOf(numbers), blockBytes);
  return { length: numbers.byteLength, isWide: numbers instanceof Uint32Array, blockBytes, sums };
}

/** Blocks that follow one another are read in one go. */
function addTo(runs: Span[], block: number): void {
  const last = runs.at(-1);
  if (last?.end === block) last.end++;
  else runs.push({ start: block, end: block + 1 });
}

/** Segments are of about one size. */
const ROOM_TO_GROW = 1.25;

/** Memory that one reader after another uses, since touching new memory takes longer than reading into it. */
export class SpareMemory {
  #buffer = new ArrayBuffer(0);

  take(length: number): ArrayBuffer {
    if (this.#buffer.byteLength < length) this.#buffer = new ArrayBuffer(Math.ceil(ROOM_TO_GROW * length));
    return this.#buffer;
  }
}

/** Lists of numbers in a segment's file, of which only the blocks that searches have asked for are read. */
export class BlockReader {
  /** Whether what has been read stays in memory after a search. */
  isKept = false;
  #held: { numbers: Numbers; isRead: Uint8Array } | undefined;

  constructor(
    private readonly file: SegmentFile,
    private readonly offset: number,
    readonly blocks: Blocks,
    private readonly spare: SpareMemory,
  ) {}

  /** All the numbers, of which only the first `most` of these lists are sure to have been read. */
  read(starts: Uint32Array, lists: Uint32Array, most = Infinity): Numbers {
    const held = this.#held ?? this.#allocate();
    const { numbers, isRead } = held;
    const perBlock = this.blocks.blockBytes / numbers.BYTES_PER_ELEMENT;
    const runs: Span[] = [];
    for (let index = 0; index < lists.length; index++) {
      const list = lists[index] as number;
      const start = starts[list] as number;
      const end = Math.min(starts[list + 1] as number, start + most);
      for (let block = Math.floor(start / perBlock); block * perBlock < end; block++) {
        if (isRead[block] === 0) addTo(runs, block);
        isRead[block] = 1;
      }
    }
    // After a failure nothing of it can be trusted.
    this.#held = undefined;
    this.file.fill(runs.map((run) => this.#stretchOf(run, numbers)));
    this.#held = held;
    return numbers;
  }

  /** Call before another segment is searched. */
  release(): void {
    if (!this.isKept) this.#held = undefined;
  }

  #allocate(): { numbers: Numbers; isRead: Uint8Array } {
    const { length, isWide, sums } = this.blocks;
    const buffer = this.isKept ? Buffer.allocUnsafeSlow(length).buffer : this.spare.take(length);
    const numbers = isWide ? new Uint32Array(buffer, 0, length / 4) : new Uint16Array(buffer, 0, length / 2);
    return { numbers, isRead: new Uint8Array(sums.length) };
  }

  #stretchOf({ start, end }: Span, numbers: Numbers): Stretch {
    const { blockBytes, sums } = this.blocks;
    const bytes = bytesOf(numbers).subarray(start * blockBytes, end * blockBytes);
    const isSound = (): boolean => sumsOf(bytes, blockBytes).every((sum, index) => sum === sums[start + index]);
    return { bytes, offset: this.offset + start * blockBytes, isSound };
  }
}
