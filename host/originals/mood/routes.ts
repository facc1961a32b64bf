import * as v from 'valibot';
import { KitError } from '../../contract/errors.js';
import { FEATURES } from '../../contract/features.js';
import { readJson, validate } from '../../http/input.js';
import { errorResponse, json, type Route } from '../../http/route.js';
import type { RequirementsFeature } from '../../requirements/index.js';
import { callMood } from './call.js';

const PATH = '/dsh-mood';
const MAX_BYTES = 65_536;

/** dsh-mood's endpoints, read-only, in DSH's remote-call envelope. */
export function moodRoutes(requirements: RequirementsFeature): Route[] {
  async function handle(request: Request): Promise<Response> {
    const endpoint = new URL(request.url).pathname.slice(PATH.length + 1);
    if (request.method !== 'POST' || !/^[a-z.]+$/.test(endpoint))
      throw new KitError('NOT_FOUND', `${PATH} takes a POST to an endpoint.`);
    const envelope = v.object({
      type: v.literal('client-request'),
      rpcId: v.string(),
      method: v.literal(endpoint),
      payload: v.optional(v.unknown()),
    });
    const { rpcId, payload } = validate(envelope, await readJson(request, MAX_BYTES));
    return json({ type: 'server-response', rpcId, result: await callMood(requirements, endpoint, payload) }, 200);
  }
  return [
    {
      method: 'ANY',
      path: PATH,
      isPrefix: true,
      inheritedBy: FEATURES.requirements.id,
      handle: (request) => handle(request).catch(errorResponse),
    },
  ];
}
