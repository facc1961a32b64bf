import { setImmediate } from 'node:timers/promises';
import { outcomeOf, titleOf, type PlanRecord, type RoundMark } from '../contract/plans/records.js';
import type { History } from '../contract/plans/series.js';
import type { HistoryStore } from '../feedback/history-store.js';
import { idOfSeries, type KeptSeries } from '../feedback/kept-series.js';
import type { Revisions } from '../feedback/revisions.js';
import { unpack } from './packed-rounds.js';

/** The version of a plan that was accepted. */
export interface AcceptedPlan {
  sessionId: string;
  /** Its {@link PlanRecord.id}. */
  planId: string;
  path: string | undefined;
  acceptedAt: number;
  revision: string;
  /** The session's project, if it was known then. */
  project: string | undefined;
}

/** For a feature that searches plans. A branch's inherited plans are listed once, as its parent's. */
export interface AcceptedPlans {
  /** Reads the whole folder, in slices. */
  list(): Promise<AcceptedPlan[]>;
  /** Changes whenever the list may have. It reads no record. */
  stamp(): string;
}

type Untitled = Omit<PlanRecord, 'title'>;

/** The subject of plans that have no file. */
const NO_FILE = '';

export function seriesOf({ accepted, setAside = [], rounds }: History): KeptSeries[] {
  return [
    ...accepted.map((ended) => ({ rounds: ended.rounds, acceptedAt: ended.at })),
    ...setAside.map((ended) => ({ rounds: ended.rounds, setAsideAt: ended.at })),
    { rounds },
  ].filter((series) => series.rounds.length > 0);
}

function marksOf(plan: Untitled): RoundMark[] {
  return plan.rounds.map((round, index) => ({
    planId: plan.id,
    path: plan.path,
    number: index + 1,
    shownAt: round.shownAt,
    answeredAt: round.answeredAt,
    outcome: outcomeOf(round, plan),
    comments: round.packed?.comments ?? round.feedback?.comments.length ?? 0,
    hasNote: round.packed?.hasNote ?? Boolean(round.feedback?.note.trim()),
  }));
}

const lastShownAt = ({ rounds }: Untitled): number => rounds.at(-1)?.shownAt ?? 0;

/** The plans that were reviewed, to be read again. It writes nothing. */
export class PlanShelf implements AcceptedPlans {
  constructor(
    private readonly store: HistoryStore<History>,
    private readonly revisions: Revisions,
    /** False spares the search for a session's plan files. */
    private readonly mayHaveFiles: (sessionId: string) => Promise<boolean>,
  ) {}

  async marksIn(sessionId: string): Promise<RoundMark[]> {
    const plans = await this.#plansIn(sessionId);
    return plans.flatMap(marksOf).sort((a, b) => a.shownAt - b.shownAt);
  }

  /** The one last shown comes first. */
  async recordsIn(sessionId: string): Promise<PlanRecord[]> {
    const records: PlanRecord[] = [];
    for (const plan of await this.#plansIn(sessionId)) {
      records.push({ ...plan, rounds: await unpack(plan.rounds, this.revisions), title: this.#titleOf(plan) });
      // Each text may be megabytes long.
      await setImmediate();
    }
    return records.sort((a, b) => lastShownAt(b) - lastShownAt(a));
  }

  async list(): Promise<AcceptedPlan[]> {
    return (await this.store.all()).flatMap(({ sessionId, subject, accepted }) =>
      accepted.flatMap(({ at, rounds, project }) => {
        const revision = rounds.at(-1)?.revision;
        const planId = idOfSeries({ rounds });
        return revision ? { sessionId, planId, path: subject || undefined, acceptedAt: at, revision, project } : [];
      }),
    );
  }

  stamp(): string {
    return this.store.stamp();
  }

  async #plansIn(sessionId: string): Promise<Untitled[]> {
    const subjects = await this.store.subjectsOf(sessionId, { searchFolder: await this.mayHaveFiles(sessionId) });
    return [...new Set([NO_FILE, ...subjects])].flatMap((subject) =>
      this.store
        .seriesOf({ sessionId, subject })
        .map((series) => ({ ...series, id: idOfSeries(series), path: subject || undefined })),
    );
  }

  /** A text that is lost must not hide the plan's comments, or the other plans. */
  #titleOf({ rounds }: Untitled): string {
    try {
      return titleOf(this.revisions.textOf(rounds.at(-1)?.revision ?? ''));
    } catch {
      return '';
    }
  }
}
