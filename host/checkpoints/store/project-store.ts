import type { FileState, PathChange, PathState } from '../../contract/checkpoints/states.js';
import type { Hold } from '../../storage/lock.js';
import { bytesIn } from './store-folder.js';
import type { StoreSession } from './store-session.js';
import type { Batch, Refusal } from './store-thread.js';
import { FolderRefused, type ProjectStore, type Reachable, type Snapshot } from './types.js';

/** Sending more paths or hashes at once would hold the main thread. */
const SLICE_LENGTH = 20_000;

function* slicesOf(list: string[]): Generator<string[]> {
  for (let start = 0; start < list.length; start += SLICE_LENGTH) yield list.slice(start, start + SLICE_LENGTH);
}

function unlessRefused<Result extends object>(result: Result | Refusal): Result {
  if ('refusal' in result) throw new FolderRefused(result.refusal, result.message, result.params);
  return result;
}

/** The main thread's side of a store. With a hold, it is the store that `exclusively` hands to its work. */
export class ThreadedStore implements ProjectStore {
  readonly root: string;
  readonly folder: string;
  readonly #session: StoreSession;
  readonly #hold: Hold | undefined;

  constructor(session: StoreSession, hold?: Hold) {
    this.root = session.root;
    this.folder = session.folder;
    this.#session = session;
    this.#hold = hold;
  }

  async snapshot(): Promise<Snapshot> {
    const answer = await this.#locked(({ folder }) => this.#call('snapshot', folder));
    const { snapshot, isUntidy } = unlessRefused(answer);
    this.#session.afterSnapshot(isUntidy);
    return snapshot;
  }

  async compare(before: string, after: string): Promise<PathChange[]> {
    const changes: PathChange[] = [];
    await this.#collect(await this.#call('compare', before, after), changes);
    return changes;
  }

  async statesIn(snapshot: string, paths: string[]): Promise<PathState[]> {
    const states: PathState[] = [];
    for (const slice of slicesOf(paths)) await this.#collect(await this.#call('statesIn', snapshot, slice), states);
    return states;
  }

  save(paths: string[]): Promise<PathState[]> {
    return this.#locked(async ({ folder }) => {
      const states: PathState[] = [];
      for (const slice of slicesOf(paths)) {
        const answer = await this.#call('save', folder, slice);
        await this.#collect(unlessRefused(answer), states);
      }
      return states;
    });
  }

  keep(bytes: Uint8Array): Promise<Pick<FileState, 'hash' | 'size'>> {
    return this.#locked(({ folder }) => this.#call('keep', folder, bytes));
  }

  read(hash: string): Promise<Uint8Array> {
    return this.#call('read', hash);
  }

  async verify(hashes: string[]): Promise<void> {
    for (const slice of slicesOf(hashes)) await this.#call('verify', slice);
  }

  exclusively<Result>(work: (held: ProjectStore, assertHeld: () => Promise<void>) => Promise<Result>): Promise<Result> {
    const session = this.#session;
    return this.#locked((hold) => work(new ThreadedStore(session, hold), () => session.answerTo(hold.assertHeld())));
  }

  async sweep(mark: () => Promise<Reachable>): Promise<void> {
    await this.#locked(async ({ folder }) => this.#call('sweep', folder, await mark()));
    await this.#session.afterUpkeep();
  }

  diskBytes(): Promise<number> {
    return this.#session.answerTo(bytesIn(this.folder));
  }

  async clear(): Promise<void> {
    await this.#locked(({ folder }) => this.#call('clear', folder));
    await this.#session.afterUpkeep();
  }

  readonly #call: StoreSession['thread']['call'] = (method, ...args) =>
    this.#session.answerTo(this.#session.thread.call(method, ...args));

  #locked<Result>(work: (hold: Hold) => Promise<Result>): Promise<Result> {
    return this.#hold ? work(this.#hold) : this.#session.locked(work);
  }

  /** Adds this batch to `items`, and all that follow it. */
  async #collect<Item>(batch: Batch<Item>, items: Item[]): Promise<void> {
    for (const item of batch.items) items.push(item);
    if (batch.rest) await this.#collect((await this.#call('more', batch.rest)) as Batch<Item>, items);
  }
}
