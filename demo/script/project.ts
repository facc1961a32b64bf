// The small project in which the scripted agents work: the demo's, and that of `npm run dsh`.

const GATEWAY = `import { authenticate } from './auth.js';
import { route } from './routes.js';
import { throttle } from './throttle.js';

export async function handle(request: Request): Promise<Response> {
  const account = await authenticate(request);
  if (!account) return new Response('Unknown API key', { status: 401 });

  const delay = await throttle(account.key);
  const response = await route(request, account);
  response.headers.set('X-Throttle', String(delay));
  return response;
}

export function health(): Response {
  return Response.json({ ok: true });
}

export function version(): Response {
  return Response.json({ api: 3 });
}

export const TIMEOUT_MS = 30_000;
`;

export const BUCKET = `import { redis, TAKE_TOKEN } from '../redis.js';

export interface Limit {
  perMinute: number;
  burst: number;
}

/** Takes one token from a key's bucket. False if there was none. */
export async function take(key: string, limit: Limit): Promise<boolean> {
  const left = await redis.eval(TAKE_TOKEN, [\`bucket:\${key}\`], [limit.perMinute, limit.burst]);
  return left >= 0;
}
`;

export const FLOOD_TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { handle } from '../src/gateway.js';

test('a flood from one key is refused', async () => {
  const headers = { authorization: 'Bearer free-key' };
  const send = () => handle(new Request('https://api.test/orders', { headers }));
  const replies = await Promise.all(Array.from({ length: 1000 }, send));
  assert.ok(replies.some(({ status }) => status === 429));
});
`;

export const STARTING_FILES = {
  '.gitignore': '*.log\n',
  'src/gateway.ts': GATEWAY,
  'src/throttle.ts': 'export async function throttle(key: string): Promise<number> {\n  return key.length % 7;\n}\n',
  'docs/throttle.md': '# Limits\n\nEach API key may send only so many requests.\nAsk support for a higher limit.\n',
  'scripts/roll-out.sh': '#!/bin/sh\necho "Limits are on."\n',
};

export const LIMITED_GATEWAY = GATEWAY.replace(
  "{ throttle } from './throttle.js'",
  "{ take } from './limits/bucket.js'",
)
  .replace(
    / {2}const delay[^]*?return response;/,
    `  const isAllowed = await take(account.key, account.limit);
  if (!isAllowed) return new Response('Too many requests', { status: 429 });
  return route(request, account);`,
  )
  .replace('30_000', '5_000');

export const FORGIVING_BUCKET = BUCKET.replace(
  / {2}const left = (.*)\n.*\n/,
  `  try {
    const left = $1
    return left >= 0;
  } catch {
    // An outage of Redis must not take the API down.
    return true;
  }
`,
);
