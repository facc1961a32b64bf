import { FEATURES } from '../contract/features.js';
import { FEATURE_IDS, type FeatureId } from '../contract/status.js';
import type { AgentTool, CommonOptions } from '../feature.js';
import type { Route } from '../http/route.js';
import { Importer } from './import/importer.js';
import { importSources } from './import/sources.js';
import { moodRoutes } from './mood/routes.js';
import { moodService } from './mood/service.js';
import { planReviewRoutes } from './plan-review/routes.js';
import type { Successors } from './successors.js';
import { clarifyRoutes } from './thinking-review/clarify-routes.js';
import { reviewRoutes } from './thinking-review/review-routes.js';

/** An object for the runtime to offer other plugins while the feature is on. */
export interface PluginService {
  feature: FeatureId;
  name: string;
  value: object;
}

export interface Originals {
  routes: Route[];
  services: PluginService[];
  /** The route, made to begin the import: a request shows that the runtime has started. */
  beginningImport: (route: Route) => Route;
  /** The tool, made to wait for what an agent's first step needs of the import. */
  afterImport: (tool: AgentTool) => AgentTool;
  close(): Promise<void>;
}

/** All that the kit keeps up of the five plugins it replaces. With no `home`, nothing is imported. */
export function createOriginals(
  { storage, changes }: Pick<CommonOptions, 'storage' | 'changes'>,
  home: string | undefined,
  successors: Successors,
): Originals {
  const { settings, plans, requirements, reviews } = successors;

  /** A runtime's services arrive one by one, so a missing seam does not hold the import back. */
  function inactive(): FeatureId[] {
    const off = settings.off();
    return FEATURE_IDS.filter((id) => off[id] !== undefined && off[id].kind !== 'seam-missing');
  }

  const sources = home === undefined ? [] : importSources(home, successors);
  const importer = new Importer({ storage, changes, home: home ?? '', inactive }, sources);
  const earlyImport = importer.catchUp({ hasStarted: false });
  changes.subscribe((topic) => {
    if (topic === 'settings') void importer.catchUp({ hasStarted: false });
  });

  return {
    routes: [
      ...importer.routes,
      ...planReviewRoutes(plans.routes),
      ...clarifyRoutes(successors),
      ...reviewRoutes(reviews),
      ...moodRoutes(requirements),
    ],
    services: [{ feature: FEATURES.requirements.id, name: 'aiMood', value: moodService(requirements) }],
    beginningImport: (route) => ({
      ...route,
      async handle(request) {
        const caughtUp = importer.catchUp({ hasStarted: true });
        // A script gets no notice of changes, so its routes wait.
        if (route.inheritedBy) await caughtUp;
        return route.handle(request);
      },
    }),
    afterImport: (tool) => ({ ...tool, run: (...call) => earlyImport.then(() => tool.run(...call)) }),
    close: () => importer.close(),
  };
}
