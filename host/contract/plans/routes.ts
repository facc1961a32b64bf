import * as v from 'valibot';
import type { DraftEntry } from '../feedback/drafts.js';
import { MAX_FEEDBACK_BYTES } from '../limits.js';
import { get, nothing, post, typeOnly } from '../route.js';
import { identifier, sessionQuery } from '../schemas.js';
import type { PlanFile } from './index.js';
import { decisionRequest, draftEntry, path, planRef, revision, sentDecision } from './schemas.js';
import type { ShownSeries } from './series.js';

const shown = v.strictObject({
  plan: planRef,
  markdown: v.string(),
  relation: v.optional(v.picklist(['same', 'new'])),
});
const drafts = v.strictObject({ sessionId: identifier, entries: v.array(draftEntry) });

export const routes = {
  'plans/file': get(v.object({ path, sessionId: v.optional(identifier) }), typeOnly<PlanFile>()),
  'plans/shown': post(shown, typeOnly<ShownSeries>()),
  'plans/revision': get(v.object({ revision }), typeOnly<{ markdown: string }>()),
  'plans/decision': post(decisionRequest, typeOnly<{ ticket: string }>(), MAX_FEEDBACK_BYTES),
  'plans/outcome': post(v.strictObject({ ticket: identifier, sent: v.boolean() }), nothing),
  'plans/record': post(sentDecision, nothing, MAX_FEEDBACK_BYTES),
  drafts: get(sessionQuery, typeOnly<{ entries: DraftEntry[] }>()),
  'drafts/save': post(drafts, nothing, MAX_FEEDBACK_BYTES),
};
