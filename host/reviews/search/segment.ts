/*
 * A segment indexes a few hundred documents, and never changes. Its file is a header, the three parts that the header
 * measures and sums, the postings, and then each document's text.
 */
import { crc32 } from 'node:zlib';
import { fold } from '../../contract/search/fold.js';
import type { Searchable } from './finder.js';
import { invert, isWide, type Postings } from './invert.js';
import { blockSumsOf, PostingsReader } from './postings-reader.js';
import { SegmentFile, UnusableSegment } from './segment-file.js';
import { packVocabulary, Vocabulary } from './vocabulary.js';

/** A segment of any other format is built anew, like a damaged one. */
const FORMAT = 6;
const PARTS = ['catalogue', 'keys', 'numbers'] as const;
type Part = (typeof PARTS)[number];
const HEADER_BYTES = 4 * (1 + 2 * PARTS.length);
const MAX_PART_BYTES = 1e9;

export interface Entry {
  id: string;
  createdAt: number;
  project: string;
  /** Of the document's file. */
  stamp: number;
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
  postingsBytes: number;
  blockSums: number[];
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
    postingsBytes: postings.byteLength,
    blockSums: blockSumsOf(bytesOf(postings)),
  };
  const vocabulary = packVocabulary(keys, listStarts);
  const parts = [
    Buffer.from(JSON.stringify(catalogue)),
    Buffer.from(vocabulary.text, 'latin1'),
    bytesOf(vocabulary.numbers),
  ];
  const header = Uint32Array.from([FORMAT, ...parts.flatMap((part) => [part.length, crc32(part)])]);
  return Buffer.concat([bytesOf(header), ...parts, bytesOf(postings), ...texts]);
}

/** Reads each part when it is first needed. A read that fails its check throws {@link UnusableSegment}. */
export class Segment implements Searchable {
  readonly entries: Entry[];
  readonly projects: ReadonlySet<string>;
  readonly characters: number;
  readonly documentStarts: Uint32Array;
  /** Whether the postings stay in memory once they are read. */
  keepsPostings = false;
  readonly #content: SegmentFile;
  readonly #header: Uint32Array;
  readonly #catalogue: Catalogue;
  #vocabulary: Vocabulary | undefined;
  #reader: PostingsReader | undefined;

  /** `unsaved` is the content of a file that could not be written. */
  constructor(
    readonly file: string,
    readonly unsaved?: Buffer,
  ) {
    this.#content = new SegmentFile(file, unsaved);
    this.#header = new Uint32Array(this.#content.read(0, HEADER_BYTES).buffer);
    if (this.#header[0] !== FORMAT) throw new UnusableSegment(file);
    this.#catalogue = JSON.parse(this.#part('catalogue').toString()) as Catalogue;
    this.entries = this.#catalogue.entries;
    this.projects = new Set(this.entries.map(({ project }) => project));
    this.characters = this.#catalogue.characters;
    this.documentStarts = Uint32Array.from([0, ...runningTotals(this.#catalogue.lengths)]);
  }

  get postingsBytes(): number {
    return this.#catalogue.postingsBytes;
  }

  vocabulary(): Vocabulary {
    this.#vocabulary ??= new Vocabulary(
      this.#part('keys').toString('latin1'),
      new Uint32Array(this.#part('numbers').buffer),
    );
    return this.#vocabulary;
  }

  postingsReader(): PostingsReader {
    const reader = this.#reader ?? this.#newReader();
    this.#reader = this.keepsPostings ? reader : undefined;
    return reader;
  }

  textOf(document: number): string {
    const { textEnds, textSums } = this.#catalogue;
    const start = textEnds[document - 1] ?? 0;
    const offset = this.#offsetAfter(PARTS.length) + this.postingsBytes + start;
    return this.#content.read(offset, (textEnds[document] ?? 0) - start, textSums[document]).toString();
  }

  documents(isKept: (entry: Entry) => boolean = () => true): IndexedDocument[] {
    return this.entries.flatMap((entry, document) => (isKept(entry) ? { ...entry, text: this.textOf(document) } : []));
  }

  #newReader(): PostingsReader {
    const { postingsBytes, blockSums, lengths } = this.#catalogue;
    const place = {
      offset: this.#offsetAfter(PARTS.length),
      length: postingsBytes,
      blockSums,
      isWide: isWide(lengths),
    };
    return new PostingsReader(this.#content, place, this.vocabulary().listStarts);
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
    return this.#content.read(this.#offsetAfter(index), length, this.#header[2 + 2 * index]);
  }
}
