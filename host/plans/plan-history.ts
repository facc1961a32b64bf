import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { DecisionRequest } from '../contract/api.js';
import { KitError } from '../contract/errors.js';
import { withFeedback, withRevisionShown, type PlanRef, type Round } from '../contract/rounds.js';
import { normalizeText } from '../contract/text.js';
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

/** Every revision of a plan that was shown, and the feedback sent on it. */
export class PlanHistory {
  readonly #plans: RecordStore<PlanRecord>;
  readonly #revisions: RecordStore<{ markdown: string }>;

  constructor(storage: Storage) {
    this.#plans = new RecordStore<PlanRecord>(storage, { name: 'plans', version: 1, schema: planRecord });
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

  textOf(revision: string): string {
    const stored = this.#revisions.read(revision);
    if (!stored) throw new KitError('NOT_FOUND', `The text of revision ${revision} is no longer stored.`);
    return stored.markdown;
  }

  async idle(): Promise<void> {
    await Promise.all([this.#plans.idle(), this.#revisions.idle()]);
  }

  #update(plan: PlanRef, change: (current: PlanRecord) => PlanRecord): Promise<PlanRecord> {
    const id = JSON.stringify([plan.sessionId, plan.path ?? null]);
    return this.#plans.update(id, (current) => change(current ?? { ...plan, rounds: [], accepted: [] }));
  }
}
