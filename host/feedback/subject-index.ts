import { stat } from 'node:fs/promises';
import type { RecordStore } from '../storage/record-store.js';

/** Whose rounds a record holds. */
export interface Owner {
  sessionId: string;
  /** Tells it from the session's other subjects in the same collection. */
  subject: string;
}

/** Which subjects each session has. A record's file is named by a hash, so each is read once to learn whose it is. */
export class SubjectIndex<Data extends Owner> {
  readonly #bySession = new Map<string, Set<string>>();
  readonly #files = new Set<string>();
  #reading: Promise<unknown> = Promise.resolve();
  #folderChangedAt: number | undefined;

  constructor(private readonly records: RecordStore<Data>) {}

  /** Those that this host has written, or has found with {@link refresh}. */
  of(sessionId: string): string[] {
    return [...(this.#bySession.get(sessionId) ?? [])];
  }

  add({ sessionId, subject }: Owner): void {
    const subjects = this.#bySession.get(sessionId) ?? new Set();
    this.#bySession.set(sessionId, subjects.add(subject));
  }

  /** Reads the records that are new since the last call. */
  refresh(): Promise<void> {
    const reading = this.#reading.then(() => this.#readNew());
    this.#reading = reading.catch(() => undefined);
    return reading;
  }

  async #readNew(): Promise<void> {
    const changedAt = (await stat(this.records.folder).catch(() => undefined))?.mtimeMs;
    if (changedAt !== undefined && changedAt === this.#folderChangedAt) return;
    const { entries, isComplete } = await this.records.entries({ except: this.#files });
    for (const { file, data } of entries) {
      this.#files.add(file);
      this.add(data);
    }
    this.#folderChangedAt = isComplete ? changedAt : undefined;
  }
}
