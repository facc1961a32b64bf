import { createBranches } from './branches/index.js';
import { createClarify } from './clarify/index.js';
import { DEFAULT_MEMORY_BUDGET } from './contract/memory/index.js';
import type { Diagnosis, FeatureId, Status } from './contract/status.js';
import type { AgentTool, Feature, FeatureOptions } from './feature.js';
import { admitWithToken, newToken, type Admission } from './http/admission.js';
import { ChangeFeed } from './http/change-feed.js';
import { createRouter, type Route } from './http/route.js';
import { importSources } from './import-sources.js';
import { Importer } from './originals/data/index.js';
import { moodRoutes } from './originals/routes/mood-routes.js';
import { planReviewRoutes } from './originals/routes/plan-review-routes.js';
import { reviewRoutes } from './originals/routes/review-routes.js';
import { clarifyRoutes } from './originals/routes/thinking-review-routes.js';
import { createMemory } from './memory/index.js';
import { createObserver } from './observer/index.js';
import { createPlans } from './plans/index.js';
import type { Ports } from './ports.js';
import { createRequirements, type RequirementsService } from './requirements/index.js';
import { createReviews } from './reviews/index.js';
import type { PrintOptions } from './reviews/pdf/print.js';
import { Sessions } from './sessions/index.js';
import { goneSessionRoutes } from './settings/gone-sessions.js';
import { createSettings } from './settings/index.js';
import type { SessionRecords, Storage } from './storage/collection.js';
import { Problems } from './storage/problems.js';

export interface HostOptions {
  /** Where records are kept. Created on the first write. */
  dataDir: string;
  /** A DSH home. What the plugins that the kit replaces have stored there is imported. */
  importFrom?: string | undefined;
  ports?: Ports;
  /** Runs before every handler of {@link Host.fetch}. By default a request must carry {@link Host.token}. */
  admit?: Admission;
  maxPlanBytes?: number | undefined;
  /** How many characters of memories a session is given. */
  memoryBudget?: number | undefined;
  print?: PrintOptions;
}

export interface Host {
  /** For a runtime that routes and admits requests itself. */
  routes: readonly Route[];
  fetch: (request: Request) => Promise<Response>;
  /** What `fetch` demands as `Authorization: Bearer`, new at each start. Undefined if `admit` was given. */
  token: string | undefined;
  tools: readonly AgentTool[];
  requirements: RequirementsService;
  status(): Status;
  /** Returns a function that stops listening. */
  onSettingsChange(listener: () => void): () => void;
  /** Tells those listeners, and open pages, that `ports.diagnose` now gives another answer. */
  announceStatus(): void;
  /** Stops listening to the runtime and waits for writes under way. */
  close(): Promise<void>;
}

export function isLimit(value: unknown): value is number {
  return typeof value === 'number' && Number.isSafeInteger(value) && value > 0;
}

function missingPorts({ sessions, branches }: Ports): Diagnosis['off'] {
  return sessions && branches ? {} : { branches: { kind: 'seam-missing', seam: 'sessions' } };
}

/** The composition root: builds each feature and hands it what it needs. Only an import touches files at once. */
export function createHost(options: HostOptions): Host {
  const { dataDir, ports = {}, admit, print = {} } = options;
  const { importFrom, maxPlanBytes, memoryBudget = DEFAULT_MEMORY_BUDGET } = options;
  if (!dataDir) throw new TypeError('createHost needs a dataDir.');
  for (const [name, limit] of Object.entries({ maxPlanBytes, memoryBudget })) {
    if (limit !== undefined && !isLimit(limit)) throw new TypeError(`${name} must be a positive whole number.`);
  }

  const problems = new Problems();
  const sessionStores: SessionRecords[] = [];
  const storage: Storage = {
    dataDir,
    report: problems.report,
    withdraw: problems.withdraw,
    enrol: (records) => void sessionStores.push(records),
  };
  const changes = new ChangeFeed();
  const sessions = new Sessions(ports, storage.report);
  const settings = createSettings(storage, changes, (): Diagnosis => {
    const runtime = ports.diagnose?.() ?? { seams: [], off: {}, problems: [] };
    return {
      ...runtime,
      off: { ...missingPorts(ports), ...runtime.off },
      problems: [...runtime.problems, ...problems.list()],
    };
  });
  const optionsOf = (feature: FeatureId): FeatureOptions => ({
    storage,
    ports,
    sessions,
    changes,
    isOn: () => settings.whyOff(feature) === undefined,
    requireOn: () => settings.require(feature),
  });
  const plans = createPlans(optionsOf('planReview'), maxPlanBytes);
  const clarify = createClarify(optionsOf('clarify'), () => settings.chosen().clarifyNewSessions);
  const requirements = createRequirements(optionsOf('requirements'));
  const memory = createMemory(optionsOf('memory'), memoryBudget);
  const reviews = createReviews(optionsOf('reviews'), {
    print,
    memory: {
      isOn: optionsOf('memory').isOn,
      offer: ({ id, sessionId, title, project }, texts) =>
        memory.offer(sessionId, { reviewId: id, title, project, texts }),
    },
  });
  const archiveRoutes = reviewRoutes(reviews);
  const observer = createObserver(optionsOf('observer'));
  const takers = { settings, plans, clarify, requirements, reviews, memory, observer };
  // A runtime's services arrive one by one, so a missing seam does not hold the import back.
  const isActive = (feature: FeatureId): boolean =>
    (settings.whyOff(feature)?.kind ?? 'seam-missing') === 'seam-missing';
  const importer = new Importer(
    { storage, changes, home: importFrom ?? '', isActive },
    importFrom === undefined ? [] : importSources(importFrom, sessions, takers),
  );
  const earlyImport = importer.catchUp({ hasStarted: false });
  changes.subscribe((topic) => topic === 'settings' && void importer.catchUp({ hasStarted: false }));
  const features: Feature[] = [...Object.values(takers), createBranches(optionsOf('branches'))];

  const routes = [
    ...importer.routes,
    changes.route,
    ...features.flatMap((feature) => feature.routes),
    ...goneSessionRoutes({
      stores: sessionStores,
      sessions: ports.sessions,
      changes,
      beforeForgetting: (sessionIds) => plans.beforeForgetting(sessionIds),
    }),
    ...planReviewRoutes(plans.fileRoute),
    ...clarifyRoutes(clarify, (sessionId) => sessions.loaded(sessionId) !== undefined, archiveRoutes.describe),
    ...archiveRoutes.routes,
    ...moodRoutes((sessionId) => requirements.service.read(sessionId)),
  ].map((route) => importer.before(route));
  const token = newToken();
  return {
    routes,
    fetch: createRouter(routes, admit ?? admitWithToken(token)),
    token: admit ? undefined : token,
    tools: [{ ...requirements.tool, run: (...call) => earlyImport.then(() => requirements.tool.run(...call)) }],
    requirements: requirements.service,
    status: () => settings.status(),
    onSettingsChange: (listener) => changes.subscribe((topic) => topic === 'settings' && listener()),
    announceStatus: () => changes.announce('settings'),
    async close() {
      changes.release();
      await importer.close();
      await Promise.all([sessions.close(), ...features.map((feature) => feature.close())]);
    },
  };
}
