import { FEATURES } from '../contract/features.js';
import type { FeatureId } from '../contract/status.js';

/** The plugin that each feature replaces, and gives way to while it is installed. */
export const ORIGINAL_PACKAGES: readonly [FeatureId, string][] = [
  [FEATURES.plans.id, '@andrewhmir/dsh-plan-review'],
  [FEATURES.branches.id, 'dsh-conversation-retry'],
  [FEATURES.clarify.id, 'dsh-thinking-review'],
  [FEATURES.requirements.id, '@klarkxy/dsh-mood'],
  [FEATURES.reviews.id, 'dsh-thinking-review'],
  [FEATURES.observer.id, 'dsh-you-should-know'],
];
