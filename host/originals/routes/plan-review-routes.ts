import { jsonRoute, type Route } from '../../http/route.js';

/** The paths that `@andrewhmir/dsh-plan-review` serves, for scripts written against it. */
export function planReviewRoutes(fileRoute: Route): Route[] {
  const routes = [{ ...fileRoute, path: '/plan-review/file' }, jsonRoute('GET', '/plan-review/ping', () => ({}))];
  return routes.map((route) => ({ ...route, inheritedBy: 'planReview' }));
}
