import * as assert from 'uvu/assert';
import { startHostDouble } from '../support/doubles/host.js';
import { startProbe } from '../support/sessions-probe.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the gate, sending and stored sessions, on doubles of DSH 0.2');
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const WRITE = ['write', { file_path: 'a.txt', content: 'x' }];
const ASK = ['ask_user_question', { questions: [{ id: 'q', question: 'Which database?' }] }];

async function start(generation) {
  const host = await startHostDouble(generation);
  hosts.push(host);
  const probe = startProbe(host.ctx);
  const waitNumber = (index) => eventually(() => probe.waits()[index] ?? assert.unreachable(`no wait ${index}`));
  return { ...host, probe, waitNumber };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: each call that can change something waits, a grandchild's too, and a read does not`, async () => {
    const { runtime, agent, probe, waitNumber } = await start(generation);
    const childOf = ({ id }) => runtime.start({ origin: 'subagent', parentSession: id });
    const changes = [WRITE, ['bash', { command: 'ls' }], ['run_code', { code: 'return 1' }], ['new_tool', {}]];
    for (const caller of [agent, childOf(childOf(agent))]) {
      probe.stand();
      runtime.ran = [];
      runtime.script = [[['read', {}], ...changes]];
      const turn = runtime.prompt(caller, 'Go');
      for (const index of changes.keys()) {
        const { sessionId, isByChild } = await waitNumber(index);
        assert.equal([sessionId, isByChild, runtime.ran.length], [agent.id, caller !== agent, index + 1]);
        probe.release(index);
      }
      await turn;
      assert.equal(runtime.ran, ['read', 'write', 'bash', 'run_code', 'new_tool']);
    }
  });

  test(`${generation}: Stop ends a wait that hangs`, async () => {
    const { runtime, agent, probe, waitNumber } = await start(generation);
    probe.stand();
    runtime.script = [[WRITE]];
    const turn = runtime.prompt(agent, 'Go');
    await waitNumber(0);
    agent.cancel();
    await turn;
    assert.equal([runtime.ran, agent.session.last('turn/end').reason.kind], [[], 'aborted']);
  });

  test(`${generation}: a message is sent once to a session that is not loaded`, async () => {
    const { runtime, agent, probe } = await start(generation);
    await runtime.prompt(agent, 'Build it');
    for (const requestId of ['first', 'first', 'second']) {
      runtime.unload(runtime.agents.get(agent.id));
      await probe.send(agent.id, { requestId, text: `The ${requestId}` });
      await runtime.agents.get(agent.id).whenIdle();
    }
    assert.equal(await probe.messages(agent.id), [['typed: Build it'], ['typed: The first'], ['typed: The second']]);
  });

  test(`${generation}: the routes of a stored session follow its log, and borrow it where DSH lends`, async () => {
    const { runtime, agent, kit } = await start(generation);
    const read = (route) => kit(`${route}?sessionId=${agent.id}`);
    await kit('clarify/switch', { sessionId: agent.id, enabled: true });
    runtime.unload(agent);
    assert.not((await read('review')).hasTurns);

    runtime.script = [[ASK]];
    await runtime.prompt(agent, 'Build it');
    runtime.unload(agent);
    assert.ok((await read('review')).hasTurns);
    assert.equal((await read('clarify')).waitingFor, ['Which database?']);
    assert.equal(
      runtime.reads,
      generation === 'late' ? { copied: 0, lent: 3, out: 0 } : { copied: 3, lent: 0, out: 0 },
    );
  });
}

test('a plugin that allows calls without passing them on does not take them past the gate', async () => {
  const host = await startHostDouble('late');
  hosts.push(host);
  host.ctx.on('tools/pre-execute', async () => ({ kind: 'allow' }));
  startProbe(host.ctx).stand({ wait: async () => 'not now.' });
  host.runtime.script = [[WRITE]];
  await host.runtime.prompt(host.agent, 'Go');
  assert.is(host.agent.sent[1].messages.at(-1), 'Error: Refused: not now.');
});

test("a question that is asked while a child's call waits holds that call back", async () => {
  const { runtime, agent, kit, probe, waitNumber } = await start('late');
  await kit('clarify/switch', { sessionId: agent.id, enabled: true });
  const child = runtime.start({ origin: 'subagent', parentSession: agent.id });
  probe.stand();
  runtime.script = [[WRITE], [ASK]];
  const childTurn = runtime.prompt(child, 'Write');
  await waitNumber(0);
  await runtime.prompt(agent, 'Build it');
  probe.release(0);
  await childTurn;
  assert.equal(runtime.ran, []);
  assert.match(child.sent[1].messages.at(-1), 'has asked the user a question');
});

test('an update notice names the session that changed, and for a new branch its whole family', async () => {
  const { ctx, runtime, agent, kit } = await start('early');
  const other = runtime.start();
  const fork = ({ id, session }) => ctx.get('sessionController').fork({ sessionId: id, atSeq: session.seq - 1 });
  const { cursor } = await kit('changes');
  const named = async (topic) => (await kit(`changes?after=${cursor}`)).sessions[topic];
  await kit('clarify/switch', { sessionId: other.id, enabled: true });
  await runtime.prompt(agent, 'Build it');
  await eventually(async () => assert.equal([await named('clarify'), await named('review')], [[other.id], [agent.id]]));

  const { sessionId } = await fork(agent);
  await eventually(async () => assert.equal(await named('branches'), [agent.id, sessionId]));
});

test.run();
