import type { IncomingMessage, ServerResponse } from 'node:http';
import { API_PATH } from '../../../host/contract/api.js';
import { KitError, messageOf } from '../../../host/contract/errors.js';
import type { Seam } from '../../../host/contract/status.js';
import { admitSameSite, type Admission } from '../../../host/http/admission.js';
import { nodeListener } from '../../../host/http/node-listener.js';
import { createRouter, type Route } from '../../../host/http/route.js';
import type { Context } from '../cordis.js';

interface WebServer {
  register(route: {
    kind: 'exact' | 'prefix';
    path: string;
    handler(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void>;
  }): () => void;
}

/** Both members are new in 0.2. */
interface Connection {
  fetch?: {
    register(route: {
      path: string;
      methods: string[];
      requestBody: 'buffered';
      fetch(request: Request): Promise<Response>;
    }): () => unknown;
  };
  requestRejection?(incoming: IncomingMessage): number | undefined;
}

function connectionOf(ctx: Context): Connection | undefined {
  return ctx.get('connection') as Connection | undefined;
}

/** A raw route gets no checks from DSH. On 0.2 we ask it; on 0.1 we repeat the checks it makes for `/api`. */
function admissionFor(ctx: Context, incoming: IncomingMessage): Admission {
  const connection = connectionOf(ctx);
  if (!connection?.requestRejection) {
    return admitSameSite(() => (ctx.get('webRuntime') as { trustedHosts?: string[] } | undefined)?.trustedHosts ?? []);
  }
  return () => {
    const status = connection.requestRejection?.(incoming);
    if (status !== undefined)
      throw new KitError(status === 401 ? 'UNAUTHORIZED' : 'FORBIDDEN', 'DSH refused this request.');
  };
}

export function routeSeam(ctx: Context): Seam {
  const detail = connectionOf(ctx)?.fetch
    ? "connection.fetch, behind DSH's login"
    : 'webServer, behind a Host and Origin check';
  return { name: 'routes', found: true, detail };
}

/** Serves the routes once DSH has a web server. In a headless profile that never happens. */
export function mountRoutes(root: Context, routes: () => readonly Route[], report: (problem: string) => void): void {
  const mountEach = (
    ctx: Context,
    mount: (route: Route, guarded: Connection['fetch']) => (() => unknown) | undefined,
  ): void => {
    for (const route of routes()) {
      try {
        const unmount = mount(route, route.path.startsWith(`/${API_PATH}`) ? connectionOf(ctx)?.fetch : undefined);
        if (unmount) ctx.effect(() => unmount);
      } catch (error) {
        report(`The route ${route.path} is not served: ${messageOf(error)}`);
      }
    }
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
