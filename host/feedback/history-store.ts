import * as v from 'valibot';
import type { Round } from '../contract/feedback/rounds.js';
import { round } from '../contract/feedback/schemas.js';
import { RecordStore, type Collection, type Storage } from '../storage/record-store.js';
import { idOfSeries, keptSeries, seriesAt, type KeptSeries } from './kept-series.js';
import { SubjectIndex, type Owner } from './subject-index.js';

export type { Owner };

/** How one kind of subject arranges its rounds. */
export interface HistoryFormat<History> {
  collection: Omit<Collection<Owner & History>, 'session'>;
  /** The history of a subject that has had only these rounds. */
  startingWith(rounds: Round[]): History;
  allRoundsOf(history: History): Round[];
  /** What a branch that is cut at this time takes along. */
  roundsAt(history: History, time: number): Round[];
  /** For a subject whose series end, and stay to be read. */
  seriesOf?(history: History): KeptSeries[];
}

const inheritedCopy = v.object({
  collection: v.string(),
  subject: v.string(),
  rounds: v.array(round),
  /** Those that had ended too. */
  series: v.optional(v.array(keptSeries)),
});

/** A session that began as a branch, and the time up to which its parent's rounds are its own. */
export const origin = v.object({
  parentId: v.string(),
  time: v.number(),
  /** Those rounds, once the parent's own records have been deleted. */
  inherited: v.optional(v.array(inheritedCopy)),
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
  readonly #subjects: SubjectIndex<Owner & History>;
  readonly #originOf: (sessionId: string) => Origin | undefined;

  constructor(storage: Storage, format: HistoryFormat<History>, originOf: (sessionId: string) => Origin | undefined) {
    this.#format = format;
    this.#originOf = originOf;
    this.#records = new RecordStore(storage, { ...format.collection, session: ({ sessionId }) => sessionId });
    this.#subjects = new SubjectIndex(this.#records);
  }

  read(owner: Owner): History {
    return this.#records.read(idOf(owner)) ?? this.#inheritedBy(owner);
  }

  /** Returning the current history writes nothing. */
  update(owner: Owner, change: (current: History) => History): Promise<History> {
    this.#subjects.add(owner);
    return this.#records.update(idOf(owner), (stored) => {
      const changed = change(stored ?? this.#inheritedBy(owner));
      return stored && changed === stored ? stored : { ...owner, ...changed };
    });
  }

  /** A subject's series, with those from before its session branched off. */
  seriesOf({ sessionId, subject }: Owner): KeptSeries[] {
    const stored = this.#records.read(idOf({ sessionId, subject }));
    const own = (stored && this.#format.seriesOf?.(stored)) ?? [];
    const ownIds = new Set(own.map(idOfSeries));
    const from = this.#originOf(sessionId);
    const inherited = from ? this.#seriesFrom(from, subject) : [];
    return [...inherited.filter((series) => !ownIds.has(idOfSeries(series))), ...own];
  }

  /** A session's subjects, inherited ones too. Without `searchFolder`, only those that this host has met. */
  async subjectsOf(sessionId: string, { searchFolder }: { searchFolder: boolean }): Promise<string[]> {
    if (searchFolder) await this.#subjects.refresh();
    return [...new Set(this.#subjectsKnownTo(sessionId, (id) => this.#subjects.of(id)))];
  }

  /** Changes whenever any history does. */
  stamp(): string {
    return this.#records.stamp();
  }

  /** Reads the whole folder. */
  all(): Promise<(Owner & History)[]> {
    return this.#records.all();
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
    const ownSubjectsOf = (id: string): string[] =>
      survey.histories.filter(({ sessionId }) => sessionId === id).map(({ subject }) => subject);
    return [...new Set(this.#subjectsKnownTo(from.parentId, ownSubjectsOf))].flatMap((subject) => {
      const rounds = this.#roundsFrom(from, subject);
      const series = this.#format.seriesOf && this.#seriesFrom(from, subject);
      return rounds.length > 0 || series?.length ? { collection, subject, rounds, series } : [];
    });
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

  #seriesFrom({ parentId, time, inherited }: Origin, subject: string): KeptSeries[] {
    if (!inherited) return seriesAt(this.seriesOf({ sessionId: parentId, subject }), time);
    const copy = this.#ownPartOf(inherited).find((other) => other.subject === subject);
    return copy ? (copy.series ?? [{ rounds: copy.rounds }]) : [];
  }

  #ownPartOf(inherited: Inheritance): Inheritance {
    return inherited.filter(({ collection }) => collection === this.#format.collection.name);
  }

  /** A session's own subjects, and those that it inherits. */
  #subjectsKnownTo(sessionId: string, ownSubjectsOf: (sessionId: string) => string[]): string[] {
    const own = ownSubjectsOf(sessionId);
    const from = this.#originOf(sessionId);
    if (!from) return own;
    if (from.inherited) return [...own, ...this.#ownPartOf(from.inherited).map(({ subject }) => subject)];
    return [...own, ...this.#subjectsKnownTo(from.parentId, ownSubjectsOf)];
  }
}
