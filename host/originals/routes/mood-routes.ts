import * as v from 'valibot';
import { KitError, messageOf } from '../../contract/errors.js';
import type { RequirementsReading } from '../../contract/requirements/index.js';
import { readJson, validate } from '../../http/input.js';
import { errorResponse, json, type Route } from '../../http/route.js';

type Read = (sessionId: string) => Promise<RequirementsReading>;
export type MoodResult =
  { ok: true; value: unknown } | { ok: false; error: { code: string; message: string; details: object } };

const PATH = '/dsh-mood';
const MAX_BYTES = 65_536;

const failure = (code: string, message: string): MoodResult => ({ ok: false, error: { code, message, details: {} } });

/** One of dsh-mood's remote calls. Never rejects. */
export async function callMood(read: Read, endpoint: string, payload: unknown): Promise<MoodResult> {
  if (
    (endpoint !== 'status' && endpoint !== 'contract') ||
    !v.is(v.object({ sessionId: v.pipe(v.string(), v.nonEmpty()) }), payload)
  ) {
    return failure(
      'MOOD_TOOL_ONLY',
      'Only status and contract are served, each with a sessionId. The agent writes through mood_requirements.',
    );
  }
  try {
    const reading = await read(payload.sessionId);
    return { ok: true, value: endpoint === 'status' ? reading : reading.requirements };
  } catch (error) {
    return failure(
      error instanceof KitError && error.code.startsWith('MOOD_') ? error.code : 'MOOD_FAILED',
      messageOf(error),
    );
  }
}

/** dsh-mood's endpoints, read-only, in DSH's remote-call envelope. */
export function moodRoutes(read: Read): Route[] {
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
    return json({ type: 'server-response', rpcId, result: await callMood(read, endpoint, payload) }, 200);
  }
  return [
    {
      method: 'ANY',
      path: PATH,
      isPrefix: true,
      inheritedBy: 'requirements',
      handle: (request) => handle(request).catch(errorResponse),
    },
  ];
}
