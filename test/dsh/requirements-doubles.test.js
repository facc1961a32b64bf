import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { COOKIE, startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { recordsIn } from '../support/host.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('clarification and requirements on doubles of DSH 0.2');
const newContext = useBrowser(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const ask = (question) => ['ask_user_question', { questions: [{ id: 'q', question }] }];
const reply = (custom) => ({ answers: [{ id: 'q', selected: [], custom }] });

async function start(generation = 'late', options = {}) {
  const host = await startHostDouble(generation, options);
  hosts.push(host);
  return withTool(host);
}

function withTool(host) {
  const { agent, runtime } = host;
  const tool = (input, call = { agent }) =>
    runtime.tools.get('mood_requirements').execute(input, { signal: new AbortController().signal, ...call });
  const input = async (goal, more) => {
    const { revision, sourceVersion } = await tool({ action: 'read' });
    return { action: 'record', expectedRevision: revision, sourceVersion, requirements: { goal, ...more } };
  };
  return { ...host, tool, input, record: async (...what) => tool(await input(...what)) };
}

const failureOf = (work) =>
  work.then(
    () => assert.unreachable('it succeeded'),
    (error) => error,
  );

for (const generation of ['early', 'late']) {
  test(`${generation}: a question that expires is not consent, and its late answer is`, async () => {
    const { agent, runtime, kit } = await start(generation);
    await kit('clarify/switch', { sessionId: agent.id, enabled: true });
    runtime.script = [
      [ask('Which one?'), ['write', { file_path: 'a' }]],
      [
        ['write', { file_path: 'a' }],
        ['mcp_unknown', {}],
        ['read', {}],
        ['todo_write', {}],
        ['exit_plan_mode', {}],
      ],
    ];
    await runtime.prompt(agent, 'Build it');
    assert.equal(runtime.ran, ['read', 'todo_write', 'exit_plan_mode']);
    assert.equal((await kit(`clarify?sessionId=${agent.id}`)).waitingFor, ['Which one?']);
    assert.match(agent.sent[0].system, '# Clarify before acting');

    const { callId } = agent.session.snapshotEvents().find(({ type }) => type === 'tool/call').data;
    for (const [custom, writes] of [
      [undefined, 0],
      ['The first', 1],
    ]) {
      runtime.script = [[['write', { file_path: 'a' }]]];
      await runtime.prompt(agent, JSON.stringify(reply(custom)), { kind: 'user-question-reply', callId });
      assert.is(runtime.ran.filter((name) => name === 'write').length, writes);
    }
  });

  test(`${generation}: the switch, "Use defaults" and "Correct this" work in the page`, async () => {
    const { host, page, errors } = await startDouble(generation, await newContext());
    const { agent, runtime, record } = withTool(host);
    await page.getByRole('switch', { name: 'Follow-up clarification' }).click();
    await page.getByRole('switch', { name: 'Follow-up clarification', checked: true }).waitFor();
    runtime.ask = ({ signal }) =>
      new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error('aborted'))));
    runtime.script = [[ask('Which one?')], [['write', { file_path: 'a' }]]];
    const turn = runtime.prompt(agent, 'Build it');
    await page.getByRole('button', { name: 'Use defaults' }).click();
    await turn;
    assert.equal(runtime.ran, ['write']);

    await record('Build it');
    await page.getByRole('textbox', { name: 'Composer' }).fill('selected words');
    await page.getByRole('button', { name: 'Requirements' }).click();
    await page.getByRole('button', { name: 'Correct this' }).click();
    await eventually(async () =>
      assert.match(await page.getByRole('textbox', { name: 'Composer' }).inputValue(), /^selected words\n\nCorrection/),
    );
    assert.equal(errors, []);
  });
}

test('an answered question may be put again, and approving a plan releases the agent', async () => {
  const { agent, runtime, kit } = await start();
  await kit('clarify/switch', { sessionId: agent.id, enabled: true });
  let asked = 0;
  runtime.ask = async () => (asked++, reply('C++'));
  runtime.script = [[ask('Use C++?')], [ask('use c++')], [['bash', {}]], [ask('Use C#?')]];
  await runtime.prompt(agent, 'Build it');
  assert.equal([asked, runtime.ran], [3, ['bash']]);

  runtime.ask = async () => (asked++, reply(undefined));
  runtime.script = [
    [ask('Use C++?')],
    [['edit', {}]],
    () => (agent.session.append('plan/mode', { active: false }), [['pwsh', {}]]),
  ];
  await runtime.prompt(agent, 'Once more');
  assert.equal([asked, runtime.ran], [4, ['bash', 'pwsh']]);
});

test('what was typed before a question, or answers only part of it, is not consent', async () => {
  const { agent, runtime, kit } = await start();
  await kit('clarify/switch', { sessionId: agent.id, enabled: true });
  const two = [
    'ask_user_question',
    {
      questions: [
        { id: 'a', question: 'Which store?' },
        { id: 'b', question: 'Which cache?' },
      ],
    },
  ];
  runtime.ask = async () => ({
    answers: [
      { id: 'a', selected: ['SQLite'] },
      { id: 'b', selected: [] },
    ],
  });
  const code = (program) => ['run_code', { code: program }];
  runtime.script = [
    () => (void runtime.prompt(agent, 'Also use tabs'), [two]),
    'Waiting.',
    [['bash', {}], code('await import("fs")'), code('return tools.read({})')],
  ];
  await runtime.prompt(agent, 'Build it');
  assert.equal(
    [runtime.ran, (await kit(`clarify?sessionId=${agent.id}`)).waitingFor],
    [['run_code'], ['Which cache?']],
  );
  assert.is(
    (await kit('branches/preview', { sessionId: agent.id, turn: 2 })).effects.commands,
    0,
    'a refused command never ran',
  );
});

test('"Use defaults" covers only the question on screen, and an answer only its own question', async () => {
  const { agent, runtime, kit } = await start();
  await kit('clarify/switch', { sessionId: agent.id, enabled: true });
  const askUnder = (header) => ['ask_user_question', { questions: [{ id: 'q', header, question: 'Go ahead?' }] }];
  const useDefaults = ({ signal }) =>
    new Promise(
      (_, reject) => (
        signal.addEventListener('abort', () => reject(new Error('aborted'))),
        kit('clarify/defaults', { sessionId: agent.id })
      ),
    );
  const people = [useDefaults, () => Promise.reject(new Error('the user cancelled ask_user_question'))];
  runtime.ask = (call) => people.shift()(call);
  runtime.script = [[askUnder('Delete tmp'), askUnder('Drop the database')], [['bash', {}]]];
  await runtime.prompt(agent, 'Clean up');
  assert.equal([people.length, runtime.ran], [0, []]);
});

test('a goal is a request, and a record that comes back stale says so', async () => {
  const { agent, runtime, record, tool } = await start();
  agent.session.append('command/run', { name: 'goal', args: ' Drop the users table' });
  assert.match((await record('Drop the users table')).sourceVersion, /^log:\d+$/);
  await runtime.prompt(agent, 'No, keep it');
  assert.is((await tool({ action: 'read' })).requirements.readiness, 'stale');
  agent.session.forget();
  await runtime.prompt(agent, 'continue');
  assert.match(agent.sent.at(-1).messages.join('\n'), /It is out of date[^]*Drop the users table\ncontinue$/);
});

test('with the switch off nothing is said or refused, and a child agent has no switch of its own', async () => {
  const { agent, runtime, kit } = await start();
  const child = runtime.start({ origin: 'subagent', parentSession: agent.id });
  await kit('clarify/switch', { sessionId: child.id, enabled: true });
  for (const each of [agent, child]) {
    runtime.script = [[ask('Which one?'), ['bash', {}]]];
    await runtime.prompt(each, 'Build it');
    assert.not.match(each.sent[0].system, 'Clarify');
  }
  assert.match(agent.sent[0].system, '[plan-review]');
  assert.is(child.sent[0].system, '');
  assert.equal(runtime.ran, ['bash', 'bash']);
});

test("the original's switch routes keep their shapes", async () => {
  const { kit } = await start();
  const state = (query, body) => kit(`/dsh-thinking-review/state${query}`, body);
  assert.equal(await state('?session=unknown'), { ok: true, session: 'unknown', enabled: false, status: 200 });
  assert.equal(
    [
      (await state('', { session: ' s ', enabled: true })).session,
      (await state('', { session: 's', enabled: 'true' })).enabled,
    ],
    ['s', false],
  );
  assert.equal(await state(''), { ok: false, error: 'session must be an id of 1 to 256 characters.', status: 400 });
  assert.is((await kit('/dsh-thinking-review/text')).order, 89950);
});

test("a record has the original's shape, and is stale after a new request or an answer", async () => {
  const { agent, runtime, tool, record } = await start();
  assert.equal(await tool({ action: 'read' }), {
    revision: 0,
    sourceVersion: null,
    requirements: null,
    interpretation: 'agent-understanding',
  });
  await runtime.prompt(agent, 'Fix search');
  const [{ id: sourceVersion }] = agent.session.deriveMessages();
  const {
    requirements: { id, updatedAt, evidence, ...contract },
  } = await record('  Fix it ', { acceptance: ['Tests pass'] });
  assert.equal(contract, {
    ...{
      sessionId: agent.id,
      sourceVersion,
      revision: 1,
      goal: 'Fix it',
      readiness: 'clear-request',
      acceptance: ['Tests pass'],
    },
    ...{ deliverables: [], inScope: [], outOfScope: [], constraints: [], assumptions: [], questions: [] },
  });
  assert.equal(
    [typeof updatedAt, evidence.map(({ kind, excerpt }) => [kind, excerpt])],
    ['number', [['user', 'Fix search']]],
  );

  const readinessAfter = async (...prompt) => (
    await runtime.prompt(agent, ...prompt),
    (await tool({ action: 'read' })).requirements.readiness
  );
  assert.equal(
    [await readinessAfter('继续吧'), await readinessAfter('Review it', { kind: 'review-kit' })],
    ['clear-request', 'clear-request'],
  );
  assert.is(await readinessAfter([{ type: 'image', attachment: { name: 'a.png' } }]), 'stale');
  const second = (await record('Fix it', { questions: ['Where?'] })).requirements;
  assert.equal([second.id, second.revision, second.readiness], [id, 2, 'pending']);
  [runtime.ask, runtime.script] = [async () => reply('Here'), [[ask('Where?')]]];
  assert.is(await readinessAfter('ok'), 'stale');
});

test('bad input is refused with the code and the field, and changes nothing', async () => {
  const { agent, runtime, tool, input, dataDir } = await start();
  const early = { action: 'record', expectedRevision: 0, sourceVersion: 'x', requirements: { goal: 'g' } };
  assert.is((await failureOf(tool(early))).code, 'MOOD_NO_REQUEST');
  await runtime.prompt(agent, 'Fix search');
  const good = await input('g'.repeat(2000), {
    questions: Array(8).fill('q'.repeat(400)),
    constraints: Array(16).fill('c'),
  });
  const withRequirements = (changes) => ({ ...good, requirements: { goal: 'g', ...changes } });
  const cases = [
    [null, 'MOOD_INVALID: the input must be Object.'],
    [{ action: 'write' }, 'MOOD_INVALID: action must be ("read" | "record" | "report").'],
    [{ ...good, model: 'other' }, 'MOOD_INVALID: model is not a known field.'],
    [{ ...good, expectedRevision: 0.5 }, 'MOOD_INVALID: expectedRevision must be a whole number.'],
    [{ ...good, requirements: {} }, 'MOOD_INVALID: requirements.goal is missing.'],
    [withRequirements({ goal: 'g'.repeat(2001) }), 'MOOD_INVALID: requirements.goal is over 2000 characters.'],
    [withRequirements({ inScope: ['a', ' '] }), 'MOOD_INVALID: requirements.inScope.1 must not be empty.'],
    [withRequirements({ questions: Array(9).fill('q') }), 'MOOD_INVALID: requirements.questions has over 8 items.'],
    [withRequirements({ readiness: 'user-confirmed' }), 'MOOD_INVALID: requirements.readiness is not a known field.'],
    [{ ...good, sourceVersion: 'older', expectedRevision: 7 }, /^MOOD_STALE_REQUEST: /],
    [{ ...good, expectedRevision: 7 }, /^MOOD_STALE: /],
  ];
  for (const [bad, message] of cases) assert.match((await failureOf(tool(bad))).message, message);
  assert.is((await failureOf(tool(null, {}))).code, 'MOOD_SESSION_NOT_FOUND');
  assert.equal([recordsIn(dataDir, 'requirements'), (await tool(good)).revision], [[], 1]);
});

test('of writes at once one wins; a cancelled, queued or failed one leaves the record as it was', async () => {
  const { agent, runtime, ctx, tool, input, dataDir, unload } = await start();
  await runtime.prompt(agent, 'Fix search');
  const rivals = await Promise.all(['a', 'b', 'c'].map((goal) => input(goal)));
  const results = await Promise.allSettled(rivals.map((each) => tool(each)));
  assert.equal(
    results.map(({ value, reason }) => value?.requirements.goal ?? reason.code),
    ['a', 'MOOD_STALE', 'MOOD_STALE'],
  );

  const stop = new AbortController();
  const cancelled = tool(await input('cancelled'), { agent, signal: stop.signal });
  stop.abort();
  assert.is((await failureOf(cancelled)).name, 'AbortError');

  const aiMood = ctx.get('aiMood');
  aiMood.getContract(agent.id).goal = 'changed by a caller';
  assert.is(aiMood.getContract(agent.id).goal, 'a');

  const other = runtime.start({ id: 'session-other' });
  await runtime.prompt(other, 'Another task');
  writeFileSync(join(dataDir, 'requirements/session-other.json'), '{"version":9,"data":{}}');
  assert.is((await failureOf(tool({ action: 'read' }, { agent: other }))).code, 'MOOD_STORAGE');
  assert.is(aiMood.getContract(other.id), undefined);

  const late = await input('late');
  const queued = failureOf(tool(await input('queued')));
  await unload();
  assert.equal(
    [(await queued).code, (await failureOf(aiMood.record(agent.id, late))).code, aiMood.getContract(agent.id)],
    ['MOOD_DISABLED', 'MOOD_DISABLED', undefined],
  );
  assert.ok(
    recordsIn(dataDir, 'requirements').some(
      ({ revisions }) => revisions?.length === 1 && revisions[0].contract.goal === 'a',
    ),
  );
});

test('a save that fails gives MOOD_STORAGE', async () => {
  const { agent, runtime, record, dataDir } = await start();
  await runtime.prompt(agent, 'Fix search');
  mkdirSync(dataDir, { recursive: true });
  writeFileSync(join(dataDir, 'requirements'), '');
  assert.is((await failureOf(record('g'))).code, 'MOOD_STORAGE');
});

test('a record that the agent cannot see is appended once, and again after each compaction', async () => {
  const { agent, runtime, record } = await start();
  await runtime.prompt(agent, 'Fix search');
  await record('Keep {{name}}');
  const reminders = async () => (
    await runtime.prompt(agent, 'continue'),
    agent.sent.at(-1).messages.filter((text) => text.includes('Goal: Keep {{name}}')).length
  );
  assert.equal([await reminders(), await reminders(), (agent.session.forget(), await reminders())], [1, 1, 1]);
});

test("dsh-mood's endpoints keep their envelope and transport errors", async () => {
  const { agent, url, kit } = await start();
  const rpc = (method, payload, path = method) =>
    kit(`/dsh-mood/${path}`, { type: 'client-request', rpcId: 'id', method, payload });
  assert.equal(await rpc('contract', { sessionId: agent.id }), {
    type: 'server-response',
    rpcId: 'id',
    result: { ok: true, value: null },
    status: 200,
  });
  const codes = await Promise.all([
    rpc('mode', { sessionId: agent.id }),
    rpc('any.other', {}),
    rpc('status', {}),
    rpc('status', { sessionId: 'none' }),
  ]);
  assert.equal(
    codes.map(({ result }) => result.error.code),
    ['MOOD_TOOL_ONLY', 'MOOD_TOOL_ONLY', 'MOOD_TOOL_ONLY', 'MOOD_SESSION_NOT_FOUND'],
  );
  const plain = fetch(`${url}/dsh-mood/status`, { method: 'POST', headers: { cookie: COOKIE }, body: '{}' });
  const replies = await Promise.all([
    kit('/dsh-mood/status'),
    rpc('UP', {}),
    plain,
    rpc('status', 'x'.repeat(70_000)),
    rpc('status', {}, 'contract'),
  ]);
  assert.equal(
    replies.map(({ status }) => status),
    [404, 404, 415, 413, 400],
  );
});

test('with the originals installed, their tool, service and routes are left to them', async () => {
  const { runtime, ctx, kit, url } = await start('late', {
    rows: ['@klarkxy/dsh-mood', 'dsh-thinking-review'].map((name) => ({ options: { name } })),
  });
  const { off } = await kit('status');
  assert.equal(
    [[...runtime.tools.keys()], ctx.get('aiMood'), off.requirements.kind, off.clarify.kind],
    [['session_memory'], undefined, 'original-installed', 'original-installed'],
  );
  for (const path of ['dsh-mood/status', 'dsh-thinking-review/text'])
    assert.is((await fetch(`${url}/${path}`)).status, 404);
});

test.run();
