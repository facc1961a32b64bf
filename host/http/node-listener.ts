import type { IncomingMessage, ServerResponse } from 'node:http';
import { KitError, messageOf } from '../contract/errors.js';
import { errorResponse } from './route.js';

/** A body that is read only on demand. Left unread, it does not close the socket before a refusal is sent. */
function lazyBody(incoming: IncomingMessage): ReadableStream<Uint8Array> {
  const parts = incoming.iterator({ destroyOnReturn: false }) as AsyncIterator<Uint8Array, undefined>;
  return new ReadableStream<Uint8Array>(
    {
      async pull(controller) {
        const part = await parts.next();
        if (part.done) controller.close();
        else controller.enqueue(part.value);
      },
    },
    { highWaterMark: 0 },
  );
}

function toRequest(incoming: IncomingMessage, signal: AbortSignal): Request {
  try {
    const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [name, String(value)]);
    const method = incoming.method ?? 'GET';
    const body = method === 'GET' || method === 'HEAD' ? {} : { body: lazyBody(incoming), duplex: 'half' };
    // The placeholder authority is not loopback, so a request with no Host header is refused.
    return new Request(new URL(incoming.url ?? '/', 'http://no-host.invalid'), { method, headers, signal, ...body });
  } catch (cause) {
    throw new KitError('INVALID_INPUT', `Invalid request: ${messageOf(cause)}`, { cause });
  }
}

/** Serves a fetch-style handler from `node:http`. */
export function nodeListener(
  handle: (request: Request) => Promise<Response>,
): (incoming: IncomingMessage, outgoing: ServerResponse) => Promise<void> {
  return async (incoming, outgoing) => {
    const connected = new AbortController();
    outgoing.once('close', () => connected.abort());
    let response: Response;
    try {
      response = await handle(toRequest(incoming, connected.signal));
    } catch (error) {
      response = errorResponse(error);
    }
    const body = Buffer.from(await response.arrayBuffer());
    response.headers.forEach((value, name) => outgoing.setHeader(name, value));
    if (!incoming.complete) outgoing.setHeader('connection', 'close');
    outgoing.writeHead(response.status).end(body);
  };
}
