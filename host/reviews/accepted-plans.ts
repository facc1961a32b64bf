import { createHash } from 'node:crypto';
import type { PlanHit } from '../contract/reviews/index.js';
import { forEachInSlices } from '../storage/slices.js';
import type { Hit } from './search/tally.js';
import type { PlanEntry } from './search/sources.js';

interface AcceptedPlan {
  sessionId: string;
  planId: string;
  acceptedAt: number;
  revision: string;
  project?: string | undefined;
}

/** What the composition root hands the archive of the plans that were accepted. */
export interface AcceptedPlans {
  list(): Promise<AcceptedPlan[]>;
  /** Changes whenever the list may have. It reads no record. */
  stamp(): string;
}

export interface ListedPlans {
  /** What the index is told of them. */
  stored: { version: string; entries: PlanEntry[] };
  hitOf: (hit: Hit) => PlanHit[];
}

async function listed(source: AcceptedPlans, version: string): Promise<ListedPlans> {
  const byId = new Map<string, AcceptedPlan>();
  const entries: PlanEntry[] = [];
  await forEachInSlices(await source.list(), (plan) => {
    const { sessionId, planId, acceptedAt, revision, project = '' } = plan;
    const identity = JSON.stringify([sessionId, planId, acceptedAt, revision, project]);
    const id = `plan-${createHash('sha256').update(identity).digest('hex').slice(0, 20)}`;
    byId.set(id, plan);
    entries.push({ id, createdAt: acceptedAt, project, revision });
  });
  function hitOf({ id, title, snippet }: Hit): PlanHit[] {
    const plan = byId.get(id);
    if (!plan) return [];
    const { sessionId, planId, acceptedAt, project = '' } = plan;
    return [{ id, sessionId, planId, title, project, acceptedAt, snippet }];
  }
  return { stored: { version, entries }, hitOf };
}

/** Lists the accepted plans again only once they have changed. */
export function followPlans(source: AcceptedPlans): () => Promise<ListedPlans> {
  let last: ListedPlans | undefined;
  return async () => {
    const stamp = source.stamp();
    const current = last?.stored.version === stamp ? last : await listed(source, stamp);
    last = current;
    return current;
  };
}
