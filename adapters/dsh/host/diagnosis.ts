import type { Diagnosis, FeatureId } from '../../../host/contract/status.js';
import type { Context } from '../cordis.js';
import { routeSeam } from './routes.js';
import { sessionApiSeam } from './session-api.js';

/** The plugin that each feature replaces. */
const ORIGINALS: Record<FeatureId, string> = {
  planReview: '@andrewhmir/dsh-plan-review',
  branches: 'dsh-conversation-retry',
  clarify: 'dsh-thinking-review',
  requirements: '@klarkxy/dsh-mood',
  observer: 'dsh-you-should-know',
};

/** The seams without which a feature is off. */
const NEEDS: Record<FeatureId, string[]> = {
  planReview: [],
  branches: ['fork', 'agents', 'sessions', 'sessionQuery'],
  clarify: ['systemPrompt', 'tools', 'sessions'],
  requirements: ['tools', 'agents', 'sessions'],
  observer: ['llm', 'agents', 'sessions'],
};

const SERVICES: [name: string, found: string, missing: string][] = [
  ['agents', "notes and the session's directory", '"Accept with notes" and very long feedback are refused'],
  ['sessions', 'loaded conversations', 'no conversation can be read'],
  ['sessionQuery', 'stored conversations and titles', 'only loaded conversations can be read'],
  ['permissionPresets', "a branch's permissions", 'a branch whose permissions differ waits for you to send'],
  ['systemPrompt', 'the clarification rules', 'the agent cannot be told to ask'],
  ['tools', 'the requirements tool and the guard', 'no tool can be offered or refused'],
  ['llm', 'models', 'no model can be listed or called'],
  ['workspaceRegistry', 'workspace roots', "plans are read only from the session's directory"],
  ['loader', 'other installed plugins', 'a plugin that the kit replaces would go unnoticed'],
];

interface Loader {
  entries(): Iterable<{ disabled?: boolean; options: { name?: string } }>;
}

/** Rows can be switched while DSH runs, so this is looked up at each use. */
export function hasOriginal(ctx: Context, feature: FeatureId): boolean {
  const rows = (ctx.get('loader') as Loader | undefined)?.entries() ?? [];
  return [...rows].some((row) => row.options.name === ORIGINALS[feature] && !row.disabled);
}

export function diagnose(ctx: Context, problems: Iterable<string>): Diagnosis {
  const services = SERVICES.map(([name, whenFound, whenMissing]) => {
    const found = ctx.get(name) !== undefined;
    return { name, found, detail: found ? whenFound : whenMissing };
  });
  const seams = [routeSeam(ctx), sessionApiSeam(ctx), ...services];
  const off: Diagnosis['off'] = {};
  for (const feature of Object.keys(ORIGINALS) as FeatureId[]) {
    const missing = seams.find(({ name, found }) => !found && NEEDS[feature].includes(name));
    if (hasOriginal(ctx, feature)) off[feature] = { kind: 'original-installed', packageName: ORIGINALS[feature] };
    else if (missing) off[feature] = { kind: 'seam-missing', seam: missing.name };
  }
  return { seams, off, problems: [...problems] };
}
