import { closeSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';

/** The file is damaged, or another host has replaced it. */
export class UnusableSegment extends Error {
  constructor(
    readonly file: string,
    cause?: unknown,
  ) {
    super(`${file} cannot be used.`, { cause });
  }
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** Bytes to fill from an offset in the file. */
export interface Stretch {
  bytes: Uint8Array;
  offset: number;
  isSound: () => boolean;
}

/** Checked reads of a segment's bytes. It leaves no file open, so another host can remove it on any system. */
export class SegmentFile {
  #handle: number | undefined;
  #staysOpen = false;

  /** `unsaved` is the content of a file that could not be written. */
  constructor(
    private readonly path: string,
    private readonly unsaved: Buffer | undefined,
  ) {}

  /** The bytes stand at the start of `memory`, or of an `ArrayBuffer` of their own. */
  read(offset: number, length: number, sum?: number, memory?: ArrayBuffer): Buffer {
    const bytes = memory ? Buffer.from(memory, 0, length) : Buffer.allocUnsafeSlow(length);
    this.fill([{ bytes, offset, isSound: () => sum === undefined || crc32(bytes) === sum }]);
    return bytes;
  }

  fill(stretches: Stretch[]): void {
    try {
      for (const { bytes, offset, isSound } of stretches) {
        const count = this.unsaved?.copy(bytes, 0, offset) ?? readSync(this.#open(), bytes, 0, bytes.length, offset);
        if (count !== bytes.length || !isSound()) throw new Error('It is damaged.');
      }
    } catch (cause) {
      throw new UnusableSegment(this.path, cause);
    } finally {
      if (!this.#staysOpen) this.#close();
    }
  }

  /** Opens the file at most once for all the reads of some synchronous work. */
  inOneGo<Result>(work: () => Result): Result {
    this.#staysOpen = true;
    try {
      return work();
    } finally {
      this.#staysOpen = false;
      this.#close();
    }
  }

  #open(): number {
    this.#handle ??= openSync(this.path, 'r');
    return this.#handle;
  }

  #close(): void {
    if (this.#handle !== undefined) closeSync(this.#handle);
    this.#handle = undefined;
  }
}
