import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { dirname, join } from 'node:path';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { admitSameSite, createHost } from '../../host/index.ts';
import { scratch } from './paths.js';
import './source-workers.js';

/** A host over a scratch workspace. `get` and `post` resolve to the reply's body and its `status`. */
export function testHost({ ports, ...options } = {}) {
  const [dataDir, workspace] = [options.dataDir ?? scratch(), scratch()];
  const host = createHost({
    dataDir,
    admit: admitSameSite(),
    ports: { workspaces: { roots: () => [workspace], sessionDirectory: () => undefined }, ...ports },
    ...options,
  });
  const send = async (path, init) => {
    const response = await host.fetch(new Request(new URL(path, 'http://127.0.0.1:3000/api/review-kit/'), init));
    return { ...(await response.json()), status: response.status };
  };
  return {
    host,
    dataDir,
    workspace,
    send,
    get: (path, query = {}) => send(`${path}?${new URLSearchParams(query)}`),
    post: (path, body) =>
      send(path, { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
    write(name, content) {
      mkdirSync(dirname(join(workspace, name)), { recursive: true });
      writeFileSync(join(workspace, name), content);
      return join(workspace, name);
    },
  };
}

/** The data of every record in one of the host's collections. */
export function recordsIn(dataDir, collection) {
  const folder = join(dataDir, collection);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')).data);
}

/** Every route of the host, as `[method, path]`. */
export const hostRoutes = createHost({ dataDir: 'unused' }).routes.map(({ method, path, isPrefix }) => [
  method === 'ANY' ? 'POST' : method,
  isPrefix ? `${path}/status` : path,
]);

export const FOREIGN_HEADERS = [
  { host: 'foreign.example' },
  { origin: 'http://foreign.example' },
  { origin: 'null' },
  { 'sec-fetch-site': 'cross-site' },
];

/** The status of a request to a server on loopback. `fetch` would not send a chosen Host header. */
export function statusOf(origin, method, path, headers) {
  return new Promise((resolve, reject) => {
    request(
      `${origin}${path}`,
      { method, agent: false, headers: { 'content-type': 'application/json', ...headers } },
      (response) => resolve(response.resume().statusCode),
    )
      .on('error', reject)
      .end(method === 'POST' ? '{}' : undefined);
  });
}

export function sampleComment(text, more = {}) {
  const anchor = {
    version: 'v',
    start: 0,
    end: 4,
    quote: 'Plan',
    lines: [1, 1],
    exact: 'Plan',
    prefix: '',
    suffix: '',
    repeated: false,
  };
  return { id: 'c1', kind: 'comment', text, anchor, ...more };
}

const listen = () => () => {};

/** A runtime in which nothing ever happens, so that the features which follow sessions are on. */
export const IDLE_PORTS = {
  sessions: new FedSessions().port,
  guidance: { instruct: listen, keepInformed: listen, guard: listen, holdGoal() {} },
  observer: { onRequest: listen, onClosed: listen, models: async () => [], hasModel: async () => false },
};
