import type { Capability } from '../../../host/contract/feature.js';
import { FEATURES } from '../../../host/contract/features.js';
import { seamOf, type Diagnosis } from '../../../host/contract/status.js';
import { listProblems, type Problem } from '../../../host/contract/wording/problems.js';
import type { Context } from '../cordis.js';
import { installedOriginals } from './originals.js';
import { eventsSeam } from './seams/log/history.js';
import { routeSeam } from './seams/routes.js';
import { sessionApiSeam } from './seams/session-api.js';
import { SERVICES } from './services.js';

/** The seams that each capability takes. A feature that needs it is off without them. */
const SEAMS_OF: Record<Capability, string[]> = {
  sessions: ['sessions', 'session events'],
  agents: ['agents'],
  branching: ['fork', 'sessionQuery'],
  instructions: ['systemPrompt'],
  tools: ['tools'],
  models: ['llm'],
};

/** A service without one of these counts as missing, since its features would seem to be on and do nothing. */
const METHODS_OF: Record<string, string[] | undefined> = {
  agents: ['get'],
  sessions: ['get', 'list'],
  systemPrompt: ['section'],
  tools: ['get', 'guard', 'register'],
  jobs: ['list'],
  commands: ['register'],
};

function hasService(ctx: Context, name: string): boolean {
  const service = ctx.get(name) as Record<string, unknown> | undefined;
  return service !== undefined && (METHODS_OF[name] ?? []).every((method) => typeof service[method] === 'function');
}

export function diagnose(ctx: Context, problems: Iterable<Problem>): Diagnosis {
  const services = Object.entries(SERVICES).map(([name, { use, cost }]) => {
    const found = hasService(ctx, name);
    return seamOf(name, found, found ? use : cost);
  });
  const seams = [routeSeam(ctx), sessionApiSeam(ctx), ...services, eventsSeam(ctx)];
  const off: Diagnosis['off'] = {};
  const originals = installedOriginals(ctx);
  for (const { id, needs } of Object.values(FEATURES)) {
    const needed = needs.flatMap((capability) => SEAMS_OF[capability]);
    const packageName = originals.get(id);
    const missing = seams.find(({ name, found }) => !found && needed.includes(name));
    if (packageName) off[id] = { kind: 'original-installed', packageName };
    else if (missing) off[id] = { kind: 'seam-missing', seam: missing.name };
  }
  return { seams, off, ...listProblems(problems) };
}
