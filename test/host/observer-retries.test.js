import { once } from 'node:events';
import { createServer } from 'node:http';
import * as assert from 'uvu/assert';
import { ModelClient } from '../../adapters/standalone/observer/model-client.ts';
import { eventsOf, say } from '../support/scripted-model.js';
import { suite } from '../support/suite.js';

const test = suite("retries of the observer's model");
const WHOLE = eventsOf(say('Hello'));
const STREAM = { 'content-type': 'text/event-stream' };
const REASON = '{"error":{"message":"Busy"}}';

const hello = (response) => response.writeHead(200, STREAM).end(WHOLE);

/** Calls a model that gives these replies in turn, and then says hello. */
async function ask(replies, signal = new AbortController().signal) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    const body = String(Buffer.concat(await request.toArray()));
    const reply = replies[bodies.length] ?? hello;
    bodies.push(body);
    reply(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const client = new ModelClient({ baseUrl: `http://127.0.0.1:${server.address().port}`, model: 'small' });
  const outcome = await client.complete({ messages: ['三行'] }, signal).then(
    ({ finish, text, failure }) => (finish === 'stop' ? text : failure),
    (error) => error.message.replace(/^127\.0\.0\.1:\d+: /, ''),
  );
  await client.close();
  server.close().closeAllConnections();
  assert.is(new Set(bodies).size, 1, 'each attempt sends the same body');
  return [outcome, bodies.length];
}

test('a refusal is tried again however its server ends it', async () => {
  const wait = { 'retry-after': '1' };
  const refusals = {
    'with no body': (response) => response.writeHead(503, { ...wait, 'content-length': 0 }).end(),
    'with a long page': (response) => response.writeHead(502, wait).end('x'.repeat(500_000)),
    'closing the connection': (response) => response.writeHead(429, { ...wait, connection: 'close' }).end(REASON),
    'with no length': ({ socket }) => socket.end(`HTTP/1.0 529 Busy\r\nretry-after: 1\r\n\r\n${REASON}`),
    'hanging up during the wait': (response) => {
      const { socket } = response;
      response.writeHead(429, wait).end(REASON, () => setTimeout(() => socket.end(), 50));
    },
    'resetting during the wait': (response) => {
      const { socket } = response;
      response.writeHead(429, wait).end(REASON, () => setTimeout(() => socket.resetAndDestroy(), 50));
    },
    'naming a date': (response) => response.writeHead(429, { 'retry-after': new Date().toUTCString() }).end(REASON),
  };
  const outcomes = Object.entries(refusals).map(async ([name, refuse]) => [name, ...(await ask([refuse]))]);
  assert.equal(
    await Promise.all(outcomes),
    Object.keys(refusals).map((name) => [name, 'Hello', 2]),
  );
});

test('a call that may have been billed is never repeated', async () => {
  const refuse = (response) => response.writeHead(503, { 'retry-after': '0' }).end(REASON);
  const cutOff = (headers, sent) => (response) =>
    response.writeHead(200, headers).write(sent, () => response.destroy());
  for (const fail of [
    (response) => response.destroy(),
    cutOff(STREAM, ''),
    cutOff(STREAM, WHOLE.slice(0, 30)),
    cutOff({ ...STREAM, 'content-length': WHOLE.length, 'accept-ranges': 'bytes', etag: '"a"' }, WHOLE.slice(0, 30)),
  ]) {
    assert.equal(await ask([fail]), ['other side closed', 1]);
    assert.equal(await ask([refuse, fail]), ['other side closed', 2]);
  }
});

test('a redirect, or a wait until a distant date, fails at once with its reason', async () => {
  const later = new Date(Date.now() + 3_600_000).toUTCString();
  assert.equal(await ask([(response) => response.writeHead(307, { location: '/' }).end()]), ['HTTP 307', 1]);
  assert.equal(await ask([(response) => response.writeHead(429, { 'retry-after': later }).end(REASON)]), [
    'HTTP 429, Busy',
    1,
  ]);
});

test('a call that is stopped during its wait is not sent again', async () => {
  const calling = new AbortController();
  const stop = () => setTimeout(() => calling.abort(new Error('stopped')), 50);
  const refuse = (response) => response.writeHead(429, { 'retry-after': '15' }).end(REASON, stop);
  assert.equal(await ask([refuse], calling.signal), ['stopped', 1]);
});

test('a last event without its blank line, empty events and padding all read', async () => {
  for (const stream of [
    WHOLE.replace(/\n\ndata: \[DONE\]\s*$/, ''),
    `\uFEFFdata:\n\n${WHOLE.replaceAll('data: ', 'data:  ')}`,
  ])
    assert.equal(await ask([(response) => response.writeHead(200, STREAM).end(stream)]), ['Hello', 1]);
});

test.run();
