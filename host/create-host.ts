import { Assembly, type Connect } from './assembly.js';
import { createBranches } from './branches/index.js';
import { Lineage } from './branches/lineage.js';
import { createChangeReview } from './change-review/index.js';
import { createCheckpoints, type CheckpointTuning } from './checkpoints/index.js';
import { createClarify } from './clarify/index.js';
import type { CheckpointService } from './contract/checkpoints/service.js';
import type { Words } from './contract/errors.js';
import { FEATURES } from './contract/features.js';
import { DEFAULT_MEMORY_BUDGET } from './contract/memory/index.js';
import type { FeatureId, Status } from './contract/status.js';
import type { AgentTool, PersonCommand } from './feature.js';
import { createFeedback } from './feedback/index.js';
import { admitWithToken, newToken, type Admission } from './http/admission.js';
import { createRouter, type Route } from './http/route.js';
import { createMemory } from './memory/index.js';
import { createObserver } from './observer/index.js';
import { createOriginals, type PluginService } from './originals/index.js';
import { createPlans } from './plans/index.js';
import type { Ports } from './ports.js';
import { createRequirements } from './requirements/index.js';
import { createReviews, type ReviewsFeature } from './reviews/index.js';
import type { PrintOptions } from './reviews/pdf/print.js';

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
  commands: readonly PersonCommand[];
  /** For a runtime that lists commands in one language: tells it the last that a page named, and each after it. */
  followCommandLanguage(listener: (language: keyof Words) => void): () => void;
  services: readonly PluginService[];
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

/** Only an import touches files at once. */
export function createHost(options: HostOptions): Host {
  return assembleHost(options).host;
}

/** The composition root: builds each feature and hands it what it needs. */
export function assembleHost(
  options: HostOptions & { connect?: Connect },
  tuning?: CheckpointTuning,
): { host: Host; checkpoints: CheckpointService; isOn: (feature: FeatureId) => boolean } {
  const { dataDir, ports = {}, connect = () => ({ ports }), admit, print = {} } = options;
  const { importFrom, maxPlanBytes, memoryBudget = DEFAULT_MEMORY_BUDGET } = options;
  if (!dataDir) throw new TypeError('createHost needs a dataDir.');
  for (const [name, limit] of Object.entries({ maxPlanBytes, memoryBudget })) {
    if (limit !== undefined && !isLimit(limit)) throw new TypeError(`${name} must be a positive whole number.`);
  }

  const kit = new Assembly(dataDir, connect);
  const { settings, sessions, changes } = kit;
  const feedback = kit.addCommon((given) => createFeedback(given, () => settings.require(FEATURES.changeReview.id)));
  const plans = kit.add(FEATURES.plans, (given) => createPlans(given, feedback, maxPlanBytes));
  const clarify = kit.add(FEATURES.clarify, (given) =>
    createClarify(given, () => settings.chosen().clarifyNewSessions),
  );
  const requirements = kit.add(FEATURES.requirements, createRequirements);
  const memory = kit.add(FEATURES.memory, (given) => createMemory(given, memoryBudget, () => reviews.forAgent));
  const reviews: ReviewsFeature = kit.add(FEATURES.reviews, (given) =>
    createReviews(given, { print, memory, plans: plans.accepted }),
  );
  const lineage = new Lineage(kit.storage);
  const checkpoints = kit.add(FEATURES.checkpoints, (given) =>
    createCheckpoints(given, (sessionId) => lineage.familyOf(sessionId), tuning),
  );
  const changeReview = kit.add(FEATURES.changeReview, (given) => createChangeReview(given, feedback, checkpoints));
  kit.add(FEATURES.branches, (given) => createBranches(given, lineage, checkpoints));
  const observer = kit.add(FEATURES.observer, (given) => createObserver(given, checkpoints, changeReview.findQuote));

  const successors = { settings, sessions, plans, clarify, requirements, reviews, memory, observer };
  const originals = createOriginals(kit, importFrom, successors);
  const routes = [...kit.routes, ...originals.routes].map(originals.beginningImport);
  const token = newToken();
  const host: Host = {
    routes,
    fetch: createRouter(routes, admit ?? admitWithToken(token)),
    token: admit ? undefined : token,
    tools: kit.tools.map(originals.afterImport),
    commands: kit.commands,
    followCommandLanguage: (listener) => kit.commandLanguage.follow(listener),
    services: originals.services,
    status: () => settings.status(),
    onSettingsChange: (listener) => changes.subscribe((topic) => topic === 'settings' && listener()),
    announceStatus: () => changes.announce('settings'),
    async close() {
      changes.release();
      await originals.close();
      await kit.close();
    },
  };
  return { host, checkpoints, isOn: (feature) => settings.whyOff(feature) === undefined };
}
