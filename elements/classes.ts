// Everything that the elements export, without registering any of them.
export { BranchNotice } from './branch-notice/branch-notice.js';
export { BranchPager } from './branch-pager/branch-pager.js';
export * from './branching/events.js';
export { ClarifyChangeEvent, ClarifyToggle } from './clarify-toggle/clarify-toggle.js';
export { ClarifyDefaultsEvent, ClarifyWaiting } from './clarify-waiting/clarify-waiting.js';
export { EditMessageButton } from './edit-message-button/edit-message-button.js';
export { MarkdownDiff } from './markdown-diff/markdown-diff.js';
export { MarkdownView } from './markdown-view/markdown-view.js';
export { MessageEditDialog } from './message-edit-dialog/message-edit-dialog.js';
export * from './observer/classes.js';
export { PlanDraftNotice } from './plan-draft-notice/plan-draft-notice.js';
export { PlanCloseEvent, PlanDecisionEvent } from './plan-review-panel/events.js';
export { PlanReviewPanel } from './plan-review-panel/plan-review-panel.js';
export { RequirementsCard, RequirementsCorrectEvent } from './requirements-card/requirements-card.js';
export { RetryButton } from './retry-button/retry-button.js';
export { ReviewKitProvider } from './review-kit-provider/review-kit-provider.js';
export { ReviewKitSettings, SettingsChangeEvent } from './review-kit-settings/review-kit-settings.js';

export { setAssetDirectory } from './foundation/assets.js';
export { draftsContext, hostContext, localeContext } from './foundation/contexts.js';
export type { DraftStorage } from './foundation/draft-storage.js';
export { HostClient, type HostClientOptions } from './foundation/host-client.js';

export { encodeDecision, type OpenQuestion } from '../host/contract/answer.js';
export type * from '../host/contract/branches.js';
export { feedbackMarkdown, type DecisionComment, type PlanDecision, type Verdict } from '../host/contract/decision.js';
export type { DraftEntry } from '../host/contract/drafts.js';
export { KitError } from '../host/contract/errors.js';
export { DEFAULT_MAX_PLAN_BYTES } from '../host/contract/limits.js';
export { decodePlan } from '../host/contract/plan-encoding.js';
export type { TaskContract } from '../host/contract/requirements.js';
export type { Diagnosis, Settings, Status } from '../host/contract/status.js';
