import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { assemble } from '../../adapters/chat/completion.ts';
import { decode, eventsIn } from '../../adapters/standalone/observer/reply-stream.ts';
import { endpointFrom, startStandalone } from '../../adapters/standalone/index.ts';
import { call, eventsOf, say, startScriptedModel } from '../support/scripted-model.js';
import { root, scratch } from '../support/paths.js';
import '../support/source-workers.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the observer on a standalone host');
const model = await startScriptedModel();
const KEY = 'plainword';
const NOTE = say('learn: 有三行没有复制。\nevidence: 3 rows left');
const MESSAGES = [
  { content: 'Keep this secret rule.', role: 'system' },
  { role: 'user', content: [{ type: 'text', text: 'Copy the rows' }] },
  { role: 'tool', tool_call_id: 'a', content: 'done, 3 rows left' },
];
const TOOLS = [{ type: 'function', function: { name: 'bash' } }];
const sessionId = 'session-fed';
const open = [];

test.afterEach(async () => {
  for (const server of open.splice(0)) await server.close();
});
test.after(() => model.close());

async function start(endpoint = {}) {
  const server = await startStandalone({
    dataDir: scratch(),
    port: 0,
    endpoint: endpoint && { baseUrl: `${model.url}/v1/`, model: 'small', apiKey: KEY, ...endpoint },
  });
  open.push(server);
  async function kit(route, body, token = server.token) {
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const init = { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) };
    return (await fetch(`${server.origin}/api/review-kit/${route}`, init)).json();
  }
  const idle = () =>
    eventually(async () => {
      const state = await kit(`observer?sessionId=${sessionId}`);
      assert.ok(state.usage.calls > 0 && !state.isChecking);
      return state;
    });
  /** A check, which the model answers with `script`. */
  async function check(...script) {
    model.reset([], script);
    server.feed({ type: 'request', sessionId, turn: 1, step: 1, messages: MESSAGES, tools: TOOLS });
    await kit('observer/check', { sessionId });
    return idle();
  }
  return { kit, idle, check };
}

const raw =
  (body, type = 'text/event-stream') =>
  (_request, response) =>
    void response.writeHead(200, { 'content-type': type }).end(body);

test('a fed turn is checked once at its end, and only if it changed files', async () => {
  const { kit, idle } = await start();
  model.reset();
  const feed = (turn, event) => kit('observer/feed', { sessionId, turn, ...event });
  for (const [turn, ends] of [
    [1, []],
    [2, [false]],
    [3, [true, true]],
  ]) {
    await feed(turn, { type: 'request', step: 1, messages: MESSAGES });
    // Long enough that the log is cut short in this turn.
    await feed(turn, { type: 'reply', text: `${'x'.repeat(100_000)} Answer ${turn}.` });
    for (const changedFiles of ends) await feed(turn, { type: 'end', changedFiles });
    await kit('changes');
  }
  assert.is((await idle()).usage.calls, 1);
  const [{ messages }] = model.observer.requests;
  assert.equal(messages.slice(0, -1), MESSAGES);
  assert.match(messages.at(-1).content, 'x Answer 3.\n</conversation>');
  assert.match((await feed(4, { type: 'end' })).error.message, 'changedFiles is missing');
});

test('a conversation fed over HTTP is checked at step 7, on its own prefix', async () => {
  const { kit, idle } = await start({ options: { reasoning_effort: 'high' } });
  model.reset([], [NOTE]);
  await kit('observer/feed', { type: 'message', sessionId, turn: 1, text: 'Copy the rows' });
  for (let step = 1; step <= 7; step++) {
    await kit('changes');
    await kit('observer/feed', { type: 'request', sessionId, turn: 1, step, messages: MESSAGES, tools: TOOLS });
  }
  const { view, usage } = await idle();
  assert.equal([view.note.line, view.note.evidence], ['有三行没有复制。', '3 rows left']);
  assert.equal(usage, { calls: 1, input: 1000, cached: 900, output: 20 });
  const [sent] = model.observer.requests;
  assert.is(JSON.stringify([sent.messages.slice(0, -1), sent.tools]), JSON.stringify([MESSAGES, TOOLS]));
  assert.equal(
    [sent.model, sent.max_tokens, sent.reasoning_effort, sent.headers.authorization],
    ['small', 8192, 'high', `Bearer ${KEY}`],
  );

  for (const turn of [2, 3]) await kit('observer/feed', { type: 'message', sessionId, turn, text: 'Next' });
  await eventually(async () => assert.is((await idle()).view, undefined));
});

test('fed sessions share their topics only if they name the same project', async () => {
  const { kit } = await start();
  const lines = ['The shop has no backup.', 'This chat is private.'];
  model.reset(
    [],
    lines.map((line) => say(`learn: ${line}`)),
  );
  for (const [index, project] of ['shop', undefined, 'shop', 'blog', undefined].entries()) {
    const session = { sessionId: `session-${index}` };
    await kit('observer/feed', { type: 'message', ...session, project, turn: 1, text: 'Hello' });
    await kit('observer/check', session);
    await eventually(async () => assert.ok((await kit(`observer?sessionId=${session.sessionId}`)).outcome));
  }
  assert.equal(
    model.observer.requests.map((sent) => lines.filter((line) => JSON.stringify(sent).includes(line))),
    [[], [], [lines[0]], [], []],
  );
});

test('a tool call is answered with an error, and the system prompt is no evidence', async () => {
  const { check } = await start();
  const { view } = await check(call('bash', {}), say('learn: There is a rule.\nevidence: this secret rule'));
  const [asked, refusal] = model.observer.requests[1].messages.slice(-2);
  assert.equal([refusal.role, refusal.tool_call_id, view.note.evidence], ['tool', asked.tool_calls[0].id, undefined]);
});

test('when reasoning uses up the output, the second call has the least effort', async () => {
  const { check } = await start({
    leastEffortOptions: { reasoning_effort: 'none' },
    limitField: 'max_completion_tokens',
  });
  assert.is((await check({ reasoning_content: 'Hmm', finish: 'length' }, NOTE)).outcome, 'note');
  assert.equal(
    model.observer.requests.map((sent) => [sent.reasoning_effort, sent.max_tokens, sent.max_completion_tokens]),
    [
      [undefined, undefined, 8192],
      ['none', undefined, 8192],
    ],
  );
});

test('429 and 5xx are tried again, twice at most; a 401 or a long wait is not', async () => {
  const { check } = await start();
  const refusal = (status, wait = '0') => ({ status, headers: { 'retry-after': wait }, message: `No, ${KEY}` });
  assert.is((await check(refusal(429), { status: 503 }, NOTE)).outcome, 'note');
  for (const [reply, attempts] of [
    [refusal(500), 3],
    [refusal(401), 1],
    [refusal(429, '3600'), 1],
  ]) {
    const { failure } = await check(reply, reply, reply, NOTE);
    assert.match(failure.detail, `HTTP ${reply.status}, No, ••••`);
    assert.is(model.observer.requests.length, attempts);
  }
});

test('a reply that is cut off or is no completion fails with its cause, and shows nothing', async () => {
  const { check } = await start();
  const whole = eventsOf(NOTE);
  const first = whole.slice(0, whole.indexOf('\n\n') + 2);
  const reset = (_request, response) => void response.writeHead(200).write(first, () => response.destroy());
  for (const [reply, cause] of [
    [raw(first), /cut off before its end/],
    [raw(whole.slice(0, first.length + 20)), /cut off/],
    [reset, /127\.0\.0\.1:\d+: other side closed/],
    [raw(`${first}data: {"error":{"message":"Overloaded"}}\n\n`), /Overloaded/],
    [raw('<html>Sign in</html>', 'text/html'), /not a chat completion/],
    [{ ...NOTE, finish: 'content_filter' }, /content_filter/],
  ]) {
    const { view, failure, outcome } = await check(reply);
    assert.equal([view, outcome, model.observer.requests.length], [undefined, 'failed', 1]);
    assert.match(failure.detail, cause);
  }
  const unstreamed = JSON.stringify({ choices: [{ message: NOTE, finish_reason: 'stop' }] });
  assert.is((await check(raw(unstreamed, 'application/json'))).outcome, 'note');
});

test('a complete reply counts whatever its finish reason is called, and no other does', async () => {
  const piece = (content, reason, rest) =>
    JSON.stringify({ choices: [{ delta: { content }, finish_reason: reason }], ...rest });
  const finishOf = async (...events) => (await assemble(events, 100)).finish;
  const reasons = {
    stop: 'eos eos_token end_turn stop_sequence STOP COMPLETE end normal FINISH_REASON_STOP brand_new constructor',
    'max-tokens': 'length LENGTH max_tokens MAX_TOKENS max_output_tokens model_length model_context_window_exceeded',
    error: `content_filter SAFETY RECITATION sensitive refusal guardrail_intervened error network_error abort cancelled
      timeout time_limit insufficient_system_resource MALFORMED_FUNCTION_CALL incomplete`,
  };
  for (const [expected, names] of Object.entries(reasons)) {
    for (const reason of names.split(/\s+/))
      assert.is(await finishOf(piece('Text'), piece('', reason), '[DONE]'), expected, reason);
  }
  for (const reason of [null, '', 'null']) {
    assert.is(await finishOf(piece('Text', reason), '[DONE]'), 'stop');
    assert.is(await finishOf(piece('Text', reason)), 'error');
  }
  for (const reason of ['eos', null]) {
    assert.is(await finishOf(piece('', reason), '[DONE]'), 'error');
    assert.is(await finishOf(piece('Text', reason, { usage: { completion_tokens: 100 } }), '[DONE]'), 'max-tokens');
  }
  assert.is(await finishOf(piece('Text', 'content_filter'), piece('', 'stop'), '[DONE]'), 'error');
  assert.is(await finishOf(piece('Te', 'generating'), piece('xt')), 'error');

  // A host gives each note only once.
  const check = async (...script) => (await start()).check(...script);
  assert.is((await check({ ...NOTE, finish: 'eos' })).outcome, 'note');
  assert.is((await check({ ...call('bash', {}), finish: 'tool_use' }, NOTE)).outcome, 'note');
  assert.is((await check(raw(JSON.stringify({ choices: [{ message: NOTE }] }), 'application/json'))).outcome, 'note');
  assert.is((await check(raw('{}', 'application/json'))).outcome, 'failed');
});

test('a stream reads the same however its bytes are split and its lines end', async () => {
  const piece = (delta) => `data:${JSON.stringify({ choices: [{ delta }] })}\n\n`;
  const part = (fields) => piece({ tool_calls: [{ index: 0, ...fields }] });
  const stream = `: keep-alive\n\n${piece({ content: '三行😀' })}${part({ id: 'c', function: { name: 'f', arguments: '{"a"' } })}${part({ function: { arguments: ':1}' } })}event: x\n${eventsOf(say('!'))}`;
  const sizes = fc.infiniteStream(fc.integer({ min: 1, max: 9 }));
  const property = fc.asyncProperty(sizes, fc.constantFrom('\n', '\r\n', '\r'), async (lengths, ending) => {
    const [bytes, parts] = [Buffer.from(stream.replaceAll('\n', ending)), []];
    for (let at = 0; at < bytes.length;) parts.push(bytes.subarray(at, (at += lengths.next().value)));
    const { text, finish, toolCalls, tokens } = await assemble(eventsIn(decode(parts)));
    assert.equal(
      [text, finish, toolCalls[0].function, tokens.cached],
      ['三行😀!', 'tool-calls', { name: 'f', arguments: '{"a":1}' }, 900],
    );
  });
  await fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 100) });
});

test('a stream that stalls times out, and its connection is closed', async () => {
  const { kit, check } = await start();
  await kit('observer/settings', { timeoutSeconds: 1 });
  let closed;
  const { failure } = await check((_request, response) => {
    closed = once(response, 'close');
    response.writeHead(200).write(': thinking\n\n');
  });
  assert.equal([failure.kind, await closed], ['timeout', []]);
});

test('a bad event or endpoint is refused with its cause, and the feed needs the token', async () => {
  const { kit } = await start();
  const said = { type: 'message', sessionId, turn: 2, text: 'Hello' };
  assert.is((await kit('observer/feed', said, 'wrong')).error.code, 'UNAUTHORIZED');
  await kit('observer/feed', said);
  for (const [event, cause] of [
    [{ ...said, turn: 1 }, 'turn 1 is over'],
    [{ ...said, turn: 0 }, 'turn is counted from 1'],
    [{ ...said, project: 'shop' }, "project must be that of the session's first event"],
    [{ ...said, type: 'shout' }, 'type must be'],
    [{ type: 'request', sessionId, turn: 2, step: 1, messages: [{}] }, 'messages.0.role is missing'],
    ['text', 'the input must be'],
  ])
    assert.match((await kit('observer/feed', event)).error.message, cause);

  assert.match(await start({ baseUrl: 'localhost/v1' }).catch(String), 'http or https URL');
  assert.throws(() => endpointFrom({ REVIEW_KIT_MODEL: 'small' }), /REVIEW_KIT_MODEL_URL/);
  assert.is(endpointFrom({}), undefined);
  const bare = await start(null);
  assert.equal((await bare.kit('observer/overview')).pause, { kind: 'no-endpoint' });
  assert.is((await bare.kit('observer/feed', said)).error.code, 'OBSERVER_PAUSED');
});

test('only the standalone entry imports undici', () => {
  const importsOf = (file) =>
    [...readFileSync(join(root, 'dist', file), 'utf8').matchAll(/^(?:import|export) (?:.* from )?'(.+)';$/gm)].flatMap(
      ([, name]) => (name.startsWith('.') ? importsOf(name) : name),
    );
  const uses = (file) => ['valibot', 'undici'].filter((name) => importsOf(file).includes(name));
  assert.equal(['plugin.js', 'host.js', 'standalone.js'].map(uses), [['valibot'], ['valibot'], ['valibot', 'undici']]);
});

test.run();
