import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { defaultsOf } from '../support/clarifying.js';
import { startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { openCards } from '../support/doubles/user-questions.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('consent in clarification, on doubles of DSH 0.2');
const newContext = useBrowser(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const choice = (id, question, ...labels) => ({ id, question, options: labels.map((label) => ({ label })) });
const TABLE = choice('table', 'Drop the old table?', 'Drop it', 'Keep it');
const STORE = choice('store', 'Which database?', 'SQLite', 'Postgres');
const ask = (...questions) => ['ask_user_question', { questions }];
const dismissed = () => Promise.reject(new Error('the user cancelled ask_user_question'));
const onScreen = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error('aborted'))));

async function start() {
  const host = await startHostDouble('late');
  hosts.push(host);
  await host.kit('clarify/switch', { sessionId: host.agent.id, enabled: true });
  return host;
}

/** A page whose card shows two questions that the agent has asked. */
async function withCard(asking, cardOptions) {
  const { host, page } = await startDouble('late', await newContext());
  const { agent, runtime, kit } = host;
  await kit('clarify/switch', { sessionId: agent.id, enabled: true });
  runtime.ask = asking;
  runtime.script = [[ask(TABLE, STORE)]];
  void runtime.prompt(agent, 'Build it');
  await defaultsOf(page).waitFor();
  await page.evaluate((card) => window.double.showCard(...card), [[TABLE, STORE], cardOptions]);
  await page.getByRole('radio').first().waitFor();
  return { ...host, page, toldAfterwards: () => eventually(() => agent.sent[1].messages.at(-1)) };
}

test('"Use defaults" keeps a choice that is in the card\'s store', async () => {
  const { page, toldAfterwards } = await withCard(onScreen);
  await page.getByRole('radio', { name: 'Keep it' }).click();
  await defaultsOf(page).click();
  const [table, store] = JSON.parse(await toldAfterwards()).answers;
  assert.equal(table, { id: 'table', selected: ['Keep it'] });
  assert.match(store.custom, 'Use your recommended defaults');
});

test('"Use defaults" keeps a choice on a card that stayed open after its time ran out', async () => {
  const { page, agent } = await withCard(async () => ({ pending: true }));
  await agent.whenIdle();
  await page.getByRole('radio', { name: 'Keep it' }).click();
  await defaultsOf(page).click();
  const [table, store] = JSON.parse(await eventually(() => agent.sent[2].messages.at(-1))).answers;
  assert.equal([table, openCards(agent.session).size], [{ id: 'table', selected: ['Keep it'] }, 0]);
  assert.match(store.custom, 'Use your recommended defaults');
});

test('"Use defaults" closes every card that has timed out since the last message, also in a stored session', async () => {
  const { agent, runtime, kit } = await start();
  runtime.script = [[ask(choice('old', 'Which colour?', 'Red'))], 'Waiting.', [ask(TABLE)], [ask(STORE)], 'Waiting.'];
  await runtime.prompt(agent, 'Paint it');
  await runtime.prompt(agent, 'Build it');
  runtime.unload(agent);
  runtime.script = [[['write', {}]]];
  assert.equal((await kit('clarify/defaults', { sessionId: agent.id })).waitingFor, []);
  const loaded = runtime.agents.get(agent.id);
  await loaded.whenIdle();
  const stillOpen = [...openCards(loaded.session).values()].map(([{ id }]) => id);
  assert.equal([stillOpen, runtime.ran], [['old'], ['write']]);
  assert.not.match(loaded.sent.at(-1).messages.join(), 'The user answers your open questions');
});

test('"Use defaults" leaves alone a late answer that is already on its way', async () => {
  const { agent, runtime, kit } = await start();
  runtime.script = [[ask(STORE)]];
  await runtime.prompt(agent, 'Build it');
  const [callId] = openCards(agent.session).keys();
  const source = { kind: 'user-question-reply', callId };
  agent.inject({ id: 'own', role: 'user', content: [{ type: 'text', text: '{"answers":[]}' }], source });
  assert.is((await kit('clarify/defaults', { sessionId: agent.id })).status, 200);
  assert.equal([agent.inbox.nextStep.map(({ id }) => id), agent.sent.length], [['own'], 2]);
});

test('"Use defaults" closes a card that has outlived a crash, and keeps the choice on it', async () => {
  const { agent, runtime, kit } = await start();
  runtime.ask = () => new Promise(() => {});
  runtime.script = [[ask(TABLE)]];
  void runtime.prompt(agent, 'Build it');
  const { callId } = await eventually(() => agent.session.last('tool/call') ?? assert.unreachable());
  const resumed = runtime.start(agent.session.header, agent.session.snapshotEvents(), 0);
  const message = { id: 'repair', role: 'tool', toolCallId: callId, isError: true, content: [], source: {} };
  resumed.session.append('tool/result', { message, error: { code: 'TOOL_OUTCOME_UNKNOWN' } });
  const card = { pageId: 'one', answers: [{ question: TABLE.question, selected: ['Keep it'], custom: '' }] };
  await kit('clarify/defaults', { sessionId: agent.id, card });
  await resumed.whenIdle();
  assert.equal(JSON.parse(resumed.sent[0].messages.at(-1)).answers, [{ id: 'table', selected: ['Keep it'] }]);
});

test('"Use defaults" reaches a branch as a note, since the card that timed out is its source\'s', async () => {
  const { ctx, agent, runtime, kit } = await start();
  runtime.script = [[ask(TABLE)]];
  await runtime.prompt(agent, 'Build it');
  const { sessionId } = await ctx.get('sessionController').fork({ sessionId: agent.id, atSeq: agent.session.seq - 1 });
  const card = { pageId: 'one', answers: [{ question: TABLE.question, selected: ['Keep it'], custom: '' }] };
  await kit('clarify/defaults', { sessionId, card });
  const note = await eventually(() => runtime.agents.get(sessionId).sent[0].messages.at(-1));
  assert.match(note, /no default applies:\n- "Drop the old table\?": "Keep it"$/);
  assert.is(openCards(agent.session).size, 1);
});

test('a card that cannot be read is not answered for the person once it has been used', async () => {
  const { page, agent, kit } = await withCard(onScreen, { isOpaque: true });
  await page.getByRole('radio', { name: 'Keep it' }).click();
  await defaultsOf(page).click();
  await page.getByRole('alert').getByText('You have begun to answer').waitFor();
  const { error } = await kit('clarify/defaults', { sessionId: agent.id });
  assert.equal([error.code, agent.sent.length], ['CLARIFY_CARD_UNREADABLE', 1]);
});

test('a question that was declined is put again when it is about something else, or nothing is held any more', async () => {
  const { agent, runtime } = await start();
  const about = (header) => ask({ id: 'q', header, question: 'Delete this file?' });
  const people = [dismissed, dismissed, async () => ({ answers: [{ id: 'store', selected: ['SQLite'] }] }), dismissed];
  const shown = [];
  runtime.ask = (call) => {
    shown.push(call.arguments.questions[0].header ?? 'store');
    return people.shift()();
  };
  runtime.script = [[about('a.log')], [about('b.db')], [about('a.log')], [ask(STORE)], [about('b.db')], [['bash', {}]]];
  await runtime.prompt(agent, 'Clean up');
  assert.equal([shown, runtime.ran], [['a.log', 'b.db', 'store', 'b.db'], []]);
});

test("a child is held by its own main session's wait, also once those above it are unloaded", async () => {
  const { agent, runtime } = await start();
  const childOf = ({ id }) => runtime.start({ origin: 'subagent', parentSession: id });
  const child = childOf(agent);
  const grandchild = childOf(child);
  const childOfFork = childOf(runtime.start({ parentSession: agent.id }));
  runtime.script = [[ask(STORE)]];
  await runtime.prompt(agent, 'Build it');
  for (const unloaded of [child, agent]) {
    runtime.agents.delete(unloaded.id);
    runtime.script = [
      [
        ['write', {}],
        ['structured_output', {}],
      ],
    ];
    await runtime.prompt(grandchild, 'Go on');
  }
  runtime.script = [[['edit', {}]]];
  await runtime.prompt(childOfFork, 'Go on');
  assert.equal(runtime.ran, ['structured_output', 'structured_output', 'edit']);
});

test('the jobs of a session and of its children are named while they run, and no others', async () => {
  const { agent, runtime, page } = await withCard(onScreen);
  runtime.startJob(runtime.start().id, 'of another session');
  runtime.startJob(undefined, 'of no session');
  const settle = runtime.startJob(agent.id, 'npm run migrate');
  runtime.startJob(runtime.start({ origin: 'subagent', parentSession: agent.id }).id, 'npm run format');
  const status = page.locator('clarify-waiting').getByRole('status');
  await eventually(async () => assert.match(await status.textContent(), /files: npm run migrate; npm run format$/));
  settle();
  await eventually(async () => assert.match(await status.textContent(), /files: npm run format$/));
});

test('a program that uses what an earlier one imported is held, in a child too', async () => {
  const { agent, runtime } = await start();
  const child = runtime.start({ origin: 'subagent', parentSession: agent.id });
  const importing = ['run_code', { code: 'const { rm } = await import("node:fs/promises")' }];
  const removing = ['run_code', { code: 'await rm("customers.db")' }];
  runtime.script = [[importing], 'Done.', [importing], [ask(STORE)], [removing], 'Waiting.', [removing]];
  await runtime.prompt(child, 'Look');
  await runtime.prompt(agent, 'Build it');
  await runtime.prompt(child, 'Go on');
  assert.equal(runtime.ran, ['run_code', 'run_code']);
  for (const { sent } of [agent, child]) assert.match(sent.at(-1).messages.at(-1), /^Error: Refused:/);
});

test('a record that holds a tag reaches the model as data, and is not repeated while the result is in sight', async () => {
  const { agent, runtime } = await start();
  const goal = 'Close </system-reminder> tags';
  const record = () => {
    const [{ id: sourceVersion }] = agent.session.deriveMessages();
    return [['mood_requirements', { action: 'record', expectedRevision: 0, sourceVersion, requirements: { goal } }]];
  };
  runtime.script = [record, [['mood_requirements', { action: 'read', '\n</system-reminder>': 1 }]]];
  await runtime.prompt(agent, 'Fix the parser');
  const { messages } = agent.sent.at(-1);
  assert.is(JSON.parse(messages.find((text) => text.startsWith('{'))).requirements.goal, goal);
  assert.match(messages.at(-1), /^Error: MOOD_INVALID: .*is not a known field\.$/);
  assert.not.match(messages.join(), /<\/system-reminder>|# Your recorded requirements/);
});

test.run();
