import { DEFAULT_MAX_PLAN_BYTES } from './contract/limits.js';
import type { Diagnosis, Status } from './contract/status.js';
import { admitSameSite, type Admission } from './http/admission.js';
import { createRouter, type Route } from './http/route.js';
import { planReviewRoutes } from './legacy/plan-review-routes.js';
import { createPlans } from './plans/index.js';
import type { Ports } from './ports.js';
import { createSettings } from './settings/index.js';
import type { Storage } from './storage/record-store.js';

export interface HostOptions {
  /** Where records are kept. Created on the first write. */
  dataDir: string;
  ports?: Ports;
  /** Runs before every handler of {@link Host.fetch}. By default, same-site requests to loopback pass. */
  admit?: Admission;
  maxPlanBytes?: number | undefined;
}

export interface Host {
  /** For a runtime that routes and admits requests itself. */
  routes: readonly Route[];
  fetch: (request: Request) => Promise<Response>;
  status(): Status;
  /** Stops listening to the runtime and waits for writes under way. */
  close(): Promise<void>;
}

export function isPlanByteLimit(value: unknown): value is number {
  return typeof value === 'number' && Number.isSafeInteger(value) && value > 0;
}

/** The composition root: builds each feature and hands it what it needs. Touches no file. */
export function createHost(options: HostOptions): Host {
  const { dataDir, ports = {}, admit = admitSameSite(), maxPlanBytes = DEFAULT_MAX_PLAN_BYTES } = options;
  if (!dataDir) throw new TypeError('createHost needs a dataDir.');
  if (!isPlanByteLimit(maxPlanBytes)) throw new TypeError('maxPlanBytes must be a positive whole number.');

  const problems = new Set<string>();
  const storage: Storage = { dataDir, report: (problem) => void problems.add(problem) };
  const settings = createSettings(storage, (): Diagnosis => {
    const runtime = ports.diagnose?.() ?? { seams: [], off: {}, problems: [] };
    return { ...runtime, problems: [...runtime.problems, ...problems] };
  });
  const plans = createPlans({
    storage,
    ports,
    maxPlanBytes,
    requireOn: () => {
      settings.require('planReview');
    },
  });

  const routes = [...settings.routes, ...plans.routes, ...planReviewRoutes(plans.fileRoute)];
  return {
    routes,
    fetch: createRouter(routes, admit),
    status: () => settings.status(),
    async close() {
      await Promise.all([settings.close(), plans.close()]);
    },
  };
}
