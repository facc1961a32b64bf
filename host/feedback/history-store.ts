import * as v from 'valibot';
import type { Round } from '../contract/feedback/rounds.js';
import { round } from '../contract/feedback/schemas.js';
import { RecordStore, type Collection, type Storage } from '../storage/record-store.js';

/** Whose rounds a record holds. */
export interface Owner {
  sessionId: string;
  /** Tells it from the session's other subjects in the same collection. */
  subject: string;
}

/** How one kind of subject arranges its rounds. */
export interface HistoryFormat<History> {
  collection: Omit<Collection<Owner & History>, 'session'>;
  /** The history of a subject that has had only these rounds. */
  startingWith(rounds: Round[]): History;
  allRoundsOf(history: History): Round[];
  /** What a branch that is cut at this time takes along. */
  roundsAt(history: History, time: number): Round[];
}

/** A session that began as a branch, and the time up to which its parent's rounds are its own. */
export const origin = v.object({
  parentId: v.string(),
  time: v.number(),
  /** Those rounds, once the parent's own records have been deleted. */
  inherited: v.optional(v.array(v.object({ collection: v.string(), subject: v.string(), rounds: v.array(round) }))),
});
export type Origin = v.InferOutput<typeof origin>;
export type Inheritance = NonNullable<Origin['inherited']>;

export interface Survey {
  histories: (Owner & { rounds: Round[] })[];
  /** False if some record could not be read. */
  isComplete: boolean;
}

function idOf({ sessionId, subject }: Owner): string {
  return JSON.stringify([sessionId, subject || null]);
}

/** The rounds of each subject of one kind. A branch takes its parent's when it first needs them, so no folder is searched. */
export class HistoryStore<History> {
  readonly #format: HistoryFormat<History>;
  readonly #records: RecordStore<Owner & History>;
  readonly #originOf: (sessionId: string) => Origin | undefined;

  constructor(storage: Storage, format: HistoryFormat<History>, originOf: (sessionId: string) => Origin | undefined) {
    this.#format = format;
    this.#originOf = originOf;
    this.#records = new RecordStore(storage, { ...format.collection, session: ({ sessionId }) => sessionId });
  }

  read(owner: Owner): History {
    return this.#records.read(idOf(owner)) ?? this.#inheritedBy(owner);
  }

  /** Returning the current history writes nothing. */
  update(owner: Owner, change: (current: History) => History): Promise<History> {
    return this.#records.update(idOf(owner), (stored) => {
      const changed = change(stored ?? this.#inheritedBy(owner));
      return stored && changed === stored ? stored : { ...owner, ...changed };
    });
  }

  /** Reads the whole folder. */
  async survey(): Promise<Survey> {
    const { entries, isComplete } = await this.#records.entries();
    const histories = entries.map(({ data }) => ({
      sessionId: data.sessionId,
      subject: data.subject,
      rounds: this.#format.allRoundsOf(data),
    }));
    return { histories, isComplete };
  }

  /** A copy of all that a branch has from its parent. */
  inheritanceOf(from: Origin, survey: Survey): Inheritance {
    const collection = this.#format.collection.name;
    return [...new Set(this.#subjectsKnownTo(from.parentId, survey))]
      .map((subject) => ({ collection, subject, rounds: this.#roundsFrom(from, subject) }))
      .filter(({ rounds }) => rounds.length > 0);
  }

  idle(): Promise<void> {
    return this.#records.idle();
  }

  #inheritedBy({ sessionId, subject }: Owner): History {
    const from = this.#originOf(sessionId);
    return this.#format.startingWith(from ? this.#roundsFrom(from, subject) : []);
  }

  #roundsFrom({ parentId, time, inherited }: Origin, subject: string): Round[] {
    if (inherited) return this.#ownPartOf(inherited).find((copy) => copy.subject === subject)?.rounds ?? [];
    return this.#format.roundsAt(this.read({ sessionId: parentId, subject }), time);
  }

  #ownPartOf(inherited: Inheritance): Inheritance {
    return inherited.filter(({ collection }) => collection === this.#format.collection.name);
  }

  /** A session's own subjects, and those that it inherits. */
  #subjectsKnownTo(sessionId: string, survey: Survey): string[] {
    const own = survey.histories.filter((history) => history.sessionId === sessionId).map(({ subject }) => subject);
    const from = this.#originOf(sessionId);
    if (!from) return own;
    if (from.inherited) return [...own, ...this.#ownPartOf(from.inherited).map(({ subject }) => subject)];
    return [...own, ...this.#subjectsKnownTo(from.parentId, survey)];
  }
}
