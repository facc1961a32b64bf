/*
 * A segment indexes a few hundred documents, and never changes. Its file is a header, the parts that the header measures
 * and sums, the postings, the sequences, and then each document's text.
 */
import { crc32 } from 'node:zlib';
import { fold } from '../../contract/search/fold.js';
import { BlockReader, blocksOf, SpareMemory, type Blocks } from './block-reader.js';
import { Catalogue, packCatalogue, type Entry, type Names } from './catalogue.js';
import type { Searchable } from './finder.js';
import { invert } from './invert.js';
import { bytesOf, SegmentFile, UnusableSegment } from './segment-file.js';
import { packVocabulary, Vocabulary } from './vocabulary.js';

/** A segment of any other format is built anew, like a damaged one. */
const FORMAT = 9;
const PARTS = ['summary', 'columns', 'keys', 'numbers'] as const;
type Part = (typeof PARTS)[number];
const HEADER_BYTES = 4 * (1 + 2 * PARTS.length);
const MAX_PART_BYTES = 1e9;
/** A search reads short lists from all over the postings, and of the sequences a few or all. */
const POSTINGS_BLOCK_BYTES = 4096;
const SEQUENCES_BLOCK_BYTES = 32_768;

const sparePostings = new SpareMemory();
const spareSequences = new SpareMemory();
const spareVocabulary = new SpareMemory();

export interface IndexedDocument extends Entry {
  /** As shown. The first line is the title. */
  text: string;
}

interface Summary {
  names: Names;
  characters: number;
  postings: Blocks;
  sequences: Blocks;
}

export function encodeSegment(documents: IndexedDocument[]): Buffer {
  const { keys, listStarts, postings, sequences, lengths } = invert(documents.map(({ text }) => fold(text)));
  const texts = documents.map(({ text }) => Buffer.from(text));
  const extents = texts.map((text, at) => ({ tokens: lengths[at] ?? 0, textBytes: text.length, textSum: crc32(text) }));
  const catalogue = packCatalogue(documents, extents);
  const summary: Summary = {
    names: catalogue.names,
    characters: documents.reduce((sum, { text }) => sum + text.length, 0),
    postings: blocksOf(postings, POSTINGS_BLOCK_BYTES),
    sequences: blocksOf(sequences, SEQUENCES_BLOCK_BYTES),
  };
  const vocabulary = packVocabulary(keys, listStarts);
  const parts = [
    Buffer.from(JSON.stringify(summary)),
    bytesOf(catalogue.numbers),
    Buffer.from(vocabulary.text, 'latin1'),
    bytesOf(vocabulary.numbers),
  ];
  const header = Uint32Array.from([FORMAT, ...parts.flatMap((part) => [part.length, crc32(part)])]);
  return Buffer.concat([bytesOf(header), ...parts, bytesOf(postings), bytesOf(sequences), ...texts]);
}

/** Reads each part when it is first needed. A read that fails its check throws {@link UnusableSegment}. */
export class Segment implements Searchable {
  readonly catalogue: Catalogue;
  readonly characters: number;
  readonly postings: BlockReader;
  readonly sequences: BlockReader;
  /** Whether the vocabulary stays in memory after a search. */
  keepsVocabulary = false;
  readonly #content: SegmentFile;
  readonly #header: Uint32Array;
  readonly #textsOffset: number;
  #vocabulary: Vocabulary | undefined;

  /** `unsaved` is the content of a file that could not be written. */
  constructor(
    readonly file: string,
    readonly unsaved?: Buffer,
  ) {
    this.#content = new SegmentFile(file, unsaved);
    this.#header = new Uint32Array(this.#content.read(0, HEADER_BYTES).buffer);
    if (this.#header[0] !== FORMAT) throw new UnusableSegment(file);
    const { names, characters, postings, sequences } = JSON.parse(this.#part('summary').toString()) as Summary;
    this.catalogue = new Catalogue(names, new Float64Array(this.#part('columns').buffer));
    this.characters = characters;
    const postingsOffset = this.#offsetAfter(PARTS.length);
    this.postings = new BlockReader(this.#content, postingsOffset, postings, sparePostings);
    this.sequences = new BlockReader(this.#content, postingsOffset + postings.length, sequences, spareSequences);
    this.#textsOffset = postingsOffset + postings.length + sequences.length;
  }

  vocabulary(): Vocabulary {
    this.#vocabulary ??= this.#readVocabulary();
    return this.#vocabulary;
  }

  lendTo<Result>(search: () => Result): Result {
    try {
      return this.#content.inOneGo(search);
    } finally {
      this.postings.release();
      this.sequences.release();
      if (!this.keepsVocabulary) this.#vocabulary = undefined;
    }
  }

  textOf(document: number): string {
    const { start, length, sum } = this.catalogue.textPlaceOf(document);
    return this.#content.read(this.#textsOffset + start, length, sum).toString();
  }

  documents(isKept: (entry: Entry) => boolean = () => true): IndexedDocument[] {
    const { entries } = this.catalogue;
    return entries.flatMap((entry, document) => (isKept(entry) ? { ...entry, text: this.textOf(document) } : []));
  }

  #readVocabulary(): Vocabulary {
    const keys = this.#part('keys', spareVocabulary).toString('latin1');
    const { buffer, length } = this.#part('numbers', this.keepsVocabulary ? undefined : spareVocabulary);
    return new Vocabulary(keys, new Uint32Array(buffer, 0, length / 4));
  }

  #lengthOf(part: Part): number {
    return this.#header[1 + 2 * PARTS.indexOf(part)] ?? 0;
  }

  #offsetAfter(parts: number): number {
    return PARTS.slice(0, parts).reduce((sum, part) => sum + this.#lengthOf(part), HEADER_BYTES);
  }

  #part(part: Part, spare?: SpareMemory): Buffer {
    const index = PARTS.indexOf(part);
    const length = this.#lengthOf(part);
    // No part is empty, and zeros would pass for the sum of one that is.
    if (length === 0 || length > MAX_PART_BYTES) throw new UnusableSegment(this.file);
    return this.#content.read(this.#offsetAfter(index), length, this.#header[2 + 2 * index], spare?.take(length));
  }
}
