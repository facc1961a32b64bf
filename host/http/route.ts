import { setImmediate } from 'node:timers/promises';
import { API_PATH } from '../contract/api.js';
import { COMMON_ERRORS, KitError, messageOf, type ErrorCode, type ErrorReply } from '../contract/errors.js';
import { FEATURES } from '../contract/features.js';
import type { RouteDeclaration, RouteTable } from '../contract/route.js';
import type { FeatureId } from '../contract/status.js';
import { wordsOf } from '../contract/wording/index.js';
import type { Admission } from './admission.js';
import { queryOf, readJson, validate } from './input.js';

export interface Route {
  /** Only the routes of replaced plugins take any method. */
  method: 'GET' | 'POST' | 'ANY';
  /** With its leading slash. */
  path: string;
  /** It also serves every path beneath its own. */
  isPrefix?: boolean;
  /** The path is that of the plugin which this feature replaces, and must be left to it while it is installed. */
  inheritedBy?: FeatureId;
  /** Serves a request that was already admitted. Never rejects. */
  handle(request: Request): Promise<Response>;
}

/** One for each route of a table. It is given what the route's schema let through. */
export type Handlers<Table> = {
  [Name in keyof Table]: Table[Name] extends RouteDeclaration<unknown, unknown, infer Checked, infer Output>
    ? (input: Checked, request: Request) => Output | Promise<Output | Response>
    : never;
};

const featureErrors = Object.values(FEATURES).map(({ errors }) => errors);
const ERROR_STATUS = Object.assign({}, COMMON_ERRORS, ...featureErrors) as Record<ErrorCode, number>;

/** The HTTP status that carries a failure. */
export function statusOf(cause: unknown): number {
  return ERROR_STATUS[cause instanceof KitError ? cause.code : 'INTERNAL'];
}

const JSON_HEADERS = {
  'content-type': 'application/json',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
};
const ITEMS_AT_ONCE = 500;

export function json(body: object, status: number): Response {
  return Response.json(body, { status, headers: JSON_HEADERS });
}

/** It pauses, because a reader that is always ready would take all the parts in one turn of the event loop. */
function streamOf(parts: Uint8Array[]): ReadableStream<Uint8Array> {
  return new ReadableStream({
    async pull(controller): Promise<void> {
      await setImmediate();
      const part = parts.shift();
      if (part) controller.enqueue(part);
      else controller.close();
    },
  });
}

/** A result with a list that may be too long to encode in one go without stalling the runtime. */
export async function successWithList(
  rest: object,
  name: string,
  items: Iterable<object> | AsyncIterable<object>,
): Promise<Response> {
  const parts = [Buffer.from(`${JSON.stringify({ ok: true, ...rest }).slice(0, -1)},${JSON.stringify(name)}:[`)];
  const batch: object[] = [];
  const encodeBatch = (): void => {
    const separator = parts.length > 1 ? ',' : '';
    parts.push(Buffer.from(separator + JSON.stringify(batch.splice(0)).slice(1, -1)));
  };
  for await (const item of items) {
    if (batch.push(item) < ITEMS_AT_ONCE) continue;
    encodeBatch();
    await setImmediate();
  }
  if (batch.length > 0) encodeBatch();
  parts.push(Buffer.from(']}'));
  return new Response(streamOf(parts), { headers: JSON_HEADERS });
}

export function longSuccess({ items, ...rest }: { items: readonly object[] }): Promise<Response> {
  return successWithList(rest, 'items', items);
}

/** A handler's result as a reply. One that is a reply already, such as a file, goes as it is. */
export function success(result: object): Response {
  return result instanceof Response ? result : json({ ok: true, ...result }, 200);
}

export function errorResponse(cause: unknown): Response {
  const { code, message, params } = cause instanceof KitError ? cause : new KitError('INTERNAL', messageOf(cause));
  const error = { code, message, params, words: wordsOf(cause) };
  return json({ ok: false, error } satisfies ErrorReply, statusOf(cause));
}

/** A route that answers `{ ok: true, ...result }`, or the error envelope. */
export function jsonRoute(
  method: Route['method'],
  path: string,
  run: (request: Request) => object | Promise<object>,
): Route {
  return {
    method,
    path,
    async handle(request) {
      try {
        return success(await run(request));
      } catch (error) {
        return errorResponse(error);
      }
    },
  };
}

/** Joins declared routes to their handlers. `bodyLimits` replaces a declared limit with one known only at run time. */
export function serve<Table extends RouteTable>(
  table: Table,
  handlers: NoInfer<Handlers<Table>>,
  bodyLimits: { [Name in keyof Table]?: () => number } = {},
): Route[] {
  return Object.entries(table).map(([name, { method, schema, maxBodyBytes }]) => {
    const handler = handlers[name] as (input: unknown, request: Request) => object | Promise<object>;
    return jsonRoute(method, `/${API_PATH}${name}`, async (request) => {
      const input = method === 'GET' ? queryOf(request) : await readJson(request, bodyLimits[name]?.() ?? maxBodyBytes);
      return handler(validate(schema, input), request);
    });
  });
}

/** One handler over a route table. Admission comes first, so a stranger learns nothing of the routes. */
export function createRouter(routes: readonly Route[], admit: Admission): (request: Request) => Promise<Response> {
  const byPath = new Map(routes.map((route) => [route.path, route]));
  return async (request) => {
    try {
      admit(request);
      const { pathname } = new URL(request.url);
      const route =
        byPath.get(pathname) ?? routes.find(({ path, isPrefix }) => isPrefix && pathname.startsWith(`${path}/`));
      if (!route)
        throw new KitError('NOT_FOUND', `There is no route ${pathname}.`, {
          params: { reason: 'no-route', path: pathname },
        });
      if (route.method !== 'ANY' && route.method !== request.method)
        throw new KitError('METHOD_NOT_ALLOWED', `${pathname} takes ${route.method}.`);
      return await route.handle(request);
    } catch (error) {
      return errorResponse(error);
    }
  };
}
