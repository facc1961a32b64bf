import * as v from 'valibot';
import { path, revision } from '../feedback/schemas.js';
import { MAX_FEEDBACK_BYTES } from '../limits.js';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier } from '../schemas.js';
import type { PlanFile } from './index.js';
import type { PlanRecord, RoundMark } from './records.js';
import type { LinkedFile } from './linked-files.js';
import { decisionRequest, planRef, sentDecision } from './schemas.js';
import type { ShownSeries } from './series.js';

const shown = v.strictObject({
  plan: planRef,
  markdown: v.string(),
  /** What the agent wrote with it, where the host cannot read that in the session. */
  message: v.optional(v.string()),
  relation: v.optional(v.picklist(['same', 'new'])),
});

const session = v.object({ sessionId: identifier });

const link = v.object({
  address: path,
  sessionId: v.optional(identifier),
  from: v.optional(path),
  only: v.optional(v.literal('picture')),
});

export const routes = {
  plans: get(session, typeOnly<{ rounds: RoundMark[] }>()),
  'plans/history': get(session, typeOnly<{ plans: PlanRecord[] }>()),
  'plans/file': get(v.object({ path, sessionId: v.optional(identifier) }), typeOnly<PlanFile>()),
  'plans/linked-file': get(link, typeOnly<LinkedFile>()),
  'plans/shown': post(shown, typeOnly<ShownSeries>()),
  'plans/revision': get(v.object({ revision }), typeOnly<{ markdown: string }>()),
  'plans/decision': post(decisionRequest, typeOnly<{ ticket: string }>(), MAX_FEEDBACK_BYTES),
  'plans/outcome': post(v.strictObject({ ticket: identifier, sent: v.boolean() }), nothing),
  'plans/record': post(sentDecision, nothing, MAX_FEEDBACK_BYTES),
};
