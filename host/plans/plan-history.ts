import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { DecisionRequest } from '../contract/plan-routes.js';
import { KitError } from '../contract/errors.js';
import { withFeedback, withRevisionShown, type PlanRef, type Round } from '../contract/rounds.js';
import { normalizeText } from '../contract/text.js';
import type { BranchNotice } from '../sessions/index.js';
import { RecordStore, type Storage } from '../storage/record-store.js';
import * as schemas from './schemas.js';

interface PlanRecord extends PlanRef {
  /** The series under review. */
  rounds: Round[];
  /** Series that ended in an Accept, oldest first. */
  accepted: { at: number; rounds: Round[] }[];
}

const rounds = v.array(schemas.round);
const planRecord = v.object({
  ...schemas.planRef.entries,
  rounds,
  accepted: v.array(v.object({ at: v.number(), rounds })),
});

/** A session that began as a branch, and the time up to which its parent's rounds are its own. */
const origin = v.object({ parentId: v.string(), time: v.number() });

function idOf({ sessionId, path }: PlanRef): string {
  return JSON.stringify([sessionId, path ?? null]);
}

/** The series that was under review at a past time. */
function roundsAt(record: PlanRecord, time: number): Round[] {
  return (record.accepted.find(({ at }) => at > time) ?? record).rounds
    .filter(({ shownAt }) => shownAt <= time)
    .map((round) => ((round.answeredAt ?? 0) > time ? { revision: round.revision, shownAt: round.shownAt } : round));
}

/** Every revision of a plan that was shown, and the feedback sent on it. */
export class PlanHistory {
  readonly #plans: RecordStore<PlanRecord>;
  readonly #revisions: RecordStore<{ markdown: string }>;
  readonly #origins: RecordStore<v.InferOutput<typeof origin>>;

  constructor(storage: Storage) {
    this.#origins = new RecordStore(storage, { name: 'plan-origins', version: 1, schema: origin, session: 'id' });
    this.#plans = new RecordStore<PlanRecord>(storage, {
      name: 'plans',
      version: 1,
      schema: planRecord,
      session: ({ sessionId }) => sessionId,
    });
    this.#revisions = new RecordStore(storage, {
      name: 'revisions',
      version: 1,
      schema: v.object({ markdown: v.string() }),
    });
  }

  /** Returns the series, whose last round is this text. */
  async recordShown(plan: PlanRef, text: string): Promise<Round[]> {
    const markdown = normalizeText(text);
    const revision = createHash('sha256').update(markdown).digest('hex');
    await this.#revisions.update(revision, (stored) => stored ?? { markdown });
    const record = await this.#update(plan, (current) => {
      const shown = withRevisionShown(current.rounds, revision, Date.now());
      return shown === current.rounds ? current : { ...current, rounds: shown };
    });
    return record.rounds;
  }

  async recordDecision({ plan, revision, verdict, feedback }: DecisionRequest): Promise<void> {
    const at = Date.now();
    await this.#update(plan, (current) => {
      const answered = revision === undefined ? current.rounds : withFeedback(current.rounds, revision, feedback, at);
      if (verdict === 'revise' || answered.length === 0) return { ...current, rounds: answered };
      return { ...current, rounds: [], accepted: [...current.accepted, { at, rounds: answered }] };
    });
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

  async idle(): Promise<void> {
    await Promise.all([this.#plans.idle(), this.#revisions.idle(), this.#origins.idle()]);
  }

  #update(plan: PlanRef, change: (current: PlanRecord) => PlanRecord): Promise<PlanRecord> {
    return this.#plans.update(idOf(plan), (current) => change(current ?? this.#inherited(plan)));
  }

  #inherited(plan: PlanRef): PlanRecord {
    const from = this.#origins.read(plan.sessionId);
    if (!from) return { ...plan, rounds: [], accepted: [] };
    const parent = { ...plan, sessionId: from.parentId };
    return {
      ...plan,
      rounds: roundsAt(this.#plans.read(idOf(parent)) ?? this.#inherited(parent), from.time),
      accepted: [],
    };
  }
}
