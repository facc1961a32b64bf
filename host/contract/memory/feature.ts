import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { routes } from './routes.js';

export const memory = {
  id: 'memory',
  options: {},
  actsUnasked: true,
  ports: ['sessions', 'guidance'],
  needs: ['agents', 'sessions'],
  errors: {
    MEMORY_ALREADY_ANSWERED: 409,
  },
  topics: ['memory-candidates', 'memories', 'memories-given'],
  routes: typeOnly<typeof routes>(),
} as const satisfies FeatureDeclaration;
