import { crc32 } from 'node:zlib';
import type { Postings } from './invert.js';
import type { SegmentFile, Stretch } from './segment-file.js';

const BLOCK_BYTES = 16_384;

export function blockSumsOf(bytes: Uint8Array): number[] {
  return Array.from({ length: Math.ceil(bytes.length / BLOCK_BYTES) }, (_, block) =>
    crc32(bytes.subarray(block * BLOCK_BYTES, (block + 1) * BLOCK_BYTES)),
  );
}

/** Where a segment's postings are in its file. */
export interface PostingsPlace {
  offset: number;
  length: number;
  blockSums: number[];
  isWide: boolean;
}

/** A segment's postings, of which only the blocks that searches have asked for are read. */
export class PostingsReader {
  readonly postings: Postings;
  readonly #bytes: Buffer;
  readonly #isRead: Uint8Array;

  constructor(
    private readonly file: SegmentFile,
    private readonly place: PostingsPlace,
    private readonly listStarts: Uint32Array,
  ) {
    this.#bytes = Buffer.allocUnsafeSlow(place.length);
    this.#isRead = new Uint8Array(place.blockSums.length);
    this.postings = place.isWide ? new Uint32Array(this.#bytes.buffer) : new Uint16Array(this.#bytes.buffer);
  }

  /** If it throws, the reader is of no more use. */
  readLists(tokens: number[]): void {
    const { listStarts, place } = this;
    const perBlock = BLOCK_BYTES / this.postings.BYTES_PER_ELEMENT;
    const stretches: Stretch[] = [];
    for (const token of tokens) {
      const end = listStarts[token + 1] as number;
      for (let block = Math.floor((listStarts[token] as number) / perBlock); block * perBlock < end; block++) {
        if (this.#isRead[block] === 1) continue;
        this.#isRead[block] = 1;
        const start = block * BLOCK_BYTES;
        const bytes = this.#bytes.subarray(start, start + BLOCK_BYTES);
        stretches.push({ bytes, offset: place.offset + start, sum: place.blockSums[block] });
      }
    }
    this.file.fill(stretches);
  }
}
