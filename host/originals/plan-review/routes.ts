import { API_PATH } from '../../contract/api.js';
import { FEATURES } from '../../contract/features.js';
import { jsonRoute, type Route } from '../../http/route.js';

/** The paths that `@andrewhmir/dsh-plan-review` serves, for scripts written against it. */
export function planReviewRoutes(planRoutes: readonly Route[]): Route[] {
  const file = planRoutes.filter(({ path }) => path === `/${API_PATH}plans/file`);
  const routes = [
    ...file.map((route) => ({ ...route, path: '/plan-review/file' })),
    jsonRoute('GET', '/plan-review/ping', () => ({})),
  ];
  return routes.map((route) => ({ ...route, inheritedBy: FEATURES.plans.id }));
}
