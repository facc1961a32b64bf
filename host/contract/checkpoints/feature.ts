import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { restoreRoutes } from './restore-routes.js';
import type { routes } from './routes.js';

export const checkpoints = {
  id: 'checkpoints',
  options: {},
  actsUnasked: false,
  ports: ['sessions', 'guidance', 'checkpoints'],
  needs: ['sessions', 'tools'],
  errors: {
    /** The folder is refused, or the turn has none. */
    CHECKPOINT_MISSING: 404,
    CHECKPOINT_DAMAGED: 409,
    RESTORE_BUSY: 409,
    /** The preview has expired, or a chosen path has changed since. */
    RESTORE_STALE: 409,
    RESTORE_CONFLICT: 409,
    /** A chosen path has an obstacle. */
    RESTORE_BLOCKED: 409,
    /** An earlier restore of the project must first be finished or undone. */
    RESTORE_INTERRUPTED: 409,
    RESTORE_FAILED: 500,
  },
  topics: ['checkpoints'],
  routes: typeOnly<typeof routes & typeof restoreRoutes>(),
} as const satisfies FeatureDeclaration;
