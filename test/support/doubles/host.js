// A strict double of DSH 0.2's host, on real Cordis. Written from deepseek-ai/deepseek-harness:
//   packages/client/connection/src/rpc-host.ts@1fdd612, http-bridge.ts@ba0da1c   routes and login
//   packages/interaction/tool-ask-user/src/timed.ts@5157e32                      question results
//   packages/interaction/user-questions/src/index.ts@02a1e01                     late answers
//   packages/plan/plan-mode/src/index.ts@00deef7                                 exit_plan_mode, agent/pre-step
//   docs/cookbook/adding-a-tool.md@09604ac                                       message sources
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Context } from '@deepseek-ai/cordis';
import * as plugin from '../../../dist/plugin.js';
import { scratch } from '../paths.js';

/** 0.2 can be mounted under a path prefix. */
export const PREFIX = '/mounted';
export const COOKIE = 'dsh-session=signed';
export const SESSION_ID = 'session-double';

function requestRejection({ headers }) {
  const isForeign =
    !/^127\.0\.0\.1:/.test(headers.host) ||
    headers['sec-fetch-site'] === 'cross-site' ||
    (headers.origin ?? `http://${headers.host}`) !== `http://${headers.host}`;
  return isForeign ? 403 : headers.cookie?.includes(COOKIE) ? undefined : 401;
}

function register(table, route) {
  if (table.has(route.path)) throw new Error(`duplicate route ${route.path}`);
  table.set(route.path, route);
  return () => table.delete(route.path);
}

function connectionService(guarded) {
  return {
    requestRejection,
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
  // DSH passes a placeholder authority, so a route cannot trust its URL's host.
  const reply = await route.fetch(
    new Request(new URL(request.url, 'http://dsh.internal'), {
      method: request.method,
      headers: request.headers,
      ...(body.length > 0 && { body }),
    }),
  );
  response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(Buffer.from(await reply.arrayBuffer()));
}

/** The agent loop, reduced to what reaches the model: `requests` holds each step's new messages. */
class Agent {
  id = SESSION_ID;
  requests = [];
  #inbox = [];
  #ctx;

  constructor(ctx, cwd) {
    this.#ctx = ctx;
    this.session = { header: { cwd, version: 4 } };
  }

  #admit(message) {
    if (!message.id || message.role !== 'user' || !Array.isArray(message.content)) throw new Error('malformed message');
    if (message.source.kind === 'plugin') throw new Error('session format 4 rejects the plugin source');
    return message;
  }

  steer(message) {
    this.#inbox.push(this.#admit(message));
  }

  async step(...toolResults) {
    const messages = this.#inbox.splice(0);
    const decision = await this.#ctx.waterfall('agent/pre-step', { agent: this, messages }, async () => ({
      kind: 'enter',
      messages,
    }));
    this.requests.push([...toolResults, ...decision.messages.map((message) => this.#admit(message).content[0].text)]);
  }

  finishTool(name, input, result) {
    this.#ctx.emit('tools/result', Object.freeze({ name, arguments: input, agent: this, callId: 'call' }), result);
    return this.step(result.isError ? `Error: ${result.error.message}` : JSON.stringify(result.value));
  }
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

/** Loads the built host bundle. `without` names services to leave out; `pages` maps paths to the app's own files. */
export async function startHostDouble(generation, { pages = {}, without = [], rows = [], config } = {}) {
  const ctx = new Context();
  const [home, workspace, movedTo] = [scratch(), scratch(), scratch()];
  const [guarded, raw] = [new Map(), new Map()];
  const agent = new Agent(ctx, workspace);
  const services = {
    dshHomePath: (...segments) => join(home, ...segments),
    connection: connectionService(guarded),
    webServer: { register: (route) => register(raw, route) },
    agents: { get: (id) => (id === agent.id ? agent : undefined) },
    workspaceRegistry: { list: () => [{ id: 'w', path: workspace }] },
    sandboxPolicy: { workspaceRoot: '/' },
    loader: { entries: () => rows.values() },
    ...(generation === 'late' && { workingDirectory: { get: () => movedTo } }),
  };
  // From a plugin of their own, as in DSH, so that reading one without `inject` throws.
  await ctx.plugin((owner) =>
    Object.entries(services).forEach(([name, service]) => without.includes(name) || owner.provide(name, service)),
  );
  const fiber = await ctx.plugin(plugin, config);

  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${PREFIX}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(PREFIX.length);
    const [path] = request.url.split('?');
    if (raw.has(path)) return raw.get(path).handler(request, response);
    if (!path.startsWith('/api/'))
      return response.writeHead(path in pages ? 200 : 404, { 'set-cookie': `${COOKIE}; HttpOnly` }).end(pages[path]);
    const status = requestRejection(request) ?? (guarded.get(path)?.methods.includes(request.method) ? undefined : 404);
    return status ? response.writeHead(status).end() : serveGuarded(guarded.get(path), request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  return {
    agent,
    workspace,
    sessionDirectory: generation === 'late' ? movedTo : workspace,
    url: `http://127.0.0.1:${server.address().port}${PREFIX}`,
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
      agent.steer({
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
