import type { FeatureId } from '../../../host/contract/status.js';
import { branches } from './branches/index.js';
import { changeReview } from './change-review/index.js';
import { checkpoints } from './checkpoints/index.js';
import { clarify } from './clarify/index.js';
import type { ClientFeature } from './feature.js';
import { memory } from './memory/index.js';
import { observer } from './observer/index.js';
import { plans } from './plans/index.js';
import { requirements } from './requirements/index.js';
import { reviews } from './reviews/index.js';

/** The client's composition root. */
const BY_ID: Record<FeatureId, ClientFeature> = {
  planReview: plans,
  changeReview,
  checkpoints,
  branches,
  clarify,
  requirements,
  reviews,
  memory,
  observer,
};

/** By the key of its switch. */
export const CLIENT_FEATURES: ReadonlyMap<FeatureId, ClientFeature> = new Map(
  Object.entries(BY_ID) as [FeatureId, ClientFeature][],
);
