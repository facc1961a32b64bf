import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { feedRoutes, routes } from './routes.js';

export const observer = {
  id: 'observer',
  options: {},
  actsUnasked: true,
  ports: ['sessions'],
  needs: ['models', 'agents', 'sessions'],
  errors: {
    OBSERVER_BUSY: 409,
    OBSERVER_PAUSED: 409,
    OBSERVER_NOTHING_TO_CHECK: 409,
    OBSERVER_UNKNOWN_MODEL: 400,
  },
  topics: ['observer'],
  routes: typeOnly<typeof routes & typeof feedRoutes>(),
} as const satisfies FeatureDeclaration;
