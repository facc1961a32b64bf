import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { routes } from './routes.js';

export const changeReview = {
  id: 'changeReview',
  options: {},
  actsUnasked: false,
  ports: ['sessions', 'messages'],
  needs: ['sessions', 'agents'],
  errors: {
    /** The change is no longer the one that was shown. */
    CHANGE_STALE: 409,
    /** The file has no lines of which some could be reverted. */
    CHANGE_NOT_TEXT: 409,
  },
  topics: ['change-review'],
  routes: typeOnly<typeof routes>(),
} as const satisfies FeatureDeclaration;
