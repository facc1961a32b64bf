import '../../elements/index.js';
import { createComponent } from './create-component.js';

export { createComponent, type ElementComponent, type ElementProps } from './create-component.js';
export { HostClient } from '../../elements/foundation/host-client.js';

export const ReviewKitProvider = createComponent('review-kit-provider', {});
export const MarkdownView = createComponent('markdown-view', {});
export const MarkdownDiff = createComponent('markdown-diff', {});
export const PlanReviewPanel = createComponent('plan-review-panel', {
  onPlanDecision: 'plan-decision',
  onPlanClose: 'plan-close',
} as const);
export const PlanDraftNotice = createComponent('plan-draft-notice', {});
export const ReviewKitSettings = createComponent('review-kit-settings', {
  onSettingsChange: 'settings-change',
} as const);
