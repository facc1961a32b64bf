import * as v from 'valibot';
import type { RestoreReceipt } from '../checkpoints/restores.js';
import { restoreChoice } from '../checkpoints/schemas.js';
import { MAX_FEEDBACK_BYTES } from '../limits.js';
import { get, post, typeOnly } from '../route.js';
import { identifier, noInput, sessionQuery, wholeNumber } from '../schemas.js';
import type { BranchPoint, BranchPreview, BranchResult, ModelOption } from './index.js';

const target = v.pipe(
  v.strictObject({ sessionId: identifier, messageId: v.optional(identifier), turn: v.optional(wholeNumber) }),
  v.check(({ messageId, turn }) => (messageId ?? turn) !== undefined, 'needs a messageId or a turn'),
);
const request = v.strictObject({
  intent: identifier,
  sessionId: identifier,
  messageId: identifier,
  text: v.string(),
  images: v.array(wholeNumber),
  model: v.optional(
    v.strictObject({ provider: identifier, model: identifier, reasoningEffort: v.optional(identifier) }),
  ),
  carriesAnswers: v.optional(v.boolean()),
  approval: v.optional(wholeNumber),
  restore: v.optional(restoreChoice),
});
const intentQuery = v.object({ sessionId: identifier, messageId: identifier, intent: identifier });
const imageQuery = v.object({ sessionId: identifier, messageId: identifier, index: v.string() });

export const routes = {
  /** `commandTurns` has the turn that each command started, by the command's id. */
  branches: get(
    sessionQuery,
    typeOnly<{ points: BranchPoint[]; fixedTurns: number[]; commandTurns?: Record<string, number> }>(),
  ),
  'branches/models': get(noInput, typeOnly<{ models: ModelOption[] }>()),
  'branches/image': get(imageQuery, typeOnly<{ mediaType: string; data: string }>()),
  'branches/preview': post(target, typeOnly<BranchPreview>()),
  'branches/create': post(request, typeOnly<BranchResult>(), MAX_FEEDBACK_BYTES),
  /** The restore that an intent has made and that stands, for a sender whose request did not finish. */
  'branches/restored': get(intentQuery, typeOnly<{ receipt?: RestoreReceipt | undefined }>()),
};
