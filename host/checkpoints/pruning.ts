import { stat } from 'node:fs/promises';
import * as v from 'valibot';
import { messageOf } from '../contract/errors.js';
import { problemOf } from '../contract/wording/problems.js';
import { ignoring } from '../storage/disk.js';
import { RecordStore, type Listing, type Storage } from '../storage/record-store.js';
import type { Activity } from './activity.js';
import type { Ledger } from './ledger.js';
import { DAY_MS, type Limits } from './limits.js';
import { objectsOf, prunable, type SessionCheckpoints } from './records.js';
import type { ProjectStore, Reachable, Stores } from './store/types.js';
import type { Restores } from './types.js';

const STATE_ID = 'pruning';
const PROBLEM = 'checkpoint pruning';
/** Past the disk budget, the oldest turns go in this many parts, until enough room is made. */
const PARTS = 4;

interface PruningState {
  prunedAt: number;
  isPaused: boolean;
}

export interface PrunerOptions {
  storage: Storage;
  stores: Stores;
  ledger: Ledger;
  activity: Activity;
  limits: Limits;
  restores: () => Restores;
  isBusy: (root: string) => Promise<boolean>;
  /** The disk use or the pause has changed. */
  announce: () => void;
}

/** Keeps the stores within their limits. It runs after a turn, never at start. */
export class Pruner {
  readonly #options: PrunerOptions;
  readonly #state: RecordStore<PruningState>;
  #running: Promise<void> | undefined;
  #listed: { stamp: bigint | undefined; listing: Listing<SessionCheckpoints> } | undefined;
  #isStopped = false;

  constructor(options: PrunerOptions) {
    const schema = v.object({ prunedAt: v.number(), isPaused: v.boolean() });
    this.#options = options;
    this.#state = new RecordStore(options.storage, { name: 'checkpoint-state', version: 1, schema });
  }

  /** What cannot be pruned fills the budget, so no turn gets a checkpoint. */
  get isPaused(): boolean {
    return this.#read().isPaused;
  }

  /** Never rejects. */
  pruneIfDue(): Promise<void> {
    const { storage } = this.#options;
    if (this.#isStopped) return Promise.resolve();
    this.#running ??= this.#pruneIfDue()
      .catch((error: unknown) => {
        if (!this.#isStopped)
          storage.report(
            problemOf({ en: 'Old checkpoints were not removed', zh: '未能清理旧的检查点' }, error),
            PROBLEM,
          );
      })
      .finally(() => (this.#running = undefined));
    return this.#running;
  }

  /** Ends the pause if there is room again. */
  async resumeIfRoom(): Promise<void> {
    if (this.isPaused && !(await this.#isOverBudget())) await this.#save({ isPaused: false });
  }

  /** Resolves when the pass under way has ended. */
  async idle(): Promise<void> {
    await this.#running;
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    await this.#state.idle();
  }

  async #pruneIfDue(): Promise<void> {
    const { limits, ledger, activity, storage, announce } = this.#options;
    const { prunedAt, isPaused } = this.#read();
    const isDue = Math.abs(Date.now() - prunedAt) >= limits.pruneEveryMs;
    if (!isDue && (isPaused || !(await this.#isOverBudget()))) return;

    await this.#save({ prunedAt: Date.now() });
    try {
      await activity.removeOld();
      await ledger.giveUp((record) => prunable(record).filter(({ at }) => at < Date.now() - limits.ageMs), 'pruned');
      await this.#sweep(await this.#isOverBudget());
      await this.#makeRoom();
      storage.withdraw?.(PROBLEM);
    } finally {
      if (!this.#isStopped) await this.#save({ isPaused: await this.#isOverBudget() });
      announce();
    }
  }

  /** A sweep leaves what is under a day old, so giving up such turns would free nothing. */
  async #makeRoom(): Promise<void> {
    const { ledger } = this.#options;
    if (!(await this.#isOverBudget())) return;
    const times = (await ledger.records.all())
      .flatMap((record) => prunable(record).map(({ at }) => at))
      .filter((at) => at < Date.now() - DAY_MS)
      .sort((a, b) => a - b);
    for (let part = 1; part <= PARTS; part++) {
      const newest = times[Math.ceil((times.length * part) / PARTS) - 1] ?? -Infinity;
      const hasGivenUp = await ledger.giveUp((record) => prunable(record).filter(({ at }) => at <= newest), 'pruned');
      if (hasGivenUp) await this.#sweep(true);
      if (!(await this.#isOverBudget())) return;
    }
  }

  /**
   * Unless `isUrgent`, it passes over a folder that is being worked in, where a turn would have to wait for it.
   * One store that fails does not keep the others from being swept.
   */
  async #sweep(isUrgent: boolean): Promise<void> {
    const { stores, isBusy } = this.#options;
    const failures: unknown[] = [];
    this.#listed = undefined;
    for (const store of await stores.all()) {
      if (this.#isStopped) throw new Error('the host is closing.');
      if (!isUrgent && (await isBusy(store.root))) continue;
      await store.sweep(() => this.#reachable(store)).catch((error: unknown) => failures.push(error));
    }
    this.#listed = undefined;
    if (failures.length > 0) throw new AggregateError(failures, messageOf(failures[0]));
  }

  async #reachable(store: ProjectStore): Promise<Reachable> {
    const { ledger, limits, restores } = this.#options;
    const { entries, isComplete } = await this.#listRecords();
    if (!isComplete) throw new Error(`a record in ${ledger.records.folder} cannot be read.`);
    // Whatever a damaged record named would have been pruned after this long.
    const damaged = entries.find(({ data }) => (data.damagedAt ?? -Infinity) > Date.now() - limits.ageMs);
    if (damaged) throw new Error(`${damaged.file} was damaged, and may have named some of them.`);

    const stretches = entries.flatMap(({ data }) => data.turns.flatMap((turn) => turn.stretches));
    const ofTurns = objectsOf(stretches.filter(({ root }) => root === store.root));
    const ofRestores = await restores().reachable(store);
    return {
      snapshots: [...new Set([...ofTurns.snapshots, ...ofRestores.snapshots])],
      files: [...new Set([...ofTurns.files, ...ofRestores.files])],
    };
  }

  /** Reads the records again only if one was saved since, or a pass would read them all for each project. */
  async #listRecords(): Promise<Listing<SessionCheckpoints>> {
    const { records } = this.#options.ledger;
    const stats = await stat(records.folder, { bigint: true }).catch(ignoring('ENOENT'));
    if (!this.#listed || this.#listed.stamp !== stats?.mtimeNs) {
      this.#listed = { stamp: stats?.mtimeNs, listing: await records.entries() };
    }
    return this.#listed.listing;
  }

  async #isOverBudget(): Promise<boolean> {
    const { stores, limits } = this.#options;
    const sizes = await Promise.all((await stores.all()).map((store) => store.diskBytes()));
    return sizes.reduce((sum, size) => sum + size, 0) > limits.bytes;
  }

  #read(): PruningState {
    const unknown = { prunedAt: 0, isPaused: false };
    try {
      return this.#state.read(STATE_ID) ?? unknown;
    } catch {
      // The store has reported why.
      return unknown;
    }
  }

  async #save(changed: Partial<PruningState>): Promise<void> {
    await this.#state.update(STATE_ID, (known) => ({ prunedAt: 0, isPaused: false, ...known, ...changed }));
  }
}
