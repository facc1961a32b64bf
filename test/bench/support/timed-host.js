import { fork } from 'node:child_process';
import { once } from 'node:events';

/**
 * The built host in a process of its own, so that a start is a real one and nothing else holds its event loop.
 * `call` resolves to the reply's `body`, its `time`, the longest `stall` since the last call, and the `memory` gained.
 */
export async function startTimedHost(options) {
  const child = fork(new URL('timed-host-child.js', import.meta.url), [JSON.stringify(options)], { execArgv: [] });
  const exited = once(child, 'exit');
  async function next() {
    const died = exited.then(() => Promise.reject(new Error('The host ended.')));
    const [message] = await Promise.race([once(child, 'message'), died]);
    return message;
  }
  async function call(method, route, input = {}) {
    child.send({ method, route, body: method === 'GET' ? String(new URLSearchParams(input)) : JSON.stringify(input) });
    const { status, text, ...measures } = await next();
    if (status !== 200) throw new Error(`${route} answered ${status}: ${text}`);
    return { ...measures, body: text ? JSON.parse(text) : undefined };
  }
  await next();
  return {
    get: (route, query) => call('GET', route, query),
    post: (route, body) => call('POST', route, body),
    async stop() {
      child.disconnect();
      await exited;
    },
  };
}
