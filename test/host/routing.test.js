import { request } from 'undici';
import * as assert from 'uvu/assert';
import { startStandalone } from '../../adapters/standalone/server.ts';
import { admitSameSite, admitWithToken, createHost } from '../../host/index.ts';
import { DEFAULT_SETTINGS } from '../../host/contract/status.ts';
import { FOREIGN_HEADERS, hostRoutes, statusOf, testHost } from '../support/host.js';
import { root, scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('routing and admission');
let server;
let authorization;
test.before(async () => {
  server = await startStandalone({
    dataDir: scratch(),
    workspace: scratch(),
    port: 0,
    files: { '/': `${root}/demo/index.html` },
  });
  authorization = `Bearer ${server.token}`;
});
test.after(() => server.close());

test('a foreign Host, Origin or site gets 403 on every route, even with the token', async () => {
  for (const [method, path] of [...hostRoutes, ['GET', '/'], ['GET', '/unknown']]) {
    for (const headers of FOREIGN_HEADERS)
      assert.is(await statusOf(server.origin, method, path, { authorization, ...headers }), 403, path);
  }
});

test('the standalone host wants its token on every route, but not for its page', async () => {
  for (const [method, path] of hostRoutes) {
    assert.is(await statusOf(server.origin, method, path, {}), 401, path);
    assert.is(await statusOf(server.origin, method, path, { authorization: 'Bearer wrong' }), 401, path);
  }
  assert.is(await statusOf(server.origin, 'GET', '/plan-review/ping', { authorization, origin: server.origin }), 200);
  assert.is(await statusOf(server.origin, 'GET', '/', {}), 200);
});

test('only loopback and trusted names are admitted', () => {
  const admit = admitSameSite(() => ['devbox', 'build.lan:8080']);
  const attempt = (host, more) => () => admit(new Request('http://127.0.0.1/', { headers: { host, ...more } }));
  for (const host of ['localhost:1', '127.0.0.2', '[::1]:80', 'DevBox:99', 'build.lan:8080'])
    assert.not.throws(attempt(host), host);
  for (const host of ['build.lan:81', '127.0.0.1.example.com', 'localhost.example', 'a@localhost', ''])
    assert.throws(attempt(host), /not trusted/, host);
  assert.throws(attempt('localhost:1', { origin: 'http://localhost:2' }), /another site/);
});

const PROXIED = { host: '127.0.0.1:8080', origin: 'http://localhost:5173', 'sec-fetch-site': 'same-origin' };

/** The code that a POST through a proxy is refused with. A header that is changed to undefined is left out. */
function refusalOf(admit, changes) {
  const headers = Object.entries({ ...PROXIED, authorization: 'Bearer secret', ...changes });
  try {
    return admit(new Request('http://127.0.0.1/', { method: 'POST', headers: headers.filter(([, value]) => value) }));
  } catch (error) {
    return error.code;
  }
}

test("with the token, a local page's requests may come through a proxy", () => {
  const admit = admitWithToken('secret');
  for (const host of ['127.0.0.1:8080', 'localhost:8080', 'localhost:5173', '[::1]:8080']) {
    for (const origin of ['http://localhost:5173', 'http://127.0.0.1:5173', 'http://[::1]:5173', 'https://localhost']) {
      assert.is(refusalOf(admit, { host, origin }), undefined, `${origin} to ${host}`);
      assert.is(refusalOf(admit, { host, origin, 'sec-fetch-site': undefined }), undefined);
      assert.is(refusalOf(admit, { host, origin, authorization: undefined }), 'UNAUTHORIZED');
    }
  }
});

test('through a proxy, another site is refused even with the token, and every page is without one', () => {
  const foreign = [
    ...[
      'http://foreign.example',
      'http://localhost.example:5173',
      'http://127.0.0.1.example',
      'null',
      'app://localhost',
    ].map((origin) => ({ origin })),
    ...['cross-site', 'same-site'].map((site) => ({ 'sec-fetch-site': site })),
    { host: 'foreign.example', origin: 'http://foreign.example' },
  ];
  for (const changes of foreign)
    assert.is(refusalOf(admitWithToken('secret'), changes), 'FORBIDDEN', JSON.stringify(changes));
  assert.is(refusalOf(admitSameSite(), {}), 'FORBIDDEN');
  assert.is(refusalOf(admitSameSite(), { host: PROXIED.origin.replace('http://', '') }), undefined);
});

test('a page under a name of its own needs that name trusted', () => {
  const admit = admitWithToken('secret', () => ['devbox', 'app.example:443']);
  for (const origin of ['http://devbox:5173', 'https://app.example'])
    assert.is(refusalOf(admit, { origin }), undefined);
  assert.is(refusalOf(admit, { host: 'devbox:5173', origin: 'http://devbox:5173' }), undefined);
  assert.is(refusalOf(admit, { origin: 'http://app.example' }), 'FORBIDDEN');
});

test('bad requests get a code and a message that names the cause', async () => {
  const { send, get, post } = testHost();
  const json = { 'content-type': 'application/json' };
  const cases = [
    [await get('nothing'), 404, 'NOT_FOUND', /nothing/],
    [await get('settings'), 405, 'METHOD_NOT_ALLOWED', /POST/],
    [await send('settings', { method: 'POST', body: '{}' }), 415, 'NOT_JSON', /application\/json/],
    [await send('settings', { method: 'POST', headers: json, body: '{' }), 400, 'INVALID_INPUT', /JSON/],
    [await post('settings', { planReview: 'yes' }), 400, 'INVALID_INPUT', /planReview must be boolean/],
    [await post('settings', { colour: true }), 400, 'INVALID_INPUT', /colour is not a known field/],
    [await get('drafts'), 400, 'INVALID_INPUT', /sessionId is missing/],
    [await get('plans/revision', { revision: '../settings' }), 400, 'INVALID_INPUT', /revision must be/],
    [await post('settings', { padding: 'x'.repeat(70_000) }), 413, 'BODY_TOO_LARGE', /64000 bytes/],
  ];
  for (const [reply, status, code, message] of cases) {
    assert.equal([reply.ok, reply.status, reply.error.code], [false, status, code]);
    assert.match(reply.error.message, message);
  }
});

test('an oversized body is refused over a real socket', async () => {
  const headers = { authorization, 'content-type': 'application/json' };
  const { statusCode, body } = await request(`${server.origin}/api/review-kit/settings`, {
    method: 'POST',
    headers,
    body: ' '.repeat(70_000),
  });
  assert.equal([statusCode, (await body.json()).error.code], [413, 'BODY_TOO_LARGE']);
});

test('settings are saved one by one, and a feature that is off says so', async () => {
  const { dataDir, post } = testHost();
  await Promise.all([post('settings', { planReview: false }), post('settings', { nativePlanReview: false })]);
  const { get } = testHost({ dataDir });
  const { settings, off } = await get('status');
  assert.equal(
    [settings, off.planReview],
    [{ ...DEFAULT_SETTINGS, planReview: false, nativePlanReview: false }, { kind: 'switched-off' }],
  );
  assert.is((await get('plans/file', { path: 'plan.md' })).error.code, 'FEATURE_OFF');
});

test('with no admission given, every route demands the token that the host made', async () => {
  const [host, other] = [createHost({ dataDir: scratch() }), createHost({ dataDir: scratch() })];
  const statusWith = async (path, method, headers) =>
    (await host.fetch(new Request(`http://127.0.0.1${path}`, { method, headers }))).status;
  for (const [method, path] of hostRoutes) {
    for (const given of [undefined, 'Bearer ', 'Bearer undefined', host.token, `Bearer ${other.token}`])
      assert.is(await statusWith(path, method, given && { authorization: given }), 401, path);
  }
  const headers = { authorization: `Bearer ${host.token}` };
  assert.is(await statusWith('/api/review-kit/status', 'GET', headers), 200);
  assert.is(await statusWith('/api/review-kit/status', 'GET', { ...headers, origin: 'http://foreign.example' }), 403);
  assert.is(createHost({ dataDir: scratch(), admit: admitSameSite() }).token, undefined);
  assert.throws(() => admitWithToken(undefined), /needs a token/);
});

test('createHost refuses options it cannot work with', () => {
  assert.throws(() => createHost({}), /dataDir/);
  assert.throws(() => createHost({ dataDir: 'data', maxPlanBytes: 0 }), /maxPlanBytes/);
});

test.run();
