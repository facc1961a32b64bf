import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { routes } from './routes.js';

export const branches = {
  id: 'branches',
  options: {},
  actsUnasked: false,
  ports: ['sessions', 'branches'],
  needs: ['branching', 'agents', 'sessions'],
  errors: {
    BRANCH_NO_MESSAGE: 404,
    BRANCH_NOT_TYPED: 409,
    BRANCH_EMPTY: 400,
    BRANCH_IMAGE_REFUSED: 409,
    BRANCH_FAILED: 502,
  },
  topics: ['branches'],
  routes: typeOnly<typeof routes>(),
} as const satisfies FeatureDeclaration;
