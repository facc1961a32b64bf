// Everything that the elements export, without registering any of them.
export * from './generated/classes.js';

export { setAssetDirectory } from './foundation/assets.js';
export type { Criterion } from './change-review/acceptance-criteria/criterion.js';
export type { GivenFile } from './change-review/change-review-panel/source/change-source.js';
export { draftsContext, hostContext, localeContext } from './foundation/contexts.js';
export type { DraftStorage } from './feedback/draft-storage.js';
export { HostClient, type HostClientOptions } from './foundation/host-client.js';
export { launchToken } from './foundation/launch-token.js';

export { encodeDecision, type OpenQuestion } from '../host/contract/answer.js';
export type * from '../host/contract/branches/index.js';
export type * from '../host/contract/change-review/index.js';
export type * from '../host/contract/chat/index.js';
export type { Feedback, FeedbackComment } from '../host/contract/feedback/comments.js';
export type * from '../host/contract/checkpoints/restores.js';
export type { FileContent, PathChange, PathState } from '../host/contract/checkpoints/states.js';
export type { Gap, ProjectUsage } from '../host/contract/checkpoints/turns.js';
export {
  feedbackMarkdown,
  type DecisionComment,
  type PlanDecision,
  type Verdict,
} from '../host/contract/plans/decision.js';
export type { DraftEntry } from '../host/contract/feedback/drafts.js';
export { KitError } from '../host/contract/errors.js';
export { DEFAULT_MAX_PLAN_BYTES } from '../host/contract/limits.js';
export { decodePlan } from '../host/contract/plans/decode-plan.js';
export type { PlanRecord } from '../host/contract/plans/records.js';
export type { Memory, Offer, OfferAnswer, OfferKey } from '../host/contract/memory/index.js';
export type * from '../host/contract/observer/index.js';
export type { Review } from '../host/contract/reviews/index.js';
export type { TaskContract } from '../host/contract/requirements/index.js';
export type { RequirementClaim, RequirementItem } from '../host/contract/requirements/items.js';
export type { Diagnosis, Settings, Status } from '../host/contract/status.js';
