import { appendFile, open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import * as v from 'valibot';
import { messageOf } from '../contract/errors.js';
import { surviveSizeLimit } from '../storage/disk.js';
import { Turns } from '../storage/turns.js';

/** What listing and filtering need. It holds none of a review's words, so a deleted review leaves nothing behind. */
export interface IndexEntry {
  id: string;
  createdAt: number;
  project: string;
}

/** The stored reviews, which the index is only a summary of. */
export interface IndexSource {
  ids(): Promise<string[]>;
  read(id: string): IndexEntry | undefined;
}

/** A line without a time removes its review. */
const line = v.object({ id: v.string(), createdAt: v.optional(v.number()), project: v.optional(v.string(), '') });
const NEWLINE = 10;

function compareEntries(a: Omit<IndexEntry, 'project'>, b: Omit<IndexEntry, 'project'>): number {
  return a.createdAt - b.createdAt || Number(a.id > b.id) - Number(a.id < b.id);
}

/**
 * Orders the archive without reading it. The file is only ever appended to, so a save costs the same at any size
 * and a second host reads just the new lines. It can be lost or torn: the first use checks it against the folder.
 */
export class ReviewIndex {
  /** Oldest first. */
  readonly entries: IndexEntry[] = [];
  readonly #byId = new Map<string, IndexEntry>();
  readonly #perProject = new Map<string, number>();
  #offset = 0;
  #isChecked = false;
  readonly #turns = new Turns();

  constructor(
    private readonly file: string,
    private readonly source: IndexSource,
    private readonly report: (problem: string) => void,
  ) {}

  get projects(): string[] {
    return [...this.#perProject.keys()].filter(Boolean).sort();
  }

  /** The place of the first entry that is not older than this one. */
  placeOf(entry: Omit<IndexEntry, 'project'>): number {
    let low = 0;
    let high = this.entries.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compareEntries(this.entries[middle] as IndexEntry, entry) < 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Never rejects. If the line is not written, the next use checks the folder. */
  async note(changes: (IndexEntry | { id: string })[]): Promise<void> {
    // The leading newline ends whatever a crash left unfinished.
    const text = `\n${changes.map((change) => JSON.stringify(change, ['id', 'createdAt', 'project'])).join('\n')}\n`;
    surviveSizeLimit();
    await appendFile(this.file, text, { mode: 0o600 }).catch((error: unknown) => {
      this.#isChecked = false;
      this.report(`The index of reviews was not updated: ${messageOf(error)}`);
    });
  }

  /** Takes in what any host has written. `recheck` also compares the index with the folder again. */
  catchUp(recheck = false): Promise<void> {
    return this.#turns.take('all', async () => {
      await this.#readNewLines();
      if (recheck || !this.#isChecked) await this.#check();
    });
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
      const { buffer, bytesRead } = await handle.read({
        buffer: Buffer.alloc(size - this.#offset),
        position: this.#offset,
      });
      const whole = buffer.subarray(0, buffer.subarray(0, bytesRead).lastIndexOf(NEWLINE) + 1);
      this.#offset += whole.length;
      for (const text of whole.toString().split('\n')) if (text) this.#readLine(text);
    } finally {
      await handle?.close();
    }
  }

  #readLine(text: string): void {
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
    const stored = new Set(await this.source.ids());
    const changes: (IndexEntry | { id: string })[] = this.entries
      .filter(({ id }) => !stored.has(id))
      .map(({ id }) => ({ id }));
    for (const id of [...stored].filter((each) => !this.#byId.has(each)).sort()) {
      const { createdAt, project } = this.source.read(id) ?? {};
      if (createdAt !== undefined) changes.push({ id, createdAt, project });
      if (changes.length % 200 === 0) await setImmediate();
    }
    for (const change of changes) this.#apply(change);
    this.#isChecked = true;
    if (changes.length > 0) await this.note(changes);
  }
}
