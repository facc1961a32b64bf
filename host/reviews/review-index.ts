import { statSync } from 'node:fs';
import { appendFile, open, type FileHandle } from 'node:fs/promises';
import * as v from 'valibot';
import { problemOf, type Problem } from '../contract/wording/problems.js';
import { ignoring, surviveSizeLimit } from '../storage/disk.js';
import { forEachInSlices } from '../storage/slices.js';
import { Turns } from '../storage/turns.js';
import { comparePlaces, type Place } from './order.js';

/** What listing and filtering need. */
export interface IndexEntry extends Place {
  project: string;
}

/** The stored reviews, which the index is only a summary of. */
export interface IndexSource {
  ids(): Promise<string[]>;
  read(id: string): IndexEntry | undefined;
}

/** A line without a time removes its review. */
const line = v.object({ id: v.string(), createdAt: v.optional(v.number()), project: v.optional(v.string(), '') });
/** Like any line that is no entry, it has each host compare the index with the folder. */
const SOME_DELETED = '"deleted"';
const LINE_ID = /^\{"id":"([^"]+)"/;
const NEWLINE = 10;
const CHUNK_BYTES = 128_000;
const LINES_AT_ONCE = 2000;

/** Whole lines from an offset on, some at a time. */
async function* chunksOf(handle: FileHandle, from: number): AsyncGenerator<{ offset: number; bytes: Buffer }> {
  for (let offset = from, length = CHUNK_BYTES; ;) {
    const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(length), position: offset });
    const bytes = buffer.subarray(0, buffer.subarray(0, bytesRead).lastIndexOf(NEWLINE) + 1);
    if (bytes.length > 0) yield { offset, bytes };
    if (bytesRead < length) return;
    offset += bytes.length;
    if (bytes.length === 0) length *= 2;
  }
}

/**
 * Orders the archive without reading it. A save appends a line, so it costs the same at any size and a second host
 * reads just the new lines. A deletion blanks its line. The file can be lost or torn: the first use checks it against
 * the folder.
 */
export class ReviewIndex {
  /** Oldest first. */
  readonly entries: IndexEntry[] = [];
  readonly #byId = new Map<string, IndexEntry>();
  readonly #perProject = new Map<string, number>();
  #offset = 0;
  #isChecked = false;
  #ownChanges = 0;
  readonly #turns = new Turns();

  constructor(
    private readonly file: string,
    private readonly source: IndexSource,
    private readonly report: (problem: Problem) => void,
  ) {}

  get projects(): string[] {
    return [...this.#perProject.keys()].filter(Boolean).sort();
  }

  /** Changes whenever any host saves or deletes a review. It reads nothing. */
  get version(): string {
    try {
      const { ino, size } = statSync(this.file);
      return `${this.#ownChanges} ${ino} ${size}`;
    } catch {
      return `${this.#ownChanges}`;
    }
  }

  /** The place of the first entry that is not older than this one. */
  placeOf(entry: Place): number {
    let low = 0;
    let high = this.entries.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (comparePlaces(this.entries[middle] as IndexEntry, entry) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Never rejects. If the line is not written, the next use checks the folder. */
  async add(entries: IndexEntry[]): Promise<void> {
    const lines = entries.map(({ id, createdAt, project }) => JSON.stringify({ id, createdAt, project }));
    await this.#write(() => this.#append(lines.join('\n')));
  }

  /** Never rejects. Call once the review's record is gone. */
  async remove(id: string): Promise<void> {
    await this.#write(async () => {
      await this.#append(SOME_DELETED);
      await this.#blank(new Set([id]));
    });
  }

  /** Takes in what any host has written. `recheck` also compares the index with the folder again. */
  catchUp(recheck = false): Promise<void> {
    return this.#turns.take('all', async () => {
      await this.#readNewLines();
      if (recheck || !this.#isChecked) await this.#check();
    });
  }

  async #write(change: () => Promise<void>): Promise<void> {
    this.#ownChanges++;
    surviveSizeLimit();
    await change().catch((error: unknown) => {
      this.#isChecked = false;
      this.report(problemOf({ en: 'The index of reviews was not updated', zh: '未能更新复盘的索引' }, error));
    });
  }

  #append(text: string): Promise<void> {
    // The leading newline ends whatever a crash left unfinished.
    return appendFile(this.file, `\n${text}\n`, { mode: 0o600 });
  }

  async #blank(ids: Set<string>): Promise<void> {
    const handle = await open(this.file, 'r+').catch(ignoring('ENOENT'));
    if (!handle) return;
    try {
      for await (const { offset, bytes } of chunksOf(handle, 0)) {
        let start = offset;
        // In Latin-1 a character is a byte.
        for (const text of bytes.toString('latin1').split('\n')) {
          if (ids.has(LINE_ID.exec(text)?.[1] ?? '')) await handle.write(' '.repeat(text.length), start);
          start += text.length + 1;
        }
      }
    } finally {
      await handle.close();
    }
  }

  async #readNewLines(): Promise<void> {
    const handle = await open(this.file, 'r').catch(() => undefined);
    try {
      const size = (await handle?.stat())?.size ?? 0;
      if (size < this.#offset) {
        // It was deleted or replaced.
        this.#offset = 0;
        this.#isChecked = false;
      }
      if (!handle || size === this.#offset) return;
      for await (const { offset, bytes } of chunksOf(handle, this.#offset)) {
        await forEachInSlices(bytes.toString().split('\n'), (text) => this.#readLine(text));
        this.#offset = offset + bytes.length;
      }
    } finally {
      await handle?.close();
    }
  }

  #readLine(text: string): void {
    if (text.trim() === '') return;
    try {
      this.#apply(v.parse(line, JSON.parse(text)));
    } catch {
      this.#isChecked = false;
    }
  }

  #apply({ id, createdAt, project = '' }: { id: string } & Partial<IndexEntry>): void {
    const count = (name: string, by: number): void => {
      const total = (this.#perProject.get(name) ?? 0) + by;
      if (total > 0) this.#perProject.set(name, total);
      else this.#perProject.delete(name);
    };
    const known = this.#byId.get(id);
    if (known && known.createdAt === createdAt && known.project === project) return;
    if (known) {
      this.entries.splice(this.placeOf(known), 1);
      this.#byId.delete(id);
      count(known.project, -1);
    }
    if (createdAt === undefined) return;
    const entry = { id, createdAt, project };
    this.entries.splice(this.placeOf(entry), 0, entry);
    this.#byId.set(id, entry);
    count(project, 1);
  }

  async #check(): Promise<void> {
    const stored = new Set<string>();
    const newIds = new Set<string>();
    await forEachInSlices(await this.source.ids(), (id) => {
      stored.add(id);
      const { createdAt, project = '' } = this.#byId.has(id) ? {} : (this.source.read(id) ?? {});
      if (createdAt === undefined) return;
      this.#apply({ id, createdAt, project });
      newIds.add(id);
    });
    const added: IndexEntry[] = [];
    const gone = new Set<string>();
    // Newest first, so that few entries have to move up.
    await forEachInSlices(this.entries.toReversed(), (entry) => {
      const { id } = entry;
      if (newIds.has(id)) added.push(entry);
      if (stored.has(id)) return;
      this.#apply({ id });
      gone.add(id);
    });
    this.#isChecked = true;
    // Lines that are oldest first are the quickest to read back.
    added.reverse();
    for (let start = 0; start < added.length; start += LINES_AT_ONCE)
      await this.add(added.slice(start, start + LINES_AT_ONCE));
    if (gone.size > 0) await this.#write(() => this.#blank(gone));
  }
}
