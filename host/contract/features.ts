import { branches } from './branches/feature.js';
import { changeReview } from './change-review/feature.js';
import { checkpoints } from './checkpoints/feature.js';
import { clarify } from './clarify/feature.js';
import { memory } from './memory/feature.js';
import { observer } from './observer/feature.js';
import { plans } from './plans/feature.js';
import { requirements } from './requirements/feature.js';
import { reviews } from './reviews/feature.js';

/** The contract's composition root: every feature that has a switch, in the order that Settings shows them. */
export const FEATURES = {
  plans,
  changeReview,
  checkpoints,
  branches,
  clarify,
  requirements,
  reviews,
  memory,
  observer,
};

export type DeclaredFeature = (typeof FEATURES)[keyof typeof FEATURES];
