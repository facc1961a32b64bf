/*
 * A segment indexes a few hundred documents, and never changes. Its file is a header, the four parts that the header
 * measures and sums, and then each document's text.
 */
import { closeSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { fold } from '../../contract/search/fold.js';
import type { Searchable } from './finder.js';
import { invert, isWide, type Postings } from './invert.js';
import { keyStartsOf, Vocabulary } from './vocabulary.js';

/** A segment of any other format is built anew, like a damaged one. */
const FORMAT = 1;
const PARTS = ['catalogue', 'keys', 'starts', 'postings'] as const;
type Part = (typeof PARTS)[number];
const HEADER_BYTES = 4 * (1 + 2 * PARTS.length);
const MAX_PART_BYTES = 1e9;

export interface Entry {
  id: string;
  createdAt: number;
  project: string;
  /** The size and time of the document's file. */
  stamp: string;
  /** Tells a changed document from one whose file was only copied or saved again. */
  digest: number;
}

export interface IndexedDocument extends Entry {
  /** As shown. The first line is the title. */
  text: string;
}

interface Catalogue {
  entries: Entry[];
  /** In tokens. */
  lengths: number[];
  textEnds: number[];
  textSums: number[];
  characters: number;
}

/** The file is damaged, or another host has replaced it. */
export class UnusableSegment extends Error {
  constructor(
    readonly file: string,
    cause?: unknown,
  ) {
    super(`${file} cannot be used.`, { cause });
  }
}

function bytesOf({ buffer, byteOffset, byteLength }: Postings): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

function runningTotals(amounts: number[]): number[] {
  let total = 0;
  return amounts.map((amount) => (total += amount));
}

export function encodeSegment(documents: IndexedDocument[]): Buffer {
  const { keys, listStarts, postings, lengths } = invert(documents.map(({ text }) => fold(text)));
  const texts = documents.map(({ text }) => Buffer.from(text));
  const catalogue: Catalogue = {
    entries: documents.map(({ id, createdAt, project, stamp, digest }) => ({ id, createdAt, project, stamp, digest })),
    lengths,
    textEnds: runningTotals(texts.map(({ length }) => length)),
    textSums: texts.map((text) => crc32(text)),
    characters: documents.reduce((sum, { text }) => sum + text.length, 0),
  };
  const parts = [
    Buffer.from(JSON.stringify(catalogue)),
    Buffer.from(keys, 'latin1'),
    Buffer.concat([bytesOf(keyStartsOf(keys)), bytesOf(listStarts)]),
    bytesOf(postings),
  ];
  const header = Uint32Array.from([FORMAT, ...parts.flatMap((part) => [part.length, crc32(part)])]);
  return Buffer.concat([bytesOf(header), ...parts, ...texts]);
}

/** Reads each part when it is first needed. Every read is checked, and throws {@link UnusableSegment}. */
export class Segment implements Searchable {
  readonly entries: Entry[];
  readonly characters: number;
  readonly documentStarts: Uint32Array;
  /** Whether the postings stay in memory once they are read. */
  keepsPostings = false;
  readonly #header: Uint32Array;
  readonly #catalogue: Catalogue;
  #vocabulary: Vocabulary | undefined;
  #postings: Postings | undefined;

  /** `unsaved` is the content of a file that could not be written. */
  constructor(
    readonly file: string,
    readonly unsaved?: Buffer,
  ) {
    this.#header = new Uint32Array(this.#read(0, HEADER_BYTES).buffer);
    if (this.#header[0] !== FORMAT) throw new UnusableSegment(file);
    this.#catalogue = JSON.parse(this.#part('catalogue').toString()) as Catalogue;
    this.entries = this.#catalogue.entries;
    this.characters = this.#catalogue.characters;
    this.documentStarts = Uint32Array.from([0, ...runningTotals(this.#catalogue.lengths)]);
  }

  get postingsBytes(): number {
    return this.#lengthOf('postings');
  }

  get vocabulary(): Vocabulary {
    if (this.#vocabulary) return this.#vocabulary;
    const starts = new Uint32Array(this.#part('starts').buffer);
    const [keyStarts, listStarts] = [starts.subarray(0, starts.length / 2), starts.subarray(starts.length / 2)];
    this.#vocabulary = new Vocabulary(this.#part('keys').toString('latin1'), keyStarts, listStarts);
    return this.#vocabulary;
  }

  postings(): Postings {
    const postings = this.#postings ?? this.#readPostings();
    this.#postings = this.keepsPostings ? postings : undefined;
    return postings;
  }

  textOf(document: number): string {
    const { textEnds, textSums } = this.#catalogue;
    const start = textEnds[document - 1] ?? 0;
    const bytes = this.#read(this.#offsetAfter(PARTS.length) + start, (textEnds[document] ?? 0) - start);
    return this.#checked(bytes, textSums[document]).toString();
  }

  documents(isKept: (entry: Entry) => boolean = () => true): IndexedDocument[] {
    return this.entries.flatMap((entry, document) => (isKept(entry) ? { ...entry, text: this.textOf(document) } : []));
  }

  #readPostings(): Postings {
    const { buffer } = this.#part('postings');
    return isWide(this.#catalogue.lengths) ? new Uint32Array(buffer) : new Uint16Array(buffer);
  }

  #lengthOf(part: Part): number {
    return this.#header[1 + 2 * PARTS.indexOf(part)] ?? 0;
  }

  #offsetAfter(parts: number): number {
    return PARTS.slice(0, parts).reduce((sum, part) => sum + this.#lengthOf(part), HEADER_BYTES);
  }

  #part(part: Part): Buffer {
    const index = PARTS.indexOf(part);
    const length = this.#lengthOf(part);
    // No part is empty, and zeros would pass for the sum of one that is.
    if (length === 0 || length > MAX_PART_BYTES) throw new UnusableSegment(this.file);
    return this.#checked(this.#read(this.#offsetAfter(index), length), this.#header[2 + 2 * index]);
  }

  #checked(bytes: Buffer, sum: number | undefined): Buffer {
    if (crc32(bytes) !== sum) throw new UnusableSegment(this.file);
    return bytes;
  }

  /** The bytes have an `ArrayBuffer` of their own. */
  #read(offset: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(length);
    const count = this.unsaved?.copy(bytes, 0, offset) ?? this.#readInto(bytes, offset);
    if (count !== length) throw new UnusableSegment(this.file);
    return bytes;
  }

  #readInto(bytes: Buffer, offset: number): number {
    let handle: number | undefined;
    try {
      handle = openSync(this.file, 'r');
      return readSync(handle, bytes, 0, bytes.length, offset);
    } catch (cause) {
      throw new UnusableSegment(this.file, cause);
    } finally {
      if (handle !== undefined) closeSync(handle);
    }
  }
}
