import * as v from 'valibot';
import { KitError, messageOf } from '../../contract/errors.js';
import type { FeatureId } from '../../contract/status.js';
import { queryOf, readJson } from '../../http/input.js';
import { json, statusOf, success, type Route } from '../../http/route.js';

const MAX_BYTES = 65_536;

/** A route of dsh-thinking-review 1.3.0, whose errors are `{ ok: false, error: <text> }`. */
export function thinkingReviewRoute(
  feature: FeatureId,
  path: string,
  run: (request: Request) => Promise<object>,
): Route {
  return {
    method: 'ANY',
    path: `/dsh-thinking-review/${path}`,
    inheritedBy: feature,
    handle: (request) =>
      run(request).then(success, (error: unknown) => json({ ok: false, error: messageOf(error) }, statusOf(error))),
  };
}

/** The fields of a POST's body, or else of the query. */
export async function fieldsOf(request: Request): Promise<Record<string, unknown>> {
  if (request.method !== 'POST') return queryOf(request);
  const body = await readJson(request, MAX_BYTES);
  return v.is(v.record(v.string(), v.unknown()), body) ? body : {};
}

export function idIn(fields: Record<string, unknown>, name: string): string {
  const value = fields[name];
  const id = typeof value === 'string' ? value.trim() : '';
  if (id === '' || id.length > 256)
    throw new KitError('INVALID_INPUT', `${name} must be an id of 1 to 256 characters.`);
  return id;
}
