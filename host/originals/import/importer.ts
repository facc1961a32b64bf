import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../contract/errors.js';
import { IMPORT_KINDS, type ImportKind, type ImportSummary } from '../../contract/originals/index.js';
import { routes } from '../../contract/originals/routes.js';
import type { FeatureId } from '../../contract/status.js';
import { problemOf } from '../../contract/wording/problems.js';
import type { ChangeFeed } from '../../http/change-feed.js';
import { serve, type Route } from '../../http/route.js';
import { ignoring } from '../../storage/disk.js';
import { RecordStore, type Storage } from '../../storage/record-store.js';
import { Turns } from '../../storage/turns.js';
import { ledgerCollection, ledgerId, type Ledger } from './ledger.js';
import type { ImportItem, ImportSource } from './source.js';
import { textOf } from './text-file.js';

export interface ImportOptions {
  storage: Storage;
  changes: ChangeFeed;
  home: string;
  /** The features that take no data for now. */
  inactive: () => FeatureId[];
}

/** How many items go between two writes of the ledger. */
const BATCH = 25;

/** Copies the data of the plugins that the kit replaces. Their files are only ever read. */
export class Importer {
  readonly routes: Route[] = serve(routes, {
    imports: () => ({ imports: IMPORT_KINDS.flatMap((kind) => this.#summaryOf(kind)) }),
  });

  readonly #ledgers: RecordStore<Ledger>;
  readonly #waiting: Set<ImportSource>;
  readonly #turns = new Turns();
  #isClosing = false;

  constructor(
    private readonly options: ImportOptions,
    sources: ImportSource[],
  ) {
    this.#ledgers = new RecordStore(options.storage, ledgerCollection);
    this.#waiting = new Set(sources);
  }

  /** Looks, once a launch, at each source whose features are active. Never rejects. */
  catchUp({ hasStarted }: { hasStarted: boolean }): Promise<void> {
    if (this.#waiting.size === 0) return this.#turns.idle();
    return this.#turns
      .take('all', () => this.#importWaiting(hasStarted))
      .catch((error: unknown) =>
        this.options.storage.report(problemOf({ en: 'The import was put off', zh: '导入已推迟' }, error)),
      );
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    await this.#turns.idle();
  }

  async #importWaiting(hasStarted: boolean): Promise<void> {
    let inactive = this.options.inactive();
    for (const source of this.#waiting) {
      if (this.#isClosing) return;
      if (source.readsSessions && !hasStarted) continue;
      if (source.features.some((feature) => inactive.includes(feature))) continue;
      this.#waiting.delete(source);
      const hadNews = await this.#import(source).catch((error: unknown) => {
        this.options.storage.report(
          problemOf(
            {
              en: `The import of ${source.kind} stopped, and goes on at the next start`,
              zh: `${source.kind} 的导入已中止，将在下次启动时继续`,
            },
            error,
          ),
        );
        return true;
      });
      // An imported setting may switch a feature off.
      if (hadNews) inactive = this.options.inactive();
    }
  }

  #summaryOf(kind: ImportKind): ImportSummary[] {
    const { from, keys = [], values = [], problems = [] } = this.#readableLedger(kind) ?? {};
    return from && keys.length + problems.length > 0 ? [{ kind, from, count: keys.length, values, problems }] : [];
  }

  #readableLedger(kind: ImportKind): Ledger | undefined {
    try {
      return this.#ledgers.read(ledgerId(kind));
    } catch {
      // The store has reported it, and it must not hide the others.
      return undefined;
    }
  }

  async #locate(source: ImportSource, last: Ledger | undefined): Promise<{ from: string; stamp: string } | undefined> {
    const { files, holds } = source;
    for (const from of Array.isArray(files) ? files : await files()) {
      const stats = await stat(join(this.options.home, from)).catch(ignoring('ENOENT', 'ENOTDIR'));
      if (!stats) {
        // Removing a file must not bring back the older one that it superseded.
        if (from === last?.from) break;
        continue;
      }
      const stamp = `${from}:${stats.size}:${stats.mtimeMs}`;
      // The stamp comes first, so that a file which was imported is not parsed at each start.
      if (stamp === last?.stamp || !holds || (await holds(from))) return { from, stamp };
    }
    return undefined;
  }

  /** Resolves to whether there was anything new to read. */
  async #import(source: ImportSource): Promise<boolean> {
    const id = ledgerId(source.kind);
    const last = this.#ledgers.read(id);
    const found = await this.#locate(source, last);
    if (!found || last?.isLost || found.stamp === last?.stamp) return false;

    const { from, stamp } = found;
    const problems: string[] = [];
    const note = async (done: ImportItem[], more: Partial<Ledger> = {}): Promise<void> => {
      await this.#ledgers.update(id, ({ keys, values } = { from, keys: [], values: [], problems }) => ({
        from,
        keys: [...new Set([...keys, ...done.map(({ key }) => key)])],
        values: [...new Set([...values, ...done.flatMap(({ value }) => value ?? [])])],
        problems,
        ...more,
      }));
      this.options.changes.announce('imports');
    };

    let items;
    try {
      items = await source.read(await textOf(this.options.home, from), (problem) => void problems.push(problem));
    } catch (error) {
      problems.push(`The file was not imported: ${messageOf(error)}`);
      // Without a stamp it is tried again, since the cause may be a permission.
      if (problems.join() !== last?.problems.join()) await note([]);
      return true;
    }
    for (let start = 0; start < items.length; start += BATCH) {
      if (this.#isClosing) return true;
      // Read for each batch, because another host may be importing too.
      const known = new Set(this.#ledgers.read(id)?.keys);
      const done: ImportItem[] = [];
      try {
        for (const item of items.slice(start, start + BATCH)) {
          if (known.has(item.key)) continue;
          await item.adopt();
          done.push(item);
          known.add(item.key);
        }
      } finally {
        if (done.length > 0) await note(done);
      }
    }
    await note([], { stamp });
    return true;
  }
}
