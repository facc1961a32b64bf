// A strict double of DSH 0.2's host, on real Cordis. Written from deepseek-ai/deepseek-harness:
//   packages/client/connection/src/rpc-host.ts@1fdd612, http-bridge.ts@ba0da1c   routes and login
//   docs/upgrade-guide/v0.2.2-rc.2/connection-page-peer/guide.md@e7a31d7         late: `admit`, and guests
//   packages/interaction/tool-ask-user/src/timed.ts@5157e32                      question results
//   packages/interaction/user-questions/src/index.ts@02a1e01                     late answers
//   packages/plan/plan-mode/src/index.ts@00deef7                                 exit_plan_mode, agent/pre-step
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Context } from '@deepseek-ai/cordis';
import * as plugin from '../../../dist/plugin.js';
import { scratch } from '../paths.js';
import { commandsWith } from './commands.js';
import { Runtime } from './runtime.js';

/** 0.2 can be mounted under a path prefix. */
export const PREFIX = '/mounted';
export const COOKIE = 'dsh-session=signed';
/** Of someone that a session is shared with. Only late 0.2 knows it. */
export const GUEST_COOKIE = 'dsh-guest=signed';
/** As given with `--trusted-host`. */
export const TRUSTED_HOST = 'dsh.test';
export const SESSION_ID = 'session-double';

function admit({ headers }) {
  const isForeign =
    !(/^127\.0\.0\.1:/.test(headers.host) || headers.host === TRUSTED_HOST) ||
    headers['sec-fetch-site'] === 'cross-site' ||
    (headers.origin ?? `http://${headers.host}`) !== `http://${headers.host}`;
  if (isForeign) return { rejection: 403 };
  const kind = headers.cookie?.includes(COOKIE) ? 'owner' : headers.cookie?.includes(GUEST_COOKIE) && 'guest';
  return kind ? { peer: { principal: { kind } } } : { rejection: 401 };
}

function requestRejection(request) {
  const { rejection, peer } = admit(request);
  return rejection ?? (peer.principal.kind === 'owner' ? undefined : 403);
}

function register(table, route) {
  if (table.has(route.path)) throw new Error(`duplicate route ${route.path}`);
  table.set(route.path, route);
  return () => table.delete(route.path);
}

function connectionService(generation, guarded) {
  return {
    ...(generation === 'late' ? { admit } : { requestRejection }),
    fetch: {
      register(route) {
        if (!/^\/api(?:\/[A-Za-z0-9_$.-]+)+$/.test(route.path))
          throw new Error(`invalid exact Fetch route ${route.path}`);
        if (route.methods.length === 0 || !route.methods.every((method) => ['GET', 'HEAD', 'POST'].includes(method)))
          throw new Error('invalid methods');
        if (route.requestBody !== 'buffered' && route.methods.includes('GET')) throw new Error('a GET cannot stream');
        return register(guarded, route);
      },
    },
    get rpc() {
      throw new Error('cannot get property "webServer" without inject');
    },
  };
}

async function serveGuarded(route, request, response) {
  const body = await buffer(request);
  const connected = new AbortController();
  response.once('close', () => connected.abort());
  // DSH passes a placeholder authority, so a route cannot trust its URL's host.
  const reply = await route.fetch(
    new Request(new URL(request.url, 'http://dsh.internal'), {
      method: request.method,
      headers: request.headers,
      signal: connected.signal,
      ...(body.length > 0 && { body }),
    }),
  );
  response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(Buffer.from(await reply.arrayBuffer()));
}

const failure = (message) => ({ isError: true, error: { message } });

/** What each tool makes of the person's answer, or of a dismissal. */
function toolResult(generation, question, reply) {
  if (!question.intent)
    return [
      'ask_user_question',
      { questions: [question] },
      reply ? { isError: false, value: reply } : failure('the user cancelled ask_user_question'),
    ];
  const [answer] = reply?.answers ?? [];
  const dismissed =
    generation === 'late'
      ? { isError: false, value: { approved: false } }
      : failure('The user dismissed the plan review');
  const isApproved = answer?.selected[0] === 'Approve' && answer.custom === undefined;
  const result = !answer
    ? dismissed
    : isApproved
      ? { isError: false, value: { approved: true } }
      : failure(`The user chose to keep planning; their feedback: ${answer.custom}`);
  return ['exit_plan_mode', { plan: question.detail }, result];
}

/**
 * Loads the built host bundle. `without` names services to leave out, and `services` adds to them or, as a function of
 * the usual ones, changes them. `pages` maps paths to the app's own files. Unless it `holdsLogs`, a
 * session has no `snapshotEvents()`.
 */
export async function startHostDouble(
  generation,
  { pages = {}, without = [], rows = [], config, holdsLogs = true, services: more = {} } = {},
) {
  const ctx = new Context();
  const home = scratch();
  const workspace = scratch();
  const movedTo = scratch();
  const guarded = new Map();
  const raw = new Map();
  const runtime = new Runtime(ctx, generation, workspace);
  runtime.holdsLogs = holdsLogs;
  const agent = runtime.start({ id: SESSION_ID });
  const usual = {
    ...runtime.services,
    dshHomePath: (...segments) => join(home, ...segments),
    connection: connectionService(generation, guarded),
    webServer: { register: (route) => register(raw, route) },
    commands: commandsWith(),
    loader: { entries: () => rows.values() },
    ...(generation === 'late' && { workingDirectory: { get: () => movedTo } }),
  };
  const services = { ...usual, ...(typeof more === 'function' ? more(usual) : more) };
  // From a plugin of their own, as in DSH, so that reading one without `inject` throws.
  await ctx.plugin((owner) =>
    Object.entries(services).forEach(([name, service]) => without.includes(name) || owner.provide(name, service)),
  );
  const fiber = await ctx.plugin(plugin, config);

  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(PREFIX.length);
    const [path] = request.url.split('?');
    const route =
      raw.get(path) ?? [...raw.values()].find((other) => other.kind === 'prefix' && path.startsWith(`${other.path}/`));
    // Late 0.2 asks for a login before a raw route too, but any will do.
    const rejection = route && generation === 'late' && admit(request).rejection;
    if (route) return rejection ? response.writeHead(rejection).end() : route.handler(request, response);
    if (!path.startsWith('/api/'))
      return response.writeHead(path in pages ? 200 : 404, { 'set-cookie': `${COOKIE}; HttpOnly` }).end(pages[path]);
    const status = requestRejection(request) ?? (guarded.get(path)?.methods.includes(request.method) ? undefined : 404);
    return status ? response.writeHead(status).end() : serveGuarded(guarded.get(path), request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const url = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  return {
    ctx,
    runtime,
    agent,
    url,
    dataDir: join(home, 'dsh-review-kit'),
    /** Calls a route of the kit, logged in. With a body, it is a POST. */
    async kit(route, body) {
      const init = {
        headers: { cookie: COOKIE, 'content-type': 'application/json' },
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
      };
      const response = await fetch(route.startsWith('/') ? `${url}${route}` : `${url}/api/review-kit/${route}`, init);
      return { ...(await response.json()), status: response.status };
    },
    workspace,
    sessionDirectory: generation === 'late' ? movedTo : workspace,
    routeCount: () => guarded.size + raw.size,
    unload: () => fiber.dispose(),
    settle: (question, reply) => agent.finishTool(...toolResult(generation, question, reply)),
    timeOut: (question) =>
      agent.finishTool(
        'ask_user_question',
        { questions: [question] },
        { isError: false, value: { pending: true, callId: 'call' } },
      ),
    answerLate(question, { answers }) {
      const text = JSON.stringify({
        kind: 'answer_to_pending_question',
        tool: 'ask_user_question',
        callId: 'call',
        questions: [question],
        answers,
      });
      agent.inject({
        id: 'reply',
        role: 'user',
        content: [{ type: 'text', text }],
        source: { kind: 'user-question-reply', callId: 'call', outcome: 'answered' },
      });
      return agent.step();
    },
    async close() {
      server.close().closeAllConnections();
      await fiber.dispose();
    },
  };
}
