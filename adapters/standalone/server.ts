import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LAUNCH_PARAMETER } from '../../host/contract/launch.js';
import { seamOf } from '../../host/contract/status.js';
import { createHost } from '../../host/create-host.js';
import { admitSameSite, admitWithToken, newToken } from '../../host/http/admission.js';
import { fileRoute } from '../../host/http/file-route.js';
import { nodeListener } from '../../host/http/node-listener.js';
import { createRouter, type Route } from '../../host/http/route.js';
import type { WorkspacePort } from '../../host/ports.js';
import type { Endpoint } from './observer/endpoint.js';
import { LaunchCodes } from './launch-codes.js';
import { FedSessions } from './observer/fed-sessions.js';
import { feedRoute } from './observer/feed.js';
import { createObserverRuntime, type ObserverRuntime } from './observer/runtime.js';

export interface StandaloneOptions {
  dataDir: string;
  /** The one folder whose plan files may be read. */
  workspace?: string | undefined;
  /** Where the files that a plan links to may be read, if not in `workspace`. */
  forLink?: WorkspacePort['forLink'];
  /** Pages and scripts to serve, by path. They hold no data, so they need no token. */
  files?: Record<string, string> | undefined;
  /** 0 for any free port. */
  port: number;
  /** The observer's model. Without one, the observer is paused. */
  endpoint?: Endpoint | undefined;
  /** The largest plan file that may be read. */
  maxPlanBytes?: number | undefined;
  /** More routes to serve behind the token. */
  routes?: readonly Route[] | undefined;
}

export interface StandaloneServer {
  origin: string;
  token: string;
  /** An address to start a browser with. It holds a code that `launchToken` can trade for the token, once. */
  launchAddress(): string;
  /** Takes what the route `observer/feed` takes. Absent without an endpoint. */
  feed: ObserverRuntime['feed'] | undefined;
  close(): Promise<void>;
}

/** The host on a server of its own, on loopback, behind a token that lasts until it stops. */
export async function startStandalone({
  dataDir,
  workspace,
  forLink,
  files = {},
  port,
  endpoint,
  maxPlanBytes,
  routes = [],
}: StandaloneOptions): Promise<StandaloneServer> {
  const token = newToken();
  const observer = endpoint && createObserverRuntime(endpoint);
  const host = createHost({
    dataDir,
    maxPlanBytes,
    ports: {
      // With no endpoint too, so that the observer is paused for want of a model, and not off.
      sessions: new FedSessions().port,
      ...observer?.ports,
      workspaces: {
        roots: () => (workspace === undefined ? [] : [workspace]),
        sessionDirectory: () => workspace,
        forLink,
      },
      diagnose: () => ({
        seams: [
          seamOf('routes', true, { en: 'standalone server, behind a launch token', zh: '独立服务端，受启动令牌保护' }),
        ],
        off: {},
        problems: [],
      }),
    },
  });
  const serveApi = createRouter([...host.routes, feedRoute(observer), ...routes], admitWithToken(token));
  const codes = new LaunchCodes(token);
  const openRoutes = [codes.route, ...Object.entries(files).map(([path, file]) => fileRoute(path, file))];
  const serveOpenly = createRouter(openRoutes, admitSameSite());
  const listener = nodeListener((request) => {
    const { pathname, searchParams } = new URL(request.url);
    // The person came by the printed address, so a code that no browser took is of use only to others.
    if (searchParams.get('token') === token) codes.revokeAll();
    return openRoutes.some(({ path }) => path === pathname) ? serveOpenly(request) : serveApi(request);
  });
  const server = createServer((incoming, outgoing) => void listener(incoming, outgoing)).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    token,
    launchAddress: () => `${origin}/?${LAUNCH_PARAMETER}=${codes.issue()}`,
    feed: observer?.feed,
    async close() {
      server.close().closeAllConnections();
      await host.close();
      await observer?.close();
    },
  };
}
