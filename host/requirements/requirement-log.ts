import { KitError, messageOf } from '../contract/errors.js';
import type { TaskContract } from '../contract/requirements/index.js';
import type { BranchNotice } from '../sessions/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import { REQUIREMENTS, type Revision, type SessionRecord } from './stored.js';

function storageFailure(cause: unknown): unknown {
  const isStorage = cause instanceof KitError && cause.code.startsWith('STORAGE_');
  return isStorage ? new KitError('MOOD_STORAGE', messageOf(cause), { cause }) : cause;
}

/** Every revision of each session's requirements. */
export class RequirementLog {
  readonly #store: RecordStore<SessionRecord>;

  constructor(storage: Storage) {
    this.#store = new RecordStore(storage, REQUIREMENTS);
  }

  /** Oldest first. */
  revisions(sessionId: string): Revision[] {
    try {
      return this.#store.read(sessionId)?.revisions ?? [];
    } catch (error) {
      throw storageFailure(error);
    }
  }

  /**
   * `write` runs when its turn has come. The revision that it gives is added, or replaces the latest if it has the same
   * number. It throws to call the write off.
   */
  async save<Written extends { revision: Revision }>(
    sessionId: string,
    write: (latest: Revision | undefined) => Written,
  ): Promise<Written> {
    let outcome!: PromiseSettledResult<Written>;
    await this.#store
      .change(sessionId, (current) => {
        const revisions = current?.revisions ?? [];
        const latest = revisions.at(-1);
        try {
          outcome = { status: 'fulfilled', value: write(latest) };
        } catch (reason) {
          // Thrown from here, it would be reported in Settings as a save that failed.
          outcome = { status: 'rejected', reason };
          return current;
        }
        const { revision } = outcome.value;
        if (revision === latest) return current;
        const isNew = revision.contract.revision !== latest?.contract.revision;
        return { ...current, revisions: isNew ? [...revisions, revision] : revisions.with(-1, revision) };
      })
      .catch((error: unknown) => {
        throw storageFailure(error);
      });
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  }

  async inherit({ parentId, childId: sessionId, seq, time }: BranchNotice): Promise<void> {
    const revisions = this.revisions(parentId)
      .filter((revision) => (revision.seq === undefined ? revision.contract.updatedAt <= time : revision.seq <= seq))
      .map(({ states, ...revision }) => ({
        ...revision,
        contract: { ...revision.contract, sessionId },
        ...(states && { states: states.filter((state) => state.seq <= seq) }),
      }));
    if (revisions.length > 0) await this.#store.update(sessionId, (current) => current ?? { revisions });
  }

  /** A record that the agent has written here meanwhile is the later, and stays current. */
  async adopt(sessionId: string, contract: TaskContract): Promise<void> {
    await this.#store.update(sessionId, (current) =>
      current?.revisions.length ? current : { ...current, revisions: [{ contract }] },
    );
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }
}
