import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { suite } from '../support/suite.js';

const globals = () => [Request, Response, Headers, fetch, TextDecoder];
const before = globals();
const { admitSameSite, createHost, nodeListener } = await import('../../host/index.ts');
const { scratch } = await import('../support/paths.js');

const test = suite('the Node listener');
const servers = [];
test.afterEach(() => servers.splice(0).forEach((server) => server.close().closeAllConnections()));

async function serve(handle = createHost({ dataDir: scratch(), admit: admitSameSite() }).fetch) {
  const server = createServer(nodeListener(handle)).listen(0, '127.0.0.1');
  servers.push(server);
  await once(server, 'listening');
  return server.address().port;
}

/** Writes a request and never ends it, so this resolves only if the server closes the connection. */
function exchange(port, message) {
  const socket = connect(port, '127.0.0.1');
  socket.write(message);
  return text(socket);
}

test('it replaces no global', async () => {
  const port = await serve();
  assert.is((await fetch(`http://127.0.0.1:${port}/api/review-kit/status`)).status, 200);
  globals().forEach((value, index) => assert.is(value, before[index]));
});

test('a request with no Host, or a method that fetch forbids, is refused in the usual form', async () => {
  const port = await serve();
  assert.match(await exchange(port, 'GET /api/review-kit/status HTTP/1.0\r\n\r\n'), /^HTTP\/1.1 403[^]*"FORBIDDEN"/);
  assert.match(
    await exchange(port, 'TRACE / HTTP/1.0\r\nHost: localhost\r\n\r\n'),
    /^HTTP\/1.1 400[^]*"INVALID_INPUT"/,
  );
});

test('an oversized body is refused before it has all come, and its connection is closed', async () => {
  const port = await serve();
  const head = 'POST /api/review-kit/settings HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n';
  for (const rest of [
    'Content-Length: 1000000000\r\n\r\n{',
    `Transfer-Encoding: chunked\r\n\r\n${(70_000).toString(16)}\r\n${' '.repeat(70_000)}\r\n`,
  ])
    assert.match(await exchange(port, head + rest), /^HTTP\/1.1 413[^]*connection: close[^]*"BODY_TOO_LARGE"/i);
});

test("a client that leaves aborts the request's signal, and ends the read of its body", async () => {
  for (const wait of [({ signal }) => once(signal, 'abort'), (incoming) => incoming.text().catch(() => undefined)]) {
    let report;
    const isAborted = new Promise((resolve) => (report = resolve));
    const port = await serve(async (incoming) => {
      const waiting = wait(incoming);
      client.destroy();
      await waiting;
      report(incoming.signal.aborted);
      return new Response('too late');
    });
    const client = request({ host: '127.0.0.1', port, method: 'POST' }).on('error', () => undefined);
    client.write('begun');
    assert.is(await isAborted, true);
  }
});

test('a handler that throws gives an error reply, and a body that fails ends only its own connection', async () => {
  const port = await serve(async ({ url }) => {
    if (url.endsWith('/throws')) throw new Error('Broken');
    return new Response(new ReadableStream({ pull: (controller) => controller.error(new Error('Broken')) }));
  });
  const reading = fetch(`http://127.0.0.1:${port}/stream`).then((response) => response.text());
  assert.instance(await reading.catch((error) => error), TypeError);
  const thrown = await fetch(`http://127.0.0.1:${port}/throws`);
  assert.equal([thrown.status, (await thrown.json()).error.code], [500, 'INTERNAL']);
});

test.run();
