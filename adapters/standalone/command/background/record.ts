import { realpath } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { refusal } from '../../../../host/contract/wording/index.js';
import { RecordStore, type Collection } from '../../../../host/storage/record-store.js';
import { decisionSchema } from '../decision-schema.js';
import { planDigest, sessionIdOf } from '../plan-file.js';
import { reviewDataIn } from '../review-server.js';

const outcomeSchema = v.object({
  ending: v.picklist(['accept', 'revise', 'closed', 'stopped', 'expired']),
  decision: v.optional(decisionSchema),
  /** Of the plan when the review ended. */
  digest: v.string(),
  /** Whether `wait` has printed it. */
  isCollected: v.boolean(),
});
const schema = v.object({
  /** It holds the token, and so tells one review of a file from the next. */
  url: v.pipe(v.string(), v.url()),
  maxPlanBytes: v.number(),
  outcome: v.optional(outcomeSchema),
});

export type Outcome = v.InferOutput<typeof outcomeSchema>;
export type BackgroundReview = v.InferOutput<typeof schema>;

/** Part of a decision could pass for an acceptance, so nothing of a damaged record is used. */
const COLLECTION: Collection<BackgroundReview> = { name: 'background', version: 1, schema, salvage: () => undefined };

/** The file may have been deleted since its review began. */
async function realPathOf(path: string): Promise<string> {
  return realpath(path).catch(async () =>
    dirname(path) === path ? path : join(await realPathOf(dirname(path)), basename(path)),
  );
}

/** The latest review that `start` began of one file, in a record that only its user can read. */
export class ReviewRecord {
  static async of({ file, dataDir }: { file: string; dataDir: string }): Promise<ReviewRecord> {
    return new ReviewRecord(await realPathOf(resolve(file)), dataDir);
  }

  readonly #path: string;
  readonly #id: string;
  readonly #store: RecordStore<BackgroundReview>;

  private constructor(path: string, dataDir: string) {
    this.#path = path;
    this.#id = sessionIdOf(path);
    this.#store = new RecordStore({ dataDir: reviewDataIn(dataDir), report: () => undefined }, COLLECTION);
  }

  read(): BackgroundReview | undefined {
    return this.#store.read(this.#id);
  }

  /** Takes the place of the review at `formerUrl`, unless another has just done so. Gives the one that stands. */
  begin(review: BackgroundReview, formerUrl: string | undefined): Promise<BackgroundReview> {
    return this.#store.update(this.#id, (current) => (current && current.url !== formerUrl ? current : review));
  }

  /** Rejects if this is no longer the file's review. */
  async end(review: BackgroundReview, result: Pick<Outcome, 'ending' | 'decision'>): Promise<void> {
    const digest = await planDigest(this.#path, review.maxPlanBytes);
    if (!(await this.#setOutcome(review, { ...result, digest, isCollected: false })))
      throw refusal('INTERNAL', {
        en: 'The record of this review was deleted or replaced.',
        zh: '这次审阅的记录已被删除或替换。',
      });
  }

  async markCollected(review: BackgroundReview, outcome: Outcome): Promise<void> {
    if (!outcome.isCollected) await this.#setOutcome(review, { ...outcome, isCollected: true });
  }

  async hasPlanChanged({ maxPlanBytes }: BackgroundReview, { digest }: Outcome): Promise<boolean> {
    return (await planDigest(this.#path, maxPlanBytes)) !== digest;
  }

  async #setOutcome({ url }: BackgroundReview, outcome: Outcome): Promise<boolean> {
    const stored = await this.#store.change(this.#id, (current) =>
      current?.url === url ? { ...current, outcome } : current,
    );
    return stored?.url === url;
  }
}
