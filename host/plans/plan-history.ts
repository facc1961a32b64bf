import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { DecisionRequest } from '../contract/plans/index.js';
import { KitError } from '../contract/errors.js';
import type { PlanRef, Round } from '../contract/feedback/rounds.js';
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
  type ShownSeries,
} from '../contract/plans/series.js';
import { normalizeText } from '../contract/text.js';
import type { BranchNotice } from '../sessions/index.js';
import { RecordStore, type Entry, type Storage } from '../storage/record-store.js';
import * as schemas from '../contract/plans/schemas.js';

type PlanRecord = PlanRef & History;

const series = v.optional(v.string());
const rounds = v.array(schemas.round);
const planRecord = v.object({
  ...schemas.planRef.entries,
  series,
  rounds,
  accepted: v.array(v.object({ at: v.number(), rounds })),
  setAside: v.optional(v.array(v.object({ at: v.number(), series, rounds }))),
});

/** A session that began as a branch, and the time up to which its parent's rounds are its own. */
const origin = v.object({
  parentId: v.string(),
  time: v.number(),
  /** Those rounds, once the parent's own records have been deleted. */
  inherited: v.optional(v.array(v.object({ path: v.optional(schemas.path), rounds }))),
});
type Origin = v.InferOutput<typeof origin>;

function idOf({ sessionId, path }: PlanRef): string {
  return JSON.stringify([sessionId, path ?? null]);
}

function inheritedRounds({ inherited = [] }: Origin): Round[] {
  return inherited.flatMap((plan) => plan.rounds);
}

/** Every revision of a plan that was shown, and the feedback sent on it. */
export class PlanHistory {
  readonly #plans: RecordStore<PlanRecord>;
  readonly #revisions: RecordStore<{ markdown: string }>;
  readonly #origins: RecordStore<Origin>;
  readonly #hasAskedSince: (sessionId: string, time: number) => boolean;
  /** Texts that are about to be deleted. To show one again spares it. */
  readonly #doomed = new Set<string>();

  constructor(storage: Storage, hasAskedSince: (sessionId: string, time: number) => boolean) {
    this.#hasAskedSince = hasAskedSince;
    this.#origins = new RecordStore(storage, { name: 'plan-origins', version: 1, schema: origin, session: 'id' });
    this.#plans = new RecordStore<PlanRecord>(storage, {
      name: 'plans',
      version: 1,
      schema: planRecord,
      session: ({ sessionId }) => sessionId,
      shownAs: 'plans',
    });
    this.#revisions = new RecordStore(storage, {
      name: 'revisions',
      version: 1,
      schema: v.object({ markdown: v.string() }),
    });
  }

  /** Returns the series, whose last round is this text. */
  async recordShown(plan: PlanRef, text: string, relation?: Relation): Promise<ShownSeries> {
    const markdown = normalizeText(text);
    const revision = createHash('sha256').update(markdown).digest('hex');
    this.#doomed.delete(revision);
    await this.#revisions.update(revision, (stored) => stored ?? { markdown });
    const record = await this.#update(plan, (current) => {
      const shown = withPlanShown(current, {
        revision,
        text: markdown,
        now: Date.now(),
        textOf: (earlier) => this.#readableText(earlier),
        hasAskedSince: (time) => this.#hasAskedSince(plan.sessionId, time),
      });
      return relation ? withRelation(shown, relation) : shown;
    });
    return shownSeriesOf(record);
  }

  async recordDecision(request: DecisionRequest): Promise<void> {
    await this.#update(request.plan, (current) => withDecision(current, request, Date.now()));
  }

  /** The branch takes each plan's rounds when it first shows that plan, so no folder is searched. */
  async recordBranch({ childId, parentId, time }: BranchNotice): Promise<void> {
    await this.#origins.update(childId, (known) => known ?? { parentId, time });
  }

  textOf(revision: string): string {
    const stored = this.#revisions.read(revision);
    if (!stored) throw new KitError('NOT_FOUND', `The text of revision ${revision} is no longer stored.`);
    return stored.markdown;
  }

  /**
   * Gives living branches a copy of what they inherit from sessions whose records are about to be deleted.
   * Returns what to call afterwards, which deletes the texts that only those records used.
   */
  async beforeForgetting(sessionIds: string[]): Promise<() => Promise<void>> {
    const plans = await this.#plans.all();
    const doomed = plans.filter(({ sessionId }) => sessionIds.includes(sessionId)).flatMap(allRoundsOf);
    const ownOrigins: Entry<Origin>[] = [];
    for (const entry of (await this.#origins.entries()).entries) {
      const { data: from } = entry;
      if (sessionIds.some((id) => entry.isRecordOf(id))) ownOrigins.push(entry);
      else if (!from.inherited && sessionIds.includes(from.parentId)) {
        const inherited = [...new Set(this.#pathsKnownTo(from.parentId, plans))]
          .map((path) => ({ path, rounds: this.#roundsFrom(from, path) }))
          .filter((plan) => plan.rounds.length > 0);
        await entry.change((current) => current && { ...current, inherited });
      }
    }
    doomed.push(...ownOrigins.flatMap(({ data }) => inheritedRounds(data)));
    const revisions = new Set(doomed.map(({ revision }) => revision));
    for (const revision of revisions) this.#doomed.add(revision);
    return async () => {
      // One whose file is named by a hash is not listed as its session's.
      for (const entry of ownOrigins) await entry.change(() => undefined);
      await this.#deleteUnused(revisions);
    };
  }

  async idle(): Promise<void> {
    await Promise.all([this.#plans.idle(), this.#revisions.idle(), this.#origins.idle()]);
  }

  /** An earlier text that cannot be read must not keep the next round from being recorded. */
  #readableText(revision: string): string | undefined {
    try {
      return this.textOf(revision);
    } catch {
      return undefined;
    }
  }

  #update(plan: PlanRef, change: (current: History) => History): Promise<PlanRecord> {
    return this.#plans.update(idOf(plan), (stored) => {
      const changed = change(stored ?? this.#inherited(plan));
      return changed === stored ? stored : { ...plan, ...changed };
    });
  }

  #inherited(plan: PlanRef): History {
    const from = this.#origins.read(plan.sessionId);
    return { ...EMPTY_HISTORY, rounds: from ? this.#roundsFrom(from, plan.path) : [] };
  }

  #roundsFrom({ parentId, time, inherited }: Origin, path: string | undefined): Round[] {
    if (inherited) return inherited.find((plan) => plan.path === path)?.rounds ?? [];
    const parent = { sessionId: parentId, path };
    return roundsAt(this.#plans.read(idOf(parent)) ?? this.#inherited(parent), time);
  }

  /** The files of a session's plans, and of those that it inherits. */
  #pathsKnownTo(sessionId: string, plans: readonly PlanRecord[]): (string | undefined)[] {
    const own = plans.filter((plan) => plan.sessionId === sessionId).map(({ path }) => path);
    const from = this.#origins.read(sessionId);
    if (!from) return own;
    return [...own, ...(from.inherited?.map(({ path }) => path) ?? this.#pathsKnownTo(from.parentId, plans))];
  }

  async #deleteUnused(revisions: ReadonlySet<string>): Promise<void> {
    const [plans, origins] = await Promise.all([this.#plans.entries(), this.#origins.entries()]);
    // A record that cannot be read may use any of them.
    if (!plans.isComplete || !origins.isComplete) return;
    const used = [
      ...plans.entries.flatMap(({ data }) => allRoundsOf(data)),
      ...origins.entries.flatMap(({ data }) => inheritedRounds(data)),
    ];
    for (const { revision } of used) this.#doomed.delete(revision);
    for (const revision of revisions) {
      if (this.#doomed.has(revision))
        await this.#revisions.change(revision, (stored) => (this.#doomed.delete(revision) ? undefined : stored));
    }
  }
}
