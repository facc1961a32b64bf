import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../../storage/disk.js';
import { comparePlaces } from '../order.js';
import { UnusableSegment } from './segment-file.js';
import { encodeSegment, Segment, type IndexedDocument } from './segment.js';

const SEGMENT = '.segment';
const STAGED = '.staged';
const ABANDONED_AFTER_MS = 60_000;

/** None if there is no such folder. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return [];
    throw error;
  }
}

function filesIn(folder: string, ending: string): string[] {
  const names = namesIn(folder).filter((name) => name.endsWith(ending));
  return names.map((name) => join(folder, name));
}

export function segmentFilesIn(folder: string): string[] {
  return filesIn(folder, SEGMENT);
}

/**
 * The segments in one folder. Hosts share it without a lock, and nothing is synced: a segment appears by a rename,
 * never changes, and can be made again. Where nothing can be written, segments are held in memory.
 */
export class SegmentFolder {
  readonly #folder: string;
  readonly #open = new Map<string, Segment>();
  /** Files that are of no use and could not be removed. */
  readonly #ignored = new Set<string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** In an order that every host agrees on. */
  get segments(): Segment[] {
    return [...this.#open.values()].sort((a, b) => (a.file < b.file ? -1 : 1));
  }

  /** Takes in what any host has written or removed. */
  look(): void {
    const files = new Set(segmentFilesIn(this.#folder));
    for (const { file, unsaved } of this.#open.values()) if (!unsaved && !files.has(file)) this.#open.delete(file);
    for (const file of files) if (!this.#open.has(file) && !this.#ignored.has(file)) this.#adopt(file);
  }

  add(documents: IndexedDocument[]): Segment {
    const sorted = documents.toSorted(comparePlaces);
    const bytes = encodeSegment(sorted);
    // Two hosts that index the same documents make one file.
    const name = createHash('sha256').update(sorted.map(({ id, stamp }) => `${id} ${stamp}\n`).join(''));
    const file = join(this.#folder, `${name.digest('hex').slice(0, 24)}${SEGMENT}`);
    const segment = this.#saved(file, bytes) ?? new Segment(file, bytes);
    this.#open.set(file, segment);
    return segment;
  }

  remove(file: string): void {
    this.#open.delete(file);
    try {
      rmSync(file, { force: true, recursive: true });
    } catch {
      this.#ignored.add(file);
    }
  }

  /** Throws if a file that `remove` had to leave still cannot be removed. */
  removeIgnored(): void {
    for (const file of this.#ignored) rmSync(file, { force: true, recursive: true });
    this.#ignored.clear();
  }

  /** Removes half-written files. A writer that still lives goes on with its segment in memory. */
  removeStaged(olderThanMs = ABANDONED_AFTER_MS): void {
    for (const file of filesIn(this.#folder, STAGED)) {
      const age = Math.abs(Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0));
      if (age >= olderThanMs) this.remove(file);
    }
  }

  #adopt(file: string): void {
    try {
      this.#open.set(file, new Segment(file));
    } catch (error) {
      if (!(error instanceof UnusableSegment)) throw error;
      this.remove(file);
    }
  }

  #saved(file: string, bytes: Buffer): Segment | undefined {
    const staged = join(this.#folder, `${randomUUID()}${STAGED}`);
    try {
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      writeFileSync(staged, bytes, { mode: 0o600 });
      renameSync(staged, file);
      this.#ignored.delete(file);
      return new Segment(file);
    } catch {
      this.remove(staged);
      return undefined;
    }
  }
}
