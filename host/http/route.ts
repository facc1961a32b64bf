import type { GenericSchema } from 'valibot';
import { API_PATH, type GetRoutes, type PostRoutes } from '../contract/api.js';
import { errorStatus, KitError, messageOf, type ErrorReply } from '../contract/errors.js';
import { DEFAULT_MAX_BODY_BYTES } from '../contract/limits.js';
import type { FeatureId } from '../contract/status.js';
import type { Admission } from './admission.js';
import { readJson, validate } from './input.js';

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

type Handler<Input, Output> = (input: Input) => Output | Promise<Output>;

export function json(body: object, status: number): Response {
  return Response.json(body, { status, headers: { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' } });
}

/** A handler's result as a reply. One that is a reply already, such as a file, goes as it is. */
export function success(result: object): Response {
  return result instanceof Response ? result : json({ ok: true, ...result }, 200);
}

export function errorResponse(cause: unknown): Response {
  const { code, message } = cause instanceof KitError ? cause : new KitError('INTERNAL', messageOf(cause));
  return json({ ok: false, error: { code, message } } satisfies ErrorReply, errorStatus[code]);
}

/** A route that answers `{ ok: true, ...result }`, or the error envelope. */
export function jsonRoute(method: Route['method'], path: string, run: Handler<Request, object>): Route {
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

export function getRoute<Name extends keyof GetRoutes>(
  name: Name,
  schema: GenericSchema<unknown, GetRoutes[Name]['input']>,
  handler: (
    input: GetRoutes[Name]['input'],
    request: Request,
  ) => GetRoutes[Name]['output'] | Promise<GetRoutes[Name]['output']>,
): Route {
  return jsonRoute('GET', `/${API_PATH}${name}`, (request) =>
    handler(validate(schema, Object.fromEntries(new URL(request.url).searchParams)), request),
  );
}

export function postRoute<Name extends keyof PostRoutes>(
  name: Name,
  schema: GenericSchema<unknown, PostRoutes[Name]['input']>,
  handler: Handler<PostRoutes[Name]['input'], PostRoutes[Name]['output']>,
  maxBytes: number | (() => number) = DEFAULT_MAX_BODY_BYTES,
): Route {
  return jsonRoute('POST', `/${API_PATH}${name}`, async (request) =>
    handler(validate(schema, await readJson(request, typeof maxBytes === 'number' ? maxBytes : maxBytes()))),
  );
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
      if (!route) throw new KitError('NOT_FOUND', `There is no route ${pathname}.`);
      if (route.method !== 'ANY' && route.method !== request.method)
        throw new KitError('METHOD_NOT_ALLOWED', `${pathname} takes ${route.method}.`);
      return await route.handle(request);
    } catch (error) {
      return errorResponse(error);
    }
  };
}
