import type { routes as changesRoutes } from './changes-routes.js';
import type { routes as chatRoutes } from './chat/routes.js';
import type { Merged } from './feature.js';
import type { DeclaredFeature } from './features.js';
import type { routes as feedbackRoutes } from './feedback/routes.js';
import type { routes as languageRoutes } from './language-routes.js';
import type { routes as originalsRoutes } from './originals/routes.js';
import type { CallsOf, Carried } from './route.js';
import type { goneSessionRoutes, routes as settingsRoutes } from './settings/routes.js';

/** Relative, because a runtime may be mounted under a path prefix. */
export const API_PATH = 'api/review-kit/';

/** The routes of the parts that have no switch. */
type CommonRoutes = typeof changesRoutes &
  typeof chatRoutes &
  typeof feedbackRoutes &
  typeof languageRoutes &
  typeof originalsRoutes &
  typeof settingsRoutes &
  typeof goneSessionRoutes;
type AllRoutes = CommonRoutes & Merged<Carried<DeclaredFeature['routes']>>;

/** Routes under {@link API_PATH} that take their input from the query string. */
export type GetRoutes = CallsOf<AllRoutes, 'GET'>;

/** Routes under {@link API_PATH} that take a JSON body. */
export type PostRoutes = CallsOf<AllRoutes, 'POST'>;
