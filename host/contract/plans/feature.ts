import type { FeatureDeclaration } from '../feature.js';
import { typeOnly } from '../route.js';
import type { routes } from './routes.js';

export const plans = {
  id: 'planReview',
  options: {
    /** Also review plans from the runtime's own plan mode. */
    nativePlanReview: true,
  },
  actsUnasked: false,
  ports: [],
  needs: [],
  errors: {
    PLAN_NOT_FOUND: 404,
    PLAN_OUTSIDE_WORKSPACE: 403,
    PLAN_LINKS_OUTSIDE: 403,
    PLAN_AMBIGUOUS_PATH: 409,
    PLAN_WRONG_EXTENSION: 415,
    PLAN_NOT_A_FILE: 415,
    PLAN_TOO_LARGE: 413,
    PLAN_BINARY: 415,
    PLAN_WRONG_ENCODING: 415,
    PLAN_UNREADABLE: 403,
    LINK_TO_SECRET: 403,
    LINK_NOT_A_PICTURE: 415,
  },
  topics: ['plans'],
  routes: typeOnly<typeof routes>(),
} as const satisfies FeatureDeclaration;
