import '../../elements/index.js';
import { createComponent } from './create-component.js';

export { createComponent, type ElementComponent, type ElementProps } from './create-component.js';
export { setAssetDirectory } from '../../elements/foundation/assets.js';
export { HostClient } from '../../elements/foundation/host-client.js';

export const ReviewKitProvider = createComponent('review-kit-provider', {});
export const MarkdownView = createComponent('markdown-view', {});
export const MarkdownDiff = createComponent('markdown-diff', {});
export const PlanReviewPanel = createComponent('plan-review-panel', {
  onPlanDecision: 'plan-decision',
  onPlanClose: 'plan-close',
} as const);
export const PlanDraftNotice = createComponent('plan-draft-notice', {});
export const EditMessageButton = createComponent('edit-message-button', { onEditRequest: 'edit-request' } as const);
export const RetryButton = createComponent('retry-button', { onRetryRequest: 'retry-request' } as const);
export const MessageEditDialog = createComponent('message-edit-dialog', {
  onBranchCreated: 'branch-created',
  onBranchSubmit: 'branch-submit',
} as const);
export const BranchPager = createComponent('branch-pager', { onBranchSelect: 'branch-select' } as const);
export const BranchNotice = createComponent('branch-notice', { onBranchNoticeClose: 'branch-notice-close' } as const);
export const ClarifyToggle = createComponent('clarify-toggle', { onClarifyChange: 'clarify-change' } as const);
export const ClarifyWaiting = createComponent('clarify-waiting', { onClarifyDefaults: 'clarify-defaults' } as const);
export const RequirementsCard = createComponent('requirements-card', {
  onRequirementsCorrect: 'requirements-correct',
} as const);
export const ReviewSessionButton = createComponent('review-session-button', {
  onReviewRequest: 'review-request',
} as const);
export const ReviewNotice = createComponent('review-notice', {});
export const MemoryCandidates = createComponent('memory-candidates', {
  onMemoryAnswer: 'memory-answer',
  onMemoryRestore: 'memory-restore',
  onMemoryDismiss: 'memory-dismiss',
} as const);
const archiveEvents = { onSessionOpen: 'session-open', onReviewDelete: 'review-delete' } as const;
const memoryEvents = { onReviewOpen: 'review-open', onMemoriesChange: 'memories-change' } as const;
export const ReviewArchiveList = createComponent('review-archive-list', archiveEvents);
export const MemoryList = createComponent('memory-list', memoryEvents);
export const ReviewsPage = createComponent('reviews-page', {
  ...archiveEvents,
  ...memoryEvents,
  onReviewsClose: 'reviews-close',
} as const);
export const ReviewKitSettings = createComponent('review-kit-settings', {
  onSettingsChange: 'settings-change',
} as const);
export * from './observer.js';
