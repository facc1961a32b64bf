import * as v from 'valibot';
import { problemOf } from '../contract/wording/problems.js';
import { RecordStore, type Storage } from '../storage/record-store.js';

const switchRecord = v.object({
  sessionId: v.string(),
  enabled: v.boolean(),
  /** Questions up to this place in the log no longer hold the agent back. */
  releasedThrough: v.optional(v.number()),
});
export type Switch = v.InferOutput<typeof switchRecord>;

/** What stands for a record that cannot be trusted: it lets nothing through. */
function holding(sessionId: string): Switch {
  return { sessionId, enabled: true };
}

function salvage(damaged: unknown, id: string | undefined): Switch {
  return holding(id ?? (v.is(v.object({ sessionId: v.string() }), damaged) ? damaged.sessionId : ''));
}

/** Each session's switch, and how far the person has let its agent go. */
export class SessionSwitches {
  readonly #storage: Storage;
  readonly #store: RecordStore<Switch>;
  /** Releases that are not on disk. A restart forgets them, and the wait returns. */
  readonly #unsavedReleases = new Map<string, number>();

  constructor(storage: Storage) {
    this.#storage = storage;
    this.#store = new RecordStore(storage, {
      name: 'clarify',
      version: 1,
      schema: switchRecord,
      salvage,
      session: 'id',
    });
  }

  get folder(): string {
    return this.#store.folder;
  }

  /** Never throws: a record that is newer or unreadable counts as switched on. */
  read(sessionId: string): Switch | undefined {
    const stored = this.#stored(sessionId);
    const released = this.#unsavedReleases.get(sessionId);
    if (released === undefined) return stored;
    return { ...(stored ?? holding(sessionId)), releasedThrough: Math.max(released, stored?.releasedThrough ?? -1) };
  }

  async update(sessionId: string, change: (current: Switch | undefined) => Switch): Promise<void> {
    await this.#store.update(sessionId, change);
  }

  /** Holds from the moment of the call, and also where it cannot be saved, unless `tellAgent` fails. */
  async release(sessionId: string, releasedThrough: number, tellAgent: () => Promise<void>): Promise<void> {
    const earlier = this.#unsavedReleases.get(sessionId);
    this.#unsavedReleases.set(sessionId, releasedThrough);
    try {
      await tellAgent();
    } catch (error) {
      if (earlier === undefined) this.#unsavedReleases.delete(sessionId);
      else this.#unsavedReleases.set(sessionId, earlier);
      throw error;
    }
    try {
      await this.update(sessionId, (current = holding(sessionId)) => ({
        ...current,
        releasedThrough: Math.max(releasedThrough, current.releasedThrough ?? -1),
      }));
      this.#unsavedReleases.delete(sessionId);
    } catch (error) {
      this.#storage.report(
        problemOf(
          {
            en: '"Use defaults" was not saved, so the wait may return after a restart',
            zh: '“使用默认值”未能保存，重启后可能再次进入等待',
          },
          error,
        ),
      );
    }
  }

  async enabledSessions(): Promise<string[]> {
    const switches = await this.#store.all();
    return switches.filter(({ sessionId, enabled }) => enabled && sessionId !== '').map(({ sessionId }) => sessionId);
  }

  idle(): Promise<void> {
    return this.#store.idle();
  }

  #stored(sessionId: string): Switch | undefined {
    try {
      return this.#store.read(sessionId);
    } catch {
      // The store has reported why.
      return holding(sessionId);
    }
  }
}
