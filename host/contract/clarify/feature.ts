import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { routes } from './routes.js';

export const clarify = {
  id: 'clarify',
  options: {
    /** Whether a new session starts with clarification switched on. */
    clarifyNewSessions: false,
  },
  actsUnasked: false,
  ports: ['sessions', 'guidance'],
  needs: ['instructions', 'tools', 'sessions'],
  errors: {
    CLARIFY_ANSWERS_DIFFER: 409,
    CLARIFY_CARD_UNREADABLE: 409,
  },
  topics: ['clarify'],
  routes: typeOnly<typeof routes>(),
} as const satisfies FeatureDeclaration;
