import * as v from 'valibot';
import type { ClarifyState } from '../../contract/clarify/index.js';
import { KitError, messageOf } from '../../contract/errors.js';
import type { FeatureId } from '../../contract/status.js';
import { queryOf, readJson } from '../../http/input.js';
import { json, statusOf, success, type Route } from '../../http/route.js';

export interface ClarifySource {
  folder: string;
  section: { order: number; text: string };
  stateOf(sessionId: string): Promise<ClarifyState>;
  setEnabled(sessionId: string, enabled: boolean): Promise<ClarifyState>;
  enabledSessions(): Promise<string[]>;
}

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

/** `archive` gives the fields of `/mounted` that describe the reviews. */
export function clarifyRoutes(
  clarify: ClarifySource,
  isLoaded: (sessionId: string) => boolean,
  archive: () => Promise<object>,
): Route[] {
  return [
    thinkingReviewRoute('clarify', 'state', async (request) => {
      const fields = await fieldsOf(request);
      const session = idIn(fields, 'session');
      const { enabled } = await (request.method === 'POST'
        ? clarify.setEnabled(session, fields.enabled === true)
        : clarify.stateOf(session));
      return { session, enabled };
    }),
    thinkingReviewRoute('clarify', 'text', () => Promise.resolve(clarify.section)),
    thinkingReviewRoute('clarify', 'mounted', async () => {
      const enabled = await clarify.enabledSessions();
      return { enabled, mounted: enabled.filter(isLoaded), stateFile: clarify.folder, ...(await archive()) };
    }),
  ];
}
