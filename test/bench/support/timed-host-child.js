import { admitSameSite, createHost } from '../../../dist/host.js';

/** A longer reply is read to its end but not passed on, which would be the bench's stall and not the host's. */
const MOST_REPLY_BYTES = 1_000_000;

const host = createHost({ ...JSON.parse(process.argv[2]), admit: admitSameSite() });
// In DSH these are loaded long before the kit is asked anything.
await new Response(await new Request('http://127.0.0.1/', { method: 'POST', body: '{}' }).text()).text();
const memoryAtStart = process.memoryUsage.rss();

let lastTick = performance.now();
let stall = 0;
function tick() {
  const now = performance.now();
  stall = Math.max(stall, now - lastTick);
  lastTick = now;
}
setInterval(tick, 1).unref();

function requestOf({ method, route, body }) {
  const url = new URL(route, 'http://127.0.0.1:3000/api/review-kit/');
  if (method === 'GET') return new Request(`${url}?${body}`);
  return new Request(url, { method, body, headers: { 'content-type': 'application/json' } });
}

process.on('message', async (message) => {
  const start = performance.now();
  const response = await host.fetch(requestOf(message));
  const chunks = [];
  let bytes = 0;
  for await (const chunk of response.body) if ((bytes += chunk.length) <= MOST_REPLY_BYTES) chunks.push(chunk);
  const time = performance.now() - start;
  tick();
  const text = bytes <= MOST_REPLY_BYTES ? Buffer.concat(chunks).toString() : '';
  process.send({ status: response.status, text, time, stall, memory: process.memoryUsage.rss() - memoryAtStart });
  stall = 0;
});
process.on('disconnect', () => host.close());
process.send({});
