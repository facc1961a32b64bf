// A chat application with one long conversation. Reports the longest stall of each piece of work.
import { setImmediate } from 'node:timers/promises';
import { admitSameSite, createChat } from '../../../dist/chat.js';

const { store, dataDir, folder } = JSON.parse(process.argv[2]);
const SESSION = 'long-session';
const ROWS_AT_ONCE = 250;

const words = (number, length) => `Words of ${number}. `.repeat(length).slice(0, length);
const call = (id) => ({ id, type: 'function', function: { name: 'read_file', arguments: `{"path":"${id}.js"}` } });
const exchange = (number) => [
  { role: 'user', content: words(number, 200) },
  { role: 'assistant', content: null, tool_calls: [call(`call-${number}`)] },
  { role: 'tool', tool_call_id: `call-${number}`, content: words(number, 2000) },
  { role: 'assistant', content: words(number, 1000) },
];
const stored = (message) => (store === 'memory' ? JSON.parse(JSON.stringify(message)) : JSON.stringify(message));
const sessions = new Map([[SESSION, Array.from({ length: 2500 }, (_, number) => exchange(number).map(stored)).flat()]]);
const append = (id, message) => sessions.get(id).push(stored(message));

/** The application's own share of a call of the kit's. */
let readTime = 0;
async function read(id) {
  const rows = sessions.get(id);
  if (store === 'memory' || !rows) return rows;
  const start = performance.now();
  const messages = [];
  for (let first = 0; first < rows.length; first += ROWS_AT_ONCE) {
    for (const row of rows.slice(first, first + ROWS_AT_ONCE)) messages.push(JSON.parse(row));
    await setImmediate();
  }
  readTime += performance.now() - start;
  return messages;
}

const open = () =>
  createChat({
    ...{ dataDir, folder, read, admit: admitSameSite(), effects: { read_file: 'none' } },
    send: () => undefined,
    fork: (id, messages) => (sessions.set('branch', sessions.get(id).slice(0, messages.length)), 'branch'),
    complete: () => 'learn: none',
  });
let chat = open();

async function request(route, body) {
  const init = body && { method: 'POST', body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
  const response = await chat.fetch(new Request(`http://127.0.0.1/api/review-kit/${route}`, init));
  if (!response.ok) throw new Error(await response.text());
  await response.arrayBuffer();
}

let times = [];
async function timed(work) {
  // A model or a tool answers in a task of its own.
  await setImmediate();
  readTime = 0;
  const start = performance.now();
  const result = await work();
  times.push(performance.now() - start - readTime);
  return result;
}

let count = 2500;
async function runTurn(beforeStep) {
  append(SESSION, exchange(++count)[0]);
  const turn = await chat.startTurn(SESSION);
  for (let step = 0; step < 10; step++) {
    beforeStep?.();
    const messages = [{ role: 'system', content: 'Be careful.' }, ...(await read(SESSION))];
    await timed(() => turn.step({ model: 'small', messages }));
    const [, reply, result] = exchange(++count);
    append(SESSION, reply);
    append(SESSION, await timed(() => turn.tool(reply.tool_calls[0], () => result.content)));
    await setImmediate();
    await request(`chat/session?sessionId=${SESSION}`);
  }
  append(SESSION, exchange(count)[3]);
  await turn.end();
}

let lastTick;
let stall;
function tick() {
  const now = performance.now();
  stall = Math.max(stall, now - lastTick);
  lastTick = now;
}
setInterval(tick, 1).unref();

async function report(work, run, timesSteps = false) {
  [lastTick, stall, times] = [performance.now(), 0, []];
  await run();
  tick();
  process.send({ work, stall, stepTime: timesSteps && times.toSorted((a, b) => a - b)[times.length >> 1] });
}

// A server has loaded these long before.
await new Response(await new Request('http://127.0.0.1/', { method: 'POST', body: '{}' }).text()).text();
await report('the first turn with the kit', () => runTurn());
await report('later turns, with a page that follows them', () => runTurn().then(() => runTurn()), true);
await report('a turn that drops the oldest messages at each step', () =>
  runTurn(() => sessions.get(SESSION).splice(0, 4)),
);
await chat.close();
chat = open();
await report('a turn after a restart, and a branch', async () => {
  await runTurn();
  const messageId = `m${2500 * 4 + 1}`;
  await request('branches/create', {
    intent: crypto.randomUUID(),
    sessionId: SESSION,
    messageId,
    text: 'x',
    images: [],
  });
});
await chat.close();
process.disconnect();
