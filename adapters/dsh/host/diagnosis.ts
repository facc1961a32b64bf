import type { Capability } from '../../../host/contract/feature.js';
import { FEATURES } from '../../../host/contract/features.js';
import type { Diagnosis } from '../../../host/contract/status.js';
import type { Context } from '../cordis.js';
import { installedOriginals } from './originals.js';
import { eventsSeam } from './seams/log/history.js';
import { routeSeam } from './seams/routes.js';
import { sessionApiSeam } from './seams/session-api.js';

/** The seams that each capability takes. A feature that needs it is off without them. */
const SEAMS_OF: Record<Capability, string[]> = {
  sessions: ['sessions', 'session events'],
  agents: ['agents'],
  branching: ['fork', 'sessionQuery'],
  instructions: ['systemPrompt'],
  tools: ['tools'],
  models: ['llm'],
};

const SERVICES: [name: string, found: string, missing: string][] = [
  ['agents', "notes and the session's directory", '"Accept with notes" and very long feedback are refused'],
  ['sessions', 'loaded conversations', 'no conversation can be read'],
  ['sessionQuery', 'stored conversations and titles', 'only loaded conversations can be read'],
  ['permissionPresets', "a branch's permissions", 'a branch whose permissions differ waits for you to send'],
  ['systemPrompt', 'the clarification rules', 'the agent cannot be told to ask'],
  ['tools', 'the requirements tool and the guard', 'no tool can be offered or refused'],
  ['llm', 'models', 'no model can be listed or called'],
  ['agentDefaultModel', 'your default model', 'a branch may change your default model'],
  ['attachments', 'stored images', "a message's images cannot be sent again"],
  ['agentPresets', "a branch's plan mode", 'a branch whose plan mode differs waits for you to send'],
  ['sandboxPolicy', "a branch's writable folders", "a branch's writable folders are not compared with its source's"],
  ['goals', 'goals that wait for your answer', 'a goal starts further rounds while a question has no answer'],
  ['jobs', 'background jobs', 'a background job goes unnoticed by checkpoints and during a wait'],
  ['commands', 'slash commands', "the kit's commands are not offered, and no command can be redone"],
  ['webServer', "the replaced plugins' routes", "the replaced plugins' routes are not served"],
  ['workspaceRegistry', 'workspace roots', "plans are read only from the session's directory"],
  ['loader', 'other installed plugins', 'a plugin that the kit replaces would go unnoticed'],
];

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

export function diagnose(ctx: Context, problems: Iterable<string>): Diagnosis {
  const services = SERVICES.map(([name, whenFound, whenMissing]) => {
    const found = hasService(ctx, name);
    return { name, found, detail: found ? whenFound : whenMissing };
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
  return { seams, off, problems: [...problems] };
}
