import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { networkInterfaces } from 'node:os';
import * as assert from 'uvu/assert';
import { ModelClient } from '../../adapters/standalone/observer/model-client.ts';
import { localAddresses } from '../../adapters/standalone/observer/model-route.ts';
import { eventsOf, say } from '../support/scripted-model.js';
import { suite } from '../support/suite.js';

const test = suite("the route to the observer's model");
const PROXY_VARIABLES = ['HTTP_PROXY', 'http_proxy', 'HTTPS_PROXY', 'https_proxy', 'ALL_PROXY', 'all_proxy'];
const hasIpv6 = Object.values(networkInterfaces()).some((each) => each.some(({ address }) => address === '::1'));
const systemLookup = dns.lookup;
const servers = [];
/** What the proxy was asked for, the names that were looked up, and the keys that reached a model. */
let seen;

async function listen(server, address, port = 0) {
  servers.push(server);
  await once(server.listen(port, address), 'listening');
  return server.address().port;
}

function startModel(address, port) {
  const server = createServer(({ headers }, response) => {
    seen.keys.push(headers.authorization);
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(eventsOf(say('Hello')));
  });
  return listen(server, address, port);
}

/** Every tunnel ends at the model on `port`, whatever it asks for. */
async function startProxy(port) {
  const server = createServer(({ url }, response) => {
    seen.proxied.push(url);
    response.writeHead(400).end();
  });
  server.on('connect', ({ url }, socket) => {
    seen.proxied.push(url);
    const upstream = connect(port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const end of [socket, upstream]) end.on('error', () => [socket, upstream].forEach((it) => it.destroy()));
    socket.pipe(upstream).pipe(socket);
  });
  return `http://127.0.0.1:${await listen(server, '127.0.0.1')}`;
}

/** Calls a model with only these proxy variables set. Resolves to its text, or to the failure. */
async function ask(baseUrl, variables) {
  seen = { proxied: [], names: [], keys: [] };
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name];
  Object.assign(process.env, variables);
  const client = new ModelClient({ baseUrl, model: 'small', apiKey: 'key' });
  try {
    return (await client.complete({ messages: [] }, new AbortController().signal)).text;
  } catch (error) {
    return error.message;
  } finally {
    await client.close();
  }
}

test.before(() => {
  // No name in these tests leaves the machine.
  dns.lookup = (name, options, done) => {
    if (name === '127.0.0.1' || name === '127.8.9.10' || name === '::1') return systemLookup(name, options, done);
    seen.names.push(name);
    return systemLookup('127.0.0.1', options, done);
  };
});
test.after(() => {
  dns.lookup = systemLookup;
  for (const server of servers) server.close().closeAllConnections();
});

test('a model on this machine is called directly, however its address and the proxy are spelled', async () => {
  const port = await startModel('127.0.0.1');
  const proxy = await startProxy(port);
  const names = ['localhost', 'LocalHost', 'localhost.', 'model.localhost', 'localhost.localdomain'];
  const numbers = ['127.0.0.1', '127.0.0.1.', '127.1', '0x7f000001', '2130706433', '0177.0.0.1'];
  const hosts = [...names, ...numbers].map((host) => `${host}:${port}`);
  if (process.platform === 'linux') hosts.push(`0.0.0.0:${port}`, `127.8.9.10:${await startModel('127.8.9.10')}`);
  if (hasIpv6) {
    await startModel('::1', port);
    hosts.push(`[::1]:${port}`, `[0:0:0:0:0:0:0:1]:${port}`, `[::ffff:127.0.0.1]:${port}`);
  }
  for (const host of hosts) {
    for (const variable of PROXY_VARIABLES) {
      const text = await ask(`http://${host}/v1`, { [variable]: proxy, NO_PROXY: 'other.test' });
      assert.equal([host, text, seen], [host, 'Hello', { proxied: [], names: [], keys: ['Bearer key'] }]);
    }
  }
});

test('https stays off the proxy too, and a proxy that is no URL does not matter', async () => {
  const port = await startModel('127.0.0.1');
  const proxy = await startProxy(port);
  for (const variable of PROXY_VARIABLES) {
    // The model speaks no TLS, so it ends the handshake.
    assert.match(await ask(`https://127.0.0.1:${port}`, { [variable]: proxy }), /SSL|TLS/);
    assert.equal(seen.proxied, []);
  }
  assert.is(await ask(`http://127.0.0.1:${port}`, { HTTP_PROXY: 'not a url' }), 'Hello');
});

test('a model elsewhere goes through the proxy, unless NO_PROXY names it', async () => {
  const port = await startModel('127.0.0.1');
  const proxy = await startProxy(port);
  for (const name of ['model.test', 'localhost.model.test', '127.0.0.1.model.test']) {
    const host = `${name}:${port}`;
    assert.equal([await ask(`http://${host}`, { HTTP_PROXY: proxy }), seen.proxied, seen.names], ['Hello', [host], []]);
    const direct = await ask(`http://${host}`, { http_proxy: proxy, NO_PROXY: 'model.test' });
    assert.equal([direct, seen.proxied], ['Hello', []]);
  }
});

test('a name is local if the hosts file gives it a loopback address', () => {
  const hostsFile = [
    '127.0.1.1\tDesk desk.lan # not-me',
    '::1 ip6-localhost\r',
    '# 127.0.0.1 retired',
    '192.0.2.7 server',
    '0.0.0.0 blocked.test',
  ].join('\n');
  const addressesOf = (host) => localAddresses(new URL(`http://${host}`), hostsFile);
  assert.equal(['desk', 'desk.lan.', 'ip6-localhost', '[::]'].map(addressesOf), [
    ['127.0.1.1'],
    ['127.0.1.1'],
    ['::1'],
    ['::'],
  ]);
  for (const host of ['not-me', 'retired', 'server', 'blocked.test', 'notlocalhost', '192.0.2.7', '[2001:db8::1]'])
    assert.equal(addressesOf(host), [], host);
});

test.run();
