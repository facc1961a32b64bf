import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { routes } from './routes.js';

export const reviews = {
  id: 'reviews',
  options: {},
  actsUnasked: false,
  ports: ['sessions', 'guidance'],
  needs: ['agents', 'sessions'],
  errors: {
    REVIEW_NOTHING_YET: 409,
    REVIEW_FILE_PENDING: 409,
  },
  topics: ['review', 'reviews'],
  routes: typeOnly<typeof routes>(),
} as const satisfies FeatureDeclaration;
