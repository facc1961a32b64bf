import type { Diagnosis } from '../../../host/contract/status.js';
import type { Context } from '../cordis.js';
import { routeSeam } from './routes.js';

const ORIGINAL_PLAN_REVIEW = '@andrewhmir/dsh-plan-review';

interface Loader {
  entries(): Iterable<{ disabled?: boolean; options: { name?: string } }>;
}

/** Rows can be switched while DSH runs, so this is looked up at each use. */
export function hasOriginalPlanReview(ctx: Context): boolean {
  const rows = (ctx.get('loader') as Loader | undefined)?.entries() ?? [];
  return [...rows].some((row) => row.options.name === ORIGINAL_PLAN_REVIEW && !row.disabled);
}

const SERVICES: [name: string, found: string, missing: string][] = [
  ['agents', "notes and the session's directory", '"Accept with notes" and very long feedback are refused'],
  ['workspaceRegistry', 'workspace roots', "plans are read only from the session's directory"],
  ['loader', 'other installed plugins', 'a plugin that the kit replaces would go unnoticed'],
];

export function diagnose(ctx: Context, problems: Iterable<string>): Diagnosis {
  const services = SERVICES.map(([name, whenFound, whenMissing]) => {
    const found = ctx.get(name) !== undefined;
    return { name, found, detail: found ? whenFound : whenMissing };
  });
  return {
    seams: [routeSeam(ctx), ...services],
    off: hasOriginalPlanReview(ctx)
      ? { planReview: { kind: 'original-installed', packageName: ORIGINAL_PLAN_REVIEW } }
      : {},
    problems: [...problems],
  };
}
