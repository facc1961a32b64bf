import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createHost } from '../../host/create-host.js';
import { admitSameSite, admitWithToken } from '../../host/http/admission.js';
import { fileRoute } from '../../host/http/file-route.js';
import { nodeListener } from '../../host/http/node-listener.js';
import { createRouter, type Route } from '../../host/http/route.js';
import type { Endpoint } from './endpoint.js';
import { createObserverRuntime, feedRoute, type ObserverRuntime } from './observer-runtime.js';

export interface StandaloneOptions {
  dataDir: string;
  /** The one folder whose plan files may be read. */
  workspace?: string | undefined;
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
  /** Takes what the route `observer/feed` takes. Absent without an endpoint. */
  feed: ObserverRuntime['feed'] | undefined;
  close(): Promise<void>;
}

/** The host on a server of its own, on loopback, behind a token that lasts until it stops. */
export async function startStandalone({
  dataDir,
  workspace,
  files = {},
  port,
  endpoint,
  maxPlanBytes,
  routes = [],
}: StandaloneOptions): Promise<StandaloneServer> {
  const token = randomBytes(24).toString('base64url');
  const observer = endpoint && createObserverRuntime(endpoint);
  const host = createHost({
    dataDir,
    maxPlanBytes,
    ports: {
      ...observer?.ports,
      workspaces: { roots: () => (workspace === undefined ? [] : [workspace]), sessionDirectory: () => workspace },
      diagnose: () => ({
        seams: [{ name: 'routes', found: true, detail: 'standalone server, behind a launch token' }],
        off: {},
        problems: [],
      }),
    },
  });
  const serveApi = createRouter([...host.routes, feedRoute(observer), ...routes], admitWithToken(token));
  const serveFile = createRouter(
    Object.entries(files).map(([path, file]) => fileRoute(path, file)),
    admitSameSite(),
  );
  const listener = nodeListener((request) =>
    Object.hasOwn(files, new URL(request.url).pathname) ? serveFile(request) : serveApi(request),
  );
  const server = createServer((incoming, outgoing) => void listener(incoming, outgoing)).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    feed: observer?.feed,
    async close() {
      server.close().closeAllConnections();
      await host.close();
      await observer?.close();
    },
  };
}
