import type { IncomingMessage, ServerResponse } from 'node:http';
import { createRequest, sendResponse } from '@remix-run/node-fetch-server';
import { KitError, messageOf } from '../contract/errors.js';
import { errorResponse } from './route.js';

/** Admission reads the `Host` header. This stand-in is not loopback, so a request without one is refused. */
const URL_HOST = 'no-host.invalid';

function toRequest(incoming: IncomingMessage, outgoing: ServerResponse): Request {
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
  return async (incoming, outgoing) => {
    let response: Response;
    try {
      response = await handle(toRequest(incoming, outgoing));
    } catch (error) {
      response = errorResponse(error);
    }
    // The rest of a refused body is never read, so its connection cannot be used again.
    if (!incoming.complete) outgoing.shouldKeepAlive = false;
    await sendResponse(outgoing, response).catch(() => outgoing.destroy());
  };
}
