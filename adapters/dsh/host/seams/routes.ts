import type { IncomingMessage, ServerResponse } from 'node:http';
import { API_PATH } from '../../../../host/contract/api.js';
import { KitError } from '../../../../host/contract/errors.js';
import { seamOf, type Seam } from '../../../../host/contract/status.js';
import { problemOf, type Problem } from '../../../../host/contract/wording/problems.js';
import { admitSameSite, type Admission } from '../../../../host/http/admission.js';
import { nodeListener } from '../../../../host/http/node-listener.js';
import { createRouter, type Route } from '../../../../host/http/route.js';
import type { Context } from '../../cordis.js';

interface WebServer {
  register(route: {
    kind: 'exact' | 'prefix';
    path: string;
    handler(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void>;
  }): () => void;
}

/** All three are new in 0.2. */
interface Connection {
  fetch?: {
    register(route: {
      path: string;
      methods: string[];
      requestBody: 'buffered';
      fetch(request: Request): Promise<Response>;
    }): () => unknown;
  };
  /** Lets only the owner through. Later 0.2 drops it. */
  requestRejection?(incoming: IncomingMessage): number | undefined;
  /** Lets the guests of a shared session through too. */
  admit?(incoming: IncomingMessage): { rejection: number } | { peer: { principal?: { kind: string } } };
}

function connectionOf(ctx: Context): Connection | undefined {
  return ctx.get('connection') as Connection | undefined;
}

function rejectionOf(connection: Connection, incoming: IncomingMessage): number | undefined {
  if (connection.requestRejection) return connection.requestRejection(incoming);
  const admission = connection.admit?.(incoming) ?? { rejection: 403 };
  if ('rejection' in admission) return admission.rejection;
  return admission.peer.principal?.kind === 'owner' ? undefined : 403;
}

/** DSH does not keep a raw route to its owner. On 0.2 we ask it; on 0.1 we repeat the checks it makes for `/api`. */
function admissionFor(ctx: Context, incoming: IncomingMessage): Admission {
  const connection = connectionOf(ctx);
  if (!connection?.fetch && !connection?.requestRejection) {
    return admitSameSite(() => (ctx.get('webRuntime') as { trustedHosts?: string[] } | undefined)?.trustedHosts ?? []);
  }
  return () => {
    const status = rejectionOf(connection, incoming);
    if (status !== undefined)
      throw new KitError(status === 401 ? 'UNAUTHORIZED' : 'FORBIDDEN', 'DSH refused this request.', {
        params: { reason: 'refused-by-runtime' },
      });
  };
}

export function routeSeam(ctx: Context): Seam {
  const variant = connectionOf(ctx)?.fetch
    ? { en: "connection.fetch, behind DSH's login", zh: 'connection.fetch，受 DSH 登录保护' }
    : { en: 'webServer, behind a Host and Origin check', zh: 'webServer，会检查 Host 和 Origin' };
  return seamOf('routes', true, variant);
}

/**
 * Serves the routes once DSH has a web server. In a headless profile that never happens.
 * `routes` is read again whenever `watch` calls its listener.
 */
export function mountRoutes(
  root: Context,
  routes: () => readonly Route[],
  watch: (listener: () => void) => () => void,
  report: (problem: Problem) => void,
): void {
  const mountEach = (
    ctx: Context,
    mount: (route: Route, guarded: Connection['fetch']) => (() => unknown) | undefined,
  ): void => {
    const mounted = new Map<Route, (() => unknown) | undefined>();
    const serve = (wanted: readonly Route[]): void => {
      for (const [route, unmount] of mounted) {
        if (wanted.includes(route)) continue;
        mounted.delete(route);
        unmount?.();
      }
      for (const route of wanted.filter((route) => !mounted.has(route))) {
        try {
          mounted.set(
            route,
            mount(route, route.path.startsWith(`/${API_PATH}`) ? connectionOf(ctx)?.fetch : undefined),
          );
        } catch (error) {
          report(problemOf({ en: `The route ${route.path} is not served`, zh: `未能提供路由 ${route.path}` }, error));
        }
      }
    };
    ctx.effect(() => {
      serve(routes());
      const stop = watch(() => serve(routes()));
      return () => {
        stop();
        serve([]);
      };
    });
  };

  root.inject(['connection'], (ctx) => {
    mountEach(ctx, (route, guarded) =>
      guarded?.register({
        path: route.path,
        methods: [route.method],
        requestBody: 'buffered',
        fetch: (request) => route.handle(request),
      }),
    );
  });
  // Waits for `connection` too, or a 0.2 route would be open until DSH's login is ready.
  root.inject(['connection', 'webServer'], (ctx) => {
    mountEach(ctx, (route, guarded) => {
      if (guarded) return undefined;
      return (ctx.get('webServer') as WebServer).register({
        kind: route.isPrefix ? 'prefix' : 'exact',
        path: route.path,
        handler: (incoming, outgoing) =>
          nodeListener(createRouter([route], admissionFor(ctx, incoming)))(incoming, outgoing),
      });
    });
  });
}
