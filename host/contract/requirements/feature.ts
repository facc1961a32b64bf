import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { routes } from './routes.js';

export const requirements = {
  id: 'requirements',
  options: {},
  actsUnasked: true,
  ports: ['sessions'],
  needs: ['tools', 'agents', 'sessions'],
  errors: {
    MOOD_SESSION_NOT_FOUND: 404,
    MOOD_INVALID: 400,
    MOOD_DISABLED: 409,
    MOOD_STORAGE: 507,
    MOOD_NO_REQUEST: 409,
    MOOD_STALE_REQUEST: 409,
    MOOD_STALE: 409,
    REQUIREMENT_CHANGED: 409,
    REQUIREMENTS_FULL: 409,
    REQUIREMENTS_NOT_RECORDED: 409,
  },
  topics: ['requirements'],
  routes: typeOnly<typeof routes>(),
} as const satisfies FeatureDeclaration;
