import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { defaultsOf } from '../support/clarifying.js';
import { startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { planQuestion } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('side conversations, on a double of later DSH 0.2');
const newContext = useBrowser(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const RULES = '# Clarify before acting';
const TABLE = { id: 'table', question: 'Drop the old table?', options: [{ label: 'Drop it' }, { label: 'Keep it' }] };
const ASK = ['ask_user_question', { questions: [TABLE] }];

function helpersOf(host) {
  const { ctx, runtime, kit } = host;
  const useRequirements = async (agent, input) => {
    const call = { agent, name: 'mood_requirements', arguments: input, signal: new AbortController().signal };
    return (await runtime.runTool(call)).value;
  };
  async function fork({ id, session }, origin) {
    const { sessionId } = await ctx.get('sessionController').fork({ sessionId: id, atSeq: session.seq - 1, origin });
    return runtime.agents.get(sessionId);
  }
  return {
    ...host,
    branchOf: (agent) => fork(agent),
    sideOf: (agent) => fork(agent, 'side'),
    setClarify: ({ id }, enabled) => kit('clarify/switch', { sessionId: id, enabled }),
    hasClarify: async ({ id }) => (await kit(`clarify?sessionId=${id}`)).enabled,
    pagerOf: async ({ id }) => (await kit(`branches?sessionId=${id}`)).points,
    goalOf: async (agent) => (await useRequirements(agent, { action: 'read' })).requirements?.goal,
    async record(agent, goal) {
      const { revision, sourceVersion } = await useRequirements(agent, { action: 'read' });
      await useRequirements(agent, {
        action: 'record',
        expectedRevision: revision,
        sourceVersion,
        requirements: { goal },
      });
    },
  };
}

async function start(options) {
  const host = await startHostDouble('late', options);
  hosts.push(host);
  await host.runtime.prompt(host.agent, 'Move the store');
  return helpersOf(host);
}

for (const holdsLogs of [true, false]) {
  const where = holdsLogs ? 'with' : 'without';
  test(`${where} snapshotEvents, it has its source's switch and requirements from its first request`, async () => {
    const { runtime, agent, sideOf, setClarify, record, goalOf } = await start({ holdsLogs });
    await setClarify(agent, true);
    await record(agent, 'Use Postgres');
    const side = await sideOf(agent);
    await runtime.prompt(side, 'Why that one?');
    assert.match(side.sent[0].system, RULES);
    assert.match(side.sent[0].messages.join(), 'Use Postgres');

    await record(side, 'Use SQLite');
    assert.equal([await goalOf(agent), await goalOf(side)], ['Use Postgres', 'Use SQLite']);
  });
}

test('it has them also when it is prompted in the moment that it is made', async () => {
  const { runtime, agent, setClarify, record } = await start();
  await setClarify(agent, true);
  await record(agent, 'Use Postgres');
  const side = runtime.start({ origin: 'side' }, agent.session.snapshotEvents());
  await runtime.prompt(side, 'Why that one?');
  assert.match(side.sent[0].system, RULES);
  assert.match(side.sent[0].messages.join(), 'Use Postgres');
});

test("it has its source's checkpoints and memories, as a branch has", async () => {
  const { runtime, agent, kit, sessionDirectory, sideOf, branchOf } = await start();
  await kit('memories/save', { text: 'Deploy on Mondays', project: '' });
  const execute = async () => writeFileSync(join(sessionDirectory, 'store.js'), 'new');
  runtime.tools.set('bash', { execute, output: { render: () => [] } });
  runtime.script = [[['bash', {}]]];
  await runtime.prompt(agent, 'Write it');
  const checkpointsOf = async ({ id }) => (await kit(`checkpoints?sessionId=${id}`)).turns;
  const branch = await branchOf(agent);
  const side = await sideOf(agent);
  assert.is((await checkpointsOf(side)).find(({ turn }) => turn === 2).changed, 1);
  assert.equal(await checkpointsOf(side), await checkpointsOf(branch));
  await runtime.prompt(side, 'Why that one?');
  assert.match(side.sent[0].messages.join(), 'Deploy on Mondays');
});

test('a switch that is off is inherited too, whatever the default', async () => {
  const { agent, kit, sideOf, hasClarify } = await start();
  await kit('settings', { clarifyNewSessions: true });
  assert.is(await hasClarify(await sideOf(agent)), false);
});

test('it inherits from a source that a page shows and DSH has not loaded', async () => {
  const { runtime, agent, sideOf, setClarify, hasClarify } = await start();
  await setClarify(agent, true);
  runtime.unload(agent);
  await hasClarify(agent);
  const side = await sideOf(agent);
  assert.equal([runtime.agents.has(agent.id), await hasClarify(side)], [false, true]);
});

test("it is no child agent: it waits for its own questions, and not for its source's later ones", async () => {
  const { runtime, agent, sideOf, setClarify } = await start();
  await setClarify(agent, true);
  const side = await sideOf(agent);
  runtime.script = [[ASK], 'Waiting.', [['write', {}]], [ASK], [['edit', {}]], 'Waiting.'];
  await runtime.prompt(agent, 'Build it');
  await runtime.prompt(side, 'Write the notes');
  assert.equal([runtime.ran, side.denied], [['write'], []]);
  assert.match(side.sent.at(-1).messages.at(-1), 'Wait for the user');
});

test('it is in no pager, and its own retries page among themselves', async () => {
  const { runtime, agent, kit, sideOf, branchOf, pagerOf } = await start();
  const side = await sideOf(agent);
  assert.equal([await pagerOf(agent), await pagerOf(side)], [[], []]);

  const branch = await branchOf(agent);
  await runtime.prompt(side, 'Why that one?');
  const { messageId, text } = await kit('branches/preview', { sessionId: side.id, turn: 2 });
  const retry = await kit('branches/create', { intent: 'one', sessionId: side.id, messageId, text, images: [] });
  assert.equal(await pagerOf(agent), [{ turn: 2, sessions: [agent.id, branch.id] }]);
  assert.equal(await pagerOf(side), [{ turn: 2, sessions: [side.id, retry.sessionId] }]);
});

test("it is taken for a fork's source only where the fork holds a turn of its own", async () => {
  const { runtime, agent, sideOf, branchOf, setClarify, hasClarify } = await start();
  const side = await sideOf(agent);
  await setClarify(side, true);
  await runtime.prompt(side, 'Why that one?');
  const forks = [await branchOf(agent), await sideOf(agent), await branchOf(side), await sideOf(side)];
  assert.equal(await Promise.all(forks.map(hasClarify)), [false, false, true, true]);
});

async function twoAtOnce() {
  const double = await startDouble('late', await newContext(), { showsSettings: false });
  const host = helpersOf(double.host);
  await host.runtime.prompt(host.agent, 'Move the store');
  await host.setClarify(host.agent, true);
  const side = await host.sideOf(host.agent);
  await double.page.evaluate((id) => window.double.showBeside(id), side.id);
  const areaOf = ({ id }) => double.page.locator(`[data-conversation-session="${id}"]`);
  return { ...double, ...host, side, areaOf };
}

test('beside its source, "Use defaults" takes the choices and the focus of its own conversation', async () => {
  const { page, runtime, agent, side, areaOf } = await twoAtOnce();
  for (const asker of [agent, side]) {
    runtime.script = [[ASK]];
    await runtime.prompt(asker, 'Clean up');
  }
  await page.evaluate((question) => window.double.showCard([question]), TABLE);
  await defaultsOf(areaOf(side)).waitFor();
  await areaOf(agent).getByRole('radio', { name: 'Drop it' }).click();
  await defaultsOf(areaOf(side)).click();

  const [answer] = JSON.parse(await eventually(() => side.sent[2].messages.at(-1))).answers;
  assert.equal(answer.selected, []);
  await areaOf(side).locator('textarea:focus').waitFor();
});

test("beside its source, what is typed there does not count as typing under the source's plan", async () => {
  const { page, agent, side, areaOf, review } = await twoAtOnce();
  // The double puts the main conversation first, and DSH need not.
  await areaOf(side).evaluate((area) => area.parentElement.prepend(area));
  await areaOf(side).getByLabel('Composer').fill('And the cache?');
  await review(planQuestion('# Plan'));
  const panel = areaOf(agent).locator('plan-review-panel');
  assert.is(await panel.evaluate(({ interrupts }) => interrupts), false);
  await page.close();
});

test.run();
