import * as v from 'valibot';
import { KitError, messageOf } from '../../contract/errors.js';
import type { RequirementsFeature } from '../../requirements/index.js';

export type MoodResult =
  { ok: true; value: unknown } | { ok: false; error: { code: string; message: string; details: object } };

const failure = (code: string, message: string): MoodResult => ({ ok: false, error: { code, message, details: {} } });

/** One of dsh-mood's remote calls. Never rejects. */
export async function callMood(
  requirements: RequirementsFeature,
  endpoint: string,
  payload: unknown,
): Promise<MoodResult> {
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
    const reading = await requirements.read(payload.sessionId);
    return { ok: true, value: endpoint === 'status' ? reading : reading.requirements };
  } catch (error) {
    return failure(
      error instanceof KitError && error.code.startsWith('MOOD_') ? error.code : 'MOOD_FAILED',
      messageOf(error),
    );
  }
}
