import type { Round } from '../contract/feedback/rounds.js';
import type { BranchNotice } from '../sessions/index.js';
import { RecordStore, type Entry, type Storage } from '../storage/record-store.js';
import { HistoryStore, origin, type HistoryFormat, type Origin } from './history-store.js';
import { Revisions } from './revisions.js';

function inheritedRounds({ inherited = [] }: Origin): Round[] {
  return inherited.flatMap((copy) => [copy, ...(copy.series ?? [])]).flatMap(({ rounds }) => rounds);
}

function revisionsOf(rounds: readonly Round[]): string[] {
  return rounds.flatMap(({ revision, packed }) => (packed ? [revision, packed.revision] : revision));
}

/** What the rounds of all subjects share: their texts, their descent into branches, and their deletion. */
export class Rounds {
  readonly revisions: Revisions;
  readonly #storage: Storage;
  readonly #origins: RecordStore<Origin>;
  readonly #stores: Pick<HistoryStore<unknown>, 'survey' | 'inheritanceOf' | 'idle'>[] = [];

  constructor(storage: Storage) {
    this.#storage = storage;
    this.revisions = new Revisions(storage);
    // The folder is named for plans, the first subject.
    this.#origins = new RecordStore(storage, { name: 'plan-origins', version: 1, schema: origin, session: 'id' });
  }

  /** Open each kind's store as the host starts, so that no text is deleted that one of them uses. */
  open<History>(format: HistoryFormat<History>): HistoryStore<History> {
    const store = new HistoryStore(this.#storage, format, (sessionId) => this.#origins.read(sessionId));
    this.#stores.push(store);
    return store;
  }

  parentOf(sessionId: string): string | undefined {
    return this.#origins.read(sessionId)?.parentId;
  }

  async recordBranch({ childId, parentId, time }: BranchNotice): Promise<void> {
    await this.#origins.update(childId, (known) => known ?? { parentId, time });
  }

  /**
   * Gives living branches a copy of what they inherit from sessions whose records are about to be deleted.
   * Returns what to call afterwards, which deletes the texts that only those records used.
   */
  async beforeForgetting(sessionIds: string[]): Promise<() => Promise<void>> {
    const surveyed = await Promise.all(this.#stores.map(async (store) => ({ store, survey: await store.survey() })));
    const ownOrigins: Entry<Origin>[] = [];
    for (const entry of (await this.#origins.entries()).entries) {
      const { data: from } = entry;
      if (sessionIds.some((id) => entry.isRecordOf(id))) ownOrigins.push(entry);
      else if (!from.inherited && sessionIds.includes(from.parentId)) {
        const inherited = surveyed.flatMap(({ store, survey }) => store.inheritanceOf(from, survey));
        await entry.change((current) => current && { ...current, inherited });
      }
    }
    const ownHistories = surveyed
      .flatMap(({ survey }) => survey.histories)
      .filter(({ sessionId }) => sessionIds.includes(sessionId));
    const doomed = [
      ...ownHistories.flatMap(({ rounds }) => rounds),
      ...ownOrigins.flatMap(({ data }) => inheritedRounds(data)),
    ];
    const deleteTexts = this.revisions.prepareDelete(new Set(revisionsOf(doomed)));
    return async () => {
      // One whose file is named by a hash is not listed as its session's.
      for (const entry of ownOrigins) await entry.change(() => undefined);
      const used = await this.#usedRevisions();
      if (used) await deleteTexts(used);
    };
  }

  async idle(): Promise<void> {
    await Promise.all([this.revisions, this.#origins, ...this.#stores].map((store) => store.idle()));
  }

  /** Undefined if a record cannot be read, since it may use any of them. */
  async #usedRevisions(): Promise<string[] | undefined> {
    const origins = await this.#origins.entries();
    const surveys = await Promise.all(this.#stores.map((store) => store.survey()));
    if (![origins, ...surveys].every(({ isComplete }) => isComplete)) return undefined;
    return revisionsOf([
      ...surveys.flatMap(({ histories }) => histories).flatMap(({ rounds }) => rounds),
      ...origins.entries.flatMap(({ data }) => inheritedRounds(data)),
    ]);
  }
}
