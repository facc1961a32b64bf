import { setImmediate } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import { tidy } from '../../contract/search/fold.js';
import type { Entry } from './catalogue.js';
import { SegmentFolder } from './segment-folder.js';
import { UnusableSegment } from './segment-file.js';
import type { IndexedDocument, Segment } from './segment.js';
import { areIndexed, mapOf, stampOf, type Stamps, type StoredFiles } from './stamps.js';

export interface SourceDocument {
  createdAt: number;
  project: string;
  /** Without one, the first line of the text is the title. */
  title?: string;
  markdown: string;
}

/** The stored documents, which the index is only a summary of. */
export interface Source extends StoredFiles {
  /** Undefined for one that is gone or cannot be read. */
  read(id: string): Promise<SourceDocument | undefined>;
}

/** Deleting a document rewrites its segment, which at this size takes about a tenth of a second. */
const SEGMENT_CHARACTERS = 2_000_000;
const SEGMENT_DOCUMENTS = 2000;
const MOST_SMALL_SEGMENTS = 4;

function digestOf({ createdAt, project, title, markdown }: SourceDocument): number {
  return crc32(markdown, crc32(JSON.stringify([createdAt, project, title])));
}

/** How full a segment is, from 0 to about 1. */
function fullnessOf({ characters, catalogue }: Segment): number {
  return Math.max(characters / SEGMENT_CHARACTERS, catalogue.count / SEGMENT_DOCUMENTS);
}

/** New documents make small segments. Once there are several, these are as many of them as fit in one. */
function toMerge(segments: Segment[]): Segment[] {
  const small = segments.filter((segment) => fullnessOf(segment) < 0.5).sort((a, b) => fullnessOf(a) - fullnessOf(b));
  let fullness = 0;
  return small.length > MOST_SMALL_SEGMENTS ? small.filter((segment) => (fullness += fullnessOf(segment)) < 1) : [];
}

/** Keeps a folder of segments true to a source: every document that can be read is in exactly one. */
export class Shelf {
  readonly #folder: SegmentFolder;
  readonly #source: Source;
  /** Of each document's file, when it was last looked at. */
  #stamps = new Map<string, number | undefined>();
  /** Takes the place of those, where it was found to agree with the segments. */
  #agreed: Stamps | undefined;
  readonly #restamped = new WeakSet<Entry>();
  #version: string | undefined;

  constructor(folder: string, source: Source) {
    this.#folder = new SegmentFolder(folder);
    this.#source = source;
  }

  get segments(): Segment[] {
    return this.#folder.segments;
  }

  /** Does nothing while the source's `version` stays, unless it is given every file's stamp afresh. */
  async catchUp(version: string, stamps?: Stamps): Promise<void> {
    if (version === this.#version && !stamps) return;
    this.#version = undefined;
    this.#folder.removeStaged();
    if (stamps && this.#agreesWith(stamps)) {
      this.#agreed = stamps;
    } else {
      this.#stamps = stamps ? mapOf(stamps) : this.#listAgain();
      this.#agreed = undefined;
      // A deletion need not wait for the whole of a rebuild.
      while (await this.#improve()) await setImmediate();
    }
    this.#version = version;
  }

  /** Takes the words of a deleted document out of the files. It indexes nothing new. */
  purge(deletedId: string): void {
    this.#version = undefined;
    this.#folder.removeStaged(0);
    this.#folder.look();
    const isKept = ({ id }: Entry): boolean => id !== deletedId;
    for (const segment of this.segments)
      if (segment.catalogue.names.ids.includes(deletedId)) this.#rewrite([segment], isKept);
    this.#folder.removeIgnored();
  }

  /** The next catching up indexes its documents again. */
  discard({ file }: UnusableSegment): void {
    if (!this.segments.some((segment) => segment.file === file)) return;
    this.#folder.remove(file);
    this.#version = undefined;
  }

  #agreesWith(stamps: Stamps): boolean {
    this.#folder.look();
    return areIndexed(stamps, this.segments);
  }

  /** Looks only at the files that are new. */
  #listAgain(): Map<string, number | undefined> {
    const known = this.#agreed ? mapOf(this.#agreed) : this.#stamps;
    return new Map(this.#source.ids().map((id) => [id, known.get(id) ?? this.#stampOf(id)]));
  }

  /** Makes one change, and says whether there was one to make. */
  async #improve(): Promise<boolean> {
    this.#folder.look();
    const indexed = new Set<string>();
    for (const segment of this.segments) {
      const dropped = new Set<Entry>();
      const { entries } = segment.catalogue;
      for (const entry of entries) {
        const isCurrent = this.#stamps.get(entry.id) === entry.stamp || (await this.#restamp(entry));
        if (isCurrent && !indexed.has(entry.id)) indexed.add(entry.id);
        else dropped.add(entry);
      }
      if (dropped.size === 0 && !entries.some((entry) => this.#restamped.has(entry))) continue;
      this.#rewrite([segment], (entry) => !dropped.has(entry));
      return true;
    }

    const missing = [...this.#stamps.keys()].filter((id) => !indexed.has(id));
    const small = toMerge(this.segments);
    if (missing.length > 0) await this.#index(missing.sort());
    else if (small.length > 0) this.#rewrite(small);
    else return false;
    return true;
  }

  /** Looks at the file again, and says whether the entry still stands for it. */
  async #restamp(entry: Entry): Promise<boolean> {
    // Another host may have saved and indexed it since the listing.
    const stamp = this.#stampOf(entry.id);
    if (stamp === undefined) return false;
    this.#stamps.set(entry.id, stamp);
    if (stamp === entry.stamp) return true;
    const document = await this.#source.read(entry.id);
    if (!document || digestOf(document) !== entry.digest) return false;
    entry.stamp = stamp;
    this.#restamped.add(entry);
    return true;
  }

  /** Indexes as many as fill one segment. */
  async #index(ids: string[]): Promise<void> {
    // Loaded here, so that a search of an index that is current needs no parser.
    const { shownText } = await import('./shown-text.js');
    const documents: IndexedDocument[] = [];
    let characters = 0;
    for (const id of ids) {
      if (characters >= SEGMENT_CHARACTERS || documents.length >= SEGMENT_DOCUMENTS) break;
      const stamp = this.#stampOf(id);
      const document = await this.#source.read(id);
      if (stamp === undefined || !document) {
        this.#stamps.delete(id);
        continue;
      }
      const { createdAt, project, title, markdown } = document;
      const text = `${title === undefined ? '' : `${tidy(title)}\n`}${shownText(markdown)}\n`;
      this.#stamps.set(id, stamp);
      documents.push({ id, createdAt, project, stamp, digest: digestOf(document), text });
      characters += text.length;
    }
    this.#add(documents);
  }

  /** The old files go first: a kill in between costs only the time to index them again. */
  #rewrite(segments: Segment[], isKept?: (entry: Entry) => boolean): void {
    const documents = segments.flatMap((segment) => {
      try {
        return segment.documents(isKept);
      } catch (error) {
        if (!(error instanceof UnusableSegment)) throw error;
        return [];
      }
    });
    for (const { file } of segments) this.#folder.remove(file);
    this.#add(documents);
  }

  /** A host that deleted one of the documents meanwhile may have purged before this segment was there. */
  #add(documents: IndexedDocument[]): void {
    if (documents.length === 0) return;
    const { file } = this.#folder.add(documents);
    const left = documents.filter(({ id }) => this.#stampOf(id) !== undefined);
    if (left.length === documents.length) return;
    this.#folder.remove(file);
    this.#add(left);
  }

  #stampOf(id: string): number | undefined {
    const file = this.#source.fileOf(id);
    return file === undefined ? undefined : stampOf(file);
  }
}
