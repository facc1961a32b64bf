import * as v from 'valibot';
import { round } from '../contract/feedback/schemas.js';
import type { PlanRef } from '../contract/plans/index.js';
import { planRef } from '../contract/plans/schemas.js';
import {
  allRoundsOf,
  EMPTY_HISTORY,
  roundsAt,
  shownSeriesOf,
  withDecision,
  withPlanShown,
  withRelation,
  type History,
  type Relation,
  type RoundDecision,
  type ShownSeries,
} from '../contract/plans/series.js';
import { normalizeText } from '../contract/text.js';
import type { HistoryFormat, HistoryStore, Owner } from '../feedback/history-store.js';
import type { Rounds } from '../feedback/rounds.js';
import { migration } from '../storage/collection.js';
import { seriesOf } from './plan-shelf.js';

const series = v.optional(v.string());
const rounds = v.array(round);
const historyFields = {
  series,
  rounds,
  accepted: v.array(v.object({ at: v.number(), rounds, project: v.optional(v.string()) })),
  setAside: v.optional(v.array(v.object({ at: v.number(), series, rounds }))),
};

function ownerOf({ sessionId, path = '' }: PlanRef): Owner {
  return { sessionId, subject: path };
}

const PLAN_SERIES: HistoryFormat<History> = {
  collection: {
    name: 'plans',
    version: 2,
    schema: v.object({ sessionId: v.string(), subject: v.string(), ...historyFields }),
    migrations: {
      1: migration(v.object({ ...planRef.entries, ...historyFields }), ({ sessionId, path, ...history }) => ({
        ...ownerOf({ sessionId, path }),
        ...history,
      })),
    },
    shownAs: 'plans',
  },
  startingWith: (inherited) => ({ ...EMPTY_HISTORY, rounds: inherited }),
  allRoundsOf,
  roundsAt,
  seriesOf,
};

/** Every version of a plan that was shown, sorted into series, and the feedback sent on it. */
export class PlanHistory {
  readonly store: HistoryStore<History>;
  readonly #revisions: Rounds['revisions'];
  readonly #hasAskedSince: (sessionId: string, time: number) => boolean;

  constructor(
    shared: Rounds,
    hasAskedSince: (sessionId: string, time: number) => boolean,
    private readonly onChange: (sessionId: string) => void,
  ) {
    this.store = shared.open(PLAN_SERIES);
    this.#revisions = shared.revisions;
    this.#hasAskedSince = hasAskedSince;
  }

  /** Returns the series, whose last round is this text. */
  async recordShown(plan: PlanRef, markdown: string, relation?: Relation): Promise<ShownSeries> {
    const text = normalizeText(markdown);
    const revision = await this.#revisions.keep(text);
    const history = await this.store.update(ownerOf(plan), (current) => {
      const shown = withPlanShown(current, {
        revision,
        text,
        now: Date.now(),
        textOf: (earlier) => this.#readableText(earlier),
        hasAskedSince: (time) => this.#hasAskedSince(plan.sessionId, time),
      });
      return relation ? withRelation(shown, relation) : shown;
    });
    this.onChange(plan.sessionId);
    return shownSeriesOf(history);
  }

  async recordDecision(plan: PlanRef, decision: RoundDecision, at = Date.now(), project?: string): Promise<void> {
    await this.store.update(ownerOf(plan), (current) => withDecision(current, decision, at, project));
    this.onChange(plan.sessionId);
  }

  /** An earlier text that cannot be read must not keep the next round from being recorded. */
  #readableText(revision: string): string | undefined {
    try {
      return this.#revisions.textOf(revision);
    } catch {
      return undefined;
    }
  }
}
