import type { IncomingMessage, ServerResponse } from 'node:http';
import type * as FetchServer from '@remix-run/node-fetch-server';
import { KitError, messageOf } from '../contract/errors.js';
import { errorResponse } from './route.js';

/** Admission reads the `Host` header. This stand-in is not loopback, so a request without one is refused. */
const URL_HOST = 'no-host.invalid';

function toRequest(
  { createRequest }: typeof FetchServer,
  incoming: IncomingMessage,
  outgoing: ServerResponse,
): Request {
  try {
    return createRequest(incoming, outgoing, { host: URL_HOST });
  } catch (cause) {
    throw new KitError('INVALID_INPUT', `Invalid request: ${messageOf(cause)}`, { cause });
  }
}

/** Serves a fetch-style handler from `node:http`. The listener never rejects. */
export function nodeListener(
  handle: (request: Request) => Promise<Response>,
): (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void> {
  async function serve(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    // Loaded by the first request, since a runtime that has its own routing never needs it.
    const fetchServer = await import('@remix-run/node-fetch-server');
    if (outgoing.destroyed) return;
    let response: Response;
    try {
      response = await handle(toRequest(fetchServer, incoming, outgoing));
    } catch (error) {
      response = errorResponse(error);
    }
    // The rest of a refused body is never read, so its connection cannot be used again.
    if (!incoming.complete) outgoing.shouldKeepAlive = false;
    await fetchServer.sendResponse(outgoing, response);
  }
  return (incoming, outgoing) => serve(incoming, outgoing).catch(() => void outgoing.destroy());
}
