import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createHost } from '../../host/create-host.js';
import { admitSameSite, admitWithToken } from '../../host/http/admission.js';
import { fileRoute } from '../../host/http/file-route.js';
import { nodeListener } from '../../host/http/node-listener.js';
import { createRouter } from '../../host/http/route.js';

export interface StandaloneOptions {
  dataDir: string;
  /** The one folder whose plan files may be read. */
  workspace: string;
  /** Pages and scripts to serve, by path. They hold no data, so they need no token. */
  files: Record<string, string>;
  /** 0 for any free port. */
  port: number;
}

export interface StandaloneServer {
  origin: string;
  token: string;
  close(): Promise<void>;
}

/** The host on a server of its own, on loopback, behind a token that lasts until it stops. */
export async function startStandalone({
  dataDir,
  workspace,
  files,
  port,
}: StandaloneOptions): Promise<StandaloneServer> {
  const token = randomBytes(24).toString('base64url');
  const host = createHost({
    dataDir,
    admit: admitWithToken(token),
    ports: {
      workspaces: { roots: () => [workspace], sessionDirectory: () => workspace },
      diagnose: () => ({
        seams: [{ name: 'routes', found: true, detail: 'standalone server, behind a launch token' }],
        off: {},
        problems: [],
      }),
    },
  });
  const serveFile = createRouter(
    Object.entries(files).map(([path, file]) => fileRoute(path, file)),
    admitSameSite(),
  );
  const listener = nodeListener((request) =>
    Object.hasOwn(files, new URL(request.url).pathname) ? serveFile(request) : host.fetch(request),
  );
  const server = createServer((incoming, outgoing) => void listener(incoming, outgoing)).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    token,
    async close() {
      server.close().closeAllConnections();
      await host.close();
    },
  };
}
