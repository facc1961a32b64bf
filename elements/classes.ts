// Everything that the elements export, without registering any of them.
export { BranchNotice } from './branches/branch-notice/branch-notice.js';
export { BranchPager } from './branches/branch-pager/branch-pager.js';
export * from './branches/events.js';
export { ClarifyChangeEvent, ClarifyToggle } from './clarify/clarify-toggle/clarify-toggle.js';
export { ClarifyDefaultsEvent, ClarifyWaiting } from './clarify/clarify-waiting/clarify-waiting.js';
export { EditMessageButton } from './branches/edit-message-button/edit-message-button.js';
export { MarkdownDiff } from './markdown/markdown-diff/markdown-diff.js';
export { MarkdownView } from './markdown/markdown-view/markdown-view.js';
export { MemoryCandidates } from './memory/memory-candidates/memory-candidates.js';
export { MemoryList } from './memory/memory-list/memory-list.js';
export { MessageEditDialog } from './branches/message-edit-dialog/message-edit-dialog.js';
export * from './observer/classes.js';
export { PlanDraftNotice } from './plans/plan-draft-notice/plan-draft-notice.js';
export { PlanCloseEvent, PlanDecisionEvent } from './plans/plan-review-panel/events.js';
export { PlanReviewPanel } from './plans/plan-review-panel/plan-review-panel.js';
export { RequirementsCard, RequirementsCorrectEvent } from './requirements/requirements-card/requirements-card.js';
export { RetryButton } from './branches/retry-button/retry-button.js';
export { ReviewArchiveList } from './reviews/review-archive-list/review-archive-list.js';
export { ReviewKitProvider } from './foundation/review-kit-provider/review-kit-provider.js';
export { ReviewKitSettings, SettingsChangeEvent } from './settings/review-kit-settings/review-kit-settings.js';
export { ReviewNotice } from './reviews/review-notice/review-notice.js';
export { ReviewSessionButton } from './reviews/review-session-button/review-session-button.js';
export * from './reviews/events.js';
export { ReviewsPage } from './reviews/reviews-page/reviews-page.js';

export { setAssetDirectory } from './foundation/assets.js';
export { draftsContext, hostContext, localeContext } from './foundation/contexts.js';
export type { DraftStorage } from './feedback/draft-storage.js';
export { HostClient, type HostClientOptions } from './foundation/host-client.js';
export { launchToken } from './foundation/launch-token.js';

export { encodeDecision, type OpenQuestion } from '../host/contract/answer.js';
export type * from '../host/contract/branches/index.js';
export {
  feedbackMarkdown,
  type DecisionComment,
  type PlanDecision,
  type Verdict,
} from '../host/contract/plans/decision.js';
export type { DraftEntry } from '../host/contract/feedback/drafts.js';
export { KitError } from '../host/contract/errors.js';
export { DEFAULT_MAX_PLAN_BYTES } from '../host/contract/limits.js';
export { decodePlan } from '../host/contract/plan-encoding.js';
export type { Memory, Offer, OfferAnswer, OfferKey } from '../host/contract/memory/index.js';
export type { Review } from '../host/contract/reviews/index.js';
export type { TaskContract } from '../host/contract/requirements/index.js';
export type { Diagnosis, Settings, Status } from '../host/contract/status.js';
