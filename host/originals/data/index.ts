import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';
import { messageOf } from '../../contract/errors.js';
import { IMPORT_KINDS, type ImportSummary } from '../../contract/originals/index.js';
import { routes } from '../../contract/originals/routes.js';
import { decodePlan } from '../../contract/plan-encoding.js';
import type { FeatureId } from '../../contract/status.js';
import type { ChangeFeed } from '../../http/change-feed.js';
import { serve, type Route } from '../../http/route.js';
import { RecordStore, type Storage } from '../../storage/record-store.js';
import { wholeItemsOf } from '../../storage/salvage.js';
import { Turns } from '../../storage/turns.js';
import type { Item, Source } from './source.js';

const strings = v.array(v.string());
const ledgerRecord = v.object({
  from: v.string(),
  /** The file's size and time, once all of it that can be imported has been. */
  stamp: v.optional(v.string()),
  /** Every item that was ever imported. This is what keeps a deleted one from coming back. */
  keys: strings,
  values: strings,
  problems: strings,
  kept: v.optional(v.unknown()),
  /** The keys were damaged, so another import could bring back what the person deleted. */
  isLost: v.optional(v.boolean()),
});
type Ledger = v.InferOutput<typeof ledgerRecord>;

function salvage(_whole: unknown, id: string | undefined, readable: unknown): Ledger {
  const file = `imports/${id ?? ''}.json`;
  const problem = `The list of what was imported is damaged, so nothing more is imported. To import everything again, also what you have deleted since, delete ${file} in the kit's data folder.`;
  const known = wholeItemsOf(ledgerRecord, readable) ?? { from: file, keys: [], values: [] };
  return { ...known, problems: [problem], isLost: true };
}

export interface ImportOptions {
  storage: Storage;
  changes: ChangeFeed;
  home: string;
  isActive: (feature: FeatureId) => boolean;
}

/** How many items go between two writes of the ledger. */
const BATCH = 25;
const MAX_FILE_BYTES = 500_000_000;

/** Copies the data of the plugins that the kit replaces. Their files are only ever read. */
export class Importer {
  readonly routes: Route[] = serve(routes, {
    imports: () => ({ imports: IMPORT_KINDS.flatMap((kind) => this.#summaryOf(kind)) }),
  });

  readonly #ledgers: RecordStore<Ledger>;
  readonly #waiting: Set<Source>;
  readonly #turns = new Turns();
  #isClosing = false;

  constructor(
    private readonly options: ImportOptions,
    sources: Source[],
  ) {
    this.#ledgers = new RecordStore(options.storage, { name: 'imports', version: 1, schema: ledgerRecord, salvage });
    this.#waiting = new Set(sources);
  }

  /** Looks, once a launch, at each source whose features are active. Never rejects. */
  catchUp({ hasStarted } = { hasStarted: true }): Promise<void> {
    if (this.#waiting.size === 0) return this.#turns.idle();
    return this.#turns.take('all', async () => {
      for (const source of this.#waiting) {
        if (this.#isClosing || (source.readsSessions && !hasStarted) || !source.features.every(this.options.isActive))
          continue;
        this.#waiting.delete(source);
        await this.#import(source).catch((error: unknown) => {
          this.options.storage.report(
            `The import of ${source.kind} stopped, and goes on at the next start: ${messageOf(error)}`,
          );
        });
      }
    });
  }

  /** Also begins the import. A script gets no notice of changes, so the routes that scripts use wait for it. */
  before(route: Route): Route {
    return {
      ...route,
      handle: async (request) => {
        const caughtUp = this.catchUp();
        if (route.inheritedBy) await caughtUp;
        return route.handle(request);
      },
    };
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#turns.idle();
  }

  #summaryOf(kind: ImportSummary['kind']): ImportSummary[] {
    const { from, keys = [], values = [], problems = [] } = this.#readableLedger(kind) ?? {};
    return from && keys.length + problems.length > 0 ? [{ kind, from, count: keys.length, values, problems }] : [];
  }

  #readableLedger(kind: ImportSummary['kind']): Ledger | undefined {
    try {
      return this.#ledgers.read(ledgerId(kind));
    } catch {
      // The store has reported it, and it must not hide the others.
      return undefined;
    }
  }

  async #locate({ files }: Source, last: Ledger | undefined): Promise<{ from: string; stamp: string } | undefined> {
    for (const from of Array.isArray(files) ? files : await files()) {
      const stats = await stat(join(this.options.home, from)).catch((error: unknown) => {
        if (!['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      });
      if (stats) return { from, stamp: `${from}:${stats.size}:${stats.mtimeMs}` };
      // Removing a file must not bring back the older one that it superseded.
      if (from === last?.from) break;
    }
    return undefined;
  }

  async #import(source: Source): Promise<void> {
    const id = ledgerId(source.kind);
    const last = this.#ledgers.read(id);
    const found = await this.#locate(source, last);
    if (!found || last?.isLost || found.stamp === last?.stamp) return;

    const { from, stamp } = found;
    const problems: string[] = [];
    const note = async (done: Item[], more: Partial<Ledger> = {}): Promise<void> => {
      await this.#ledgers.update(id, ({ keys, values, kept } = { from, keys: [], values: [], problems }) => ({
        from,
        keys: [...new Set([...keys, ...done.map(({ key }) => key)])],
        values: [...new Set([...values, ...done.flatMap(({ value }) => value ?? [])])],
        problems,
        kept,
        ...more,
      }));
      this.options.changes.announce('imports');
    };

    let reading;
    try {
      reading = await source.read(await this.#textOf(from), (problem) => void problems.push(problem));
    } catch (error) {
      problems.push(`The file was not imported: ${messageOf(error)}`);
      // Without a stamp it is tried again, since the cause may be a permission.
      if (problems.join() !== last?.problems.join()) await note([]);
      return;
    }
    for (let start = 0; start < reading.items.length; start += BATCH) {
      if (this.#isClosing) return;
      // Read for each batch, because another host may be importing too.
      const known = new Set(this.#ledgers.read(id)?.keys);
      const done: Item[] = [];
      try {
        for (const item of reading.items.slice(start, start + BATCH)) {
          if (known.has(item.key)) continue;
          await item.adopt();
          done.push(item);
          known.add(item.key);
        }
      } finally {
        if (done.length > 0) await note(done);
      }
    }
    await note([], { stamp, kept: reading.kept });
  }

  async #textOf(file: string): Promise<string> {
    const path = join(this.options.home, file);
    const stats = await stat(path);
    if (!stats.isFile()) throw new Error('it is not a file.');
    if (stats.size > MAX_FILE_BYTES) throw new Error(`it is over ${MAX_FILE_BYTES} bytes.`);
    return decodePlan(await readFile(path), 'it');
  }
}

function ledgerId(kind: string): string {
  return kind.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
