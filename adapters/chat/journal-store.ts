import pMap from 'p-map';
import * as v from 'valibot';
import { problemOf } from '../../host/contract/wording/problems.js';
import { RecordStore, type Storage } from '../../host/storage/record-store.js';
import { forEachInSlices } from '../../host/storage/slices.js';
import { Turns } from '../../host/storage/turns.js';
import { journal, type Journal, type Mark } from './journal.js';

/** A page holds the marks of this many positions, so dropping some leaves the other pages as they are. */
export const PAGE_LENGTH = 500;
const WRITES_AT_ONCE = 4;

/** Its own marks are the newest. Those before them are in the pages that it names, oldest first. */
const head = v.object({ ...journal.entries, pages: v.optional(v.array(v.string()), []) });
const page = v.object({ sessionId: v.string(), marks: journal.entries.marks });

/** It never changes. Other marks make another page, with another name. */
interface Page {
  name: string;
  marks: readonly Mark[];
}

const idOf = (sessionId: string, name: string): string => `${name} ${sessionId}`;

function divide(marks: readonly Mark[]): Mark[][] {
  const runs: Mark[][] = [];
  const stretchOf = (index: number): number => Math.floor((marks[index]?.seq ?? Infinity) / PAGE_LENGTH);
  let start = 0;
  for (let end = 1; end <= marks.length; end++) {
    // Messages that were put in among the others share a position.
    if (stretchOf(end) === stretchOf(start) && end - start < PAGE_LENGTH) continue;
    runs.push(marks.slice(start, end));
    start = end;
  }
  return runs;
}

/** Keeps journals so that a save writes only the newest marks, and the pages of any that have changed. */
export class JournalStore {
  readonly #heads: RecordStore<v.InferOutput<typeof head>>;
  readonly #pages: RecordStore<v.InferOutput<typeof page>>;
  readonly #pageByFirstMark = new WeakMap<Mark, Page>();
  /** By session, so that no page is deleted under a reading. */
  readonly #turns = new Turns();

  constructor(private readonly storage: Storage) {
    this.#heads = new RecordStore(storage, { name: 'chat-journals', version: 1, schema: head, session: 'id' });
    this.#pages = new RecordStore(storage, {
      name: 'chat-journal-pages',
      version: 1,
      schema: page,
      session: ({ sessionId }) => sessionId,
    });
  }

  read(sessionId: string): Promise<Journal | undefined> {
    return this.#turns.take(sessionId, async () => {
      const stored = this.#heads.read(sessionId);
      if (!stored) return undefined;
      const { pages, ...newest } = stored;
      const marks: Mark[] = [];
      await forEachInSlices(pages, (name) => marks.push(...this.#readPage(sessionId, name)));
      return { ...newest, marks: marks.concat(newest.marks) };
    });
  }

  /** The head is written last, so a crash leaves the journal as it was. */
  write(sessionId: string, { marks, ...rest }: Journal): Promise<void> {
    return this.#turns.take(sessionId, async () => {
      const runs = divide(marks);
      const newest = runs.pop() ?? [];
      const pages = runs.map((run) => this.#pageOf(run));
      const names = new Set(pages.map(({ name }) => name));
      const stored = new Set(this.#heads.read(sessionId)?.pages);
      const unsaved = pages.filter(({ name }) => !stored.has(name));
      const save = ({ name, marks: held }: Page): Promise<unknown> =>
        this.#pages.update(idOf(sessionId, name), () => ({ sessionId, marks: [...held] }));
      await pMap(unsaved, save, { concurrency: WRITES_AT_ONCE });
      await this.#heads.update(sessionId, () => ({ pages: [...names], marks: newest, ...rest }));
      for (const name of stored) if (!names.has(name)) await this.#pages.change(idOf(sessionId, name), () => undefined);
    });
  }

  async idle(): Promise<void> {
    await this.#turns.idle();
    await Promise.all([this.#heads.idle(), this.#pages.idle()]);
  }

  #readPage(sessionId: string, name: string): readonly Mark[] {
    const marks = this.#pages.read(idOf(sessionId, name))?.marks ?? [];
    const lost = {
      en: `A part of the journal of the session ${sessionId} is missing from ${this.#pages.folder}`,
      zh: `${this.#pages.folder} 中缺少会话 ${sessionId} 的部分记录`,
    };
    if (marks[0]) this.#pageByFirstMark.set(marks[0], { name, marks });
    else this.storage.report(problemOf(lost), `journal ${sessionId}`);
    return marks;
  }

  #pageOf(marks: Mark[]): Page {
    const first = marks[0] as Mark;
    const known = this.#pageByFirstMark.get(first);
    if (known?.marks.length === marks.length && known.marks.every((mark, index) => mark === marks[index])) return known;
    const made = { name: crypto.randomUUID(), marks };
    this.#pageByFirstMark.set(first, made);
    return made;
  }
}
