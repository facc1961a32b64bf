// What changes within the 0.2 series, beyond the shapes that the other tests meet. The doubles name their sources.
import * as assert from 'uvu/assert';
import { COOKIE, startHostDouble, TRUSTED_HOST } from '../support/doubles/host.js';
import { statusOf } from '../support/host.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('changes within DSH 0.2, on doubles');
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

async function start(generation = 'late', options = {}) {
  const host = await startHostDouble(generation, options);
  hosts.push(host);
  const { agent, kit } = host;
  const preview = (turn, sessionId = agent.id) => kit('branches/preview', { sessionId, turn });
  return {
    ...host,
    preview,
    setClarify: (session, enabled) => kit('/dsh-thinking-review/state', { session, enabled }),
    hasClarify: async (session) => (await kit(`/dsh-thinking-review/state?session=${session}`)).enabled,
    /** As DSH's own Branch button does. */
    branch: async ({ id, session }) =>
      (await host.ctx.get('sessionController').fork({ sessionId: id, atSeq: session.seq - 1 })).sessionId,
    async redo(turn) {
      const { messageId, text } = await preview(turn);
      return kit('branches/create', { intent: 'one', sessionId: agent.id, messageId, text, images: [] });
    },
  };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: the originals' routes answer under a name that only DSH knows to be trusted`, async () => {
    const { url } = await start(generation);
    assert.is(await statusOf(url, 'GET', '/plan-review/ping', { host: TRUSTED_HOST, cookie: COOKIE }), 200);
  });

  test(`${generation}: a branch made by DSH's own button keeps the switch, and a new session does not`, async () => {
    const { runtime, agent, branch, setClarify, hasClarify } = await start(generation);
    const other = runtime.start();
    await setClarify(agent.id, true);
    await runtime.prompt(agent, 'Move the store');
    await runtime.prompt(other, 'Something else');
    await runtime.prompt(other, 'And more');
    const [child, childOfOther] = [await branch(agent), await branch(other)];
    await eventually(async () => assert.ok(await hasClarify(child)));
    assert.equal([await hasClarify(childOfOther), await hasClarify(runtime.start().id)], [false, false]);
  });
}

test("late: the kit's own branch inherits from its source, though a sibling was used later", async () => {
  const { runtime, agent, branch, redo, setClarify, hasClarify } = await start();
  await runtime.prompt(agent, 'A');
  await runtime.prompt(agent, 'B');
  const sibling = await branch(agent);
  await setClarify(agent.id, true);
  await runtime.prompt(runtime.agents.get(sibling), 'C');
  assert.equal([await hasClarify(sibling), await hasClarify((await redo(2)).sessionId)], [false, true]);
});

test('only an agent whose preset can ask is told how to have a plan reviewed', async () => {
  const { runtime, agent } = await start();
  assert.match(runtime.systemText(agent), '# Plan review');
  runtime.presetTools.clear();
  assert.not.match(runtime.systemText(agent), '# Plan review');
});

test('a fork whose log cannot be read is still made, and the failure is reported', async () => {
  const { runtime, agent, kit } = await start('early');
  const seed = [{ type: 'assistant/message', seq: 0, time: 0, data: {} }];
  const { id } = runtime.start({ parentSession: agent.id }, seed);
  assert.match((await kit('status')).problems.join(), `The branch ${id} inherited nothing`);
});

test('late: a prompt that a failed turn put back belongs to the turn that runs it', async () => {
  const { ctx, runtime, agent, preview } = await start();
  await runtime.prompt(agent, 'A');
  const mend = ctx.on('agent/pre-step', () => Promise.reject(new Error('no model is chosen')));
  await runtime.prompt(agent, 'B');
  mend();
  await runtime.prompt(agent, 'C');
  assert.equal([(await preview(2)).text, (await preview(3)).text, (await preview(4)).text], ['A', 'B', 'C']);
});

test('the files that a patch changed are named, and one that failed part-way is still warned of', async () => {
  const { runtime, agent, preview, kit } = await start();
  // The double's tools write nothing, and a checkpoint would say so.
  await kit('settings', { checkpoints: false });
  const input = [
    ...['*** Begin Patch', '*** Add File: new file.md', '+*** Delete File: quoted.md', '*** Update File: a.js'],
    ...['*** Move to: b.js', '@@', '-old', '+new', '*** Delete File: c.js', '*** End Patch'],
  ].join('\r\n');
  runtime.script = [
    [
      ['apply_patch', { input }],
      ['present', { files: [] }],
    ],
  ];
  await runtime.prompt(agent, 'A');
  assert.equal((await preview(1)).effects, { files: ['new file.md', 'a.js', 'b.js', 'c.js'], commands: 0, tools: [] });

  runtime.tools.set('apply_patch', { execute: () => Promise.reject(new Error('a.js is locked')) });
  runtime.script = [[['apply_patch', { input }]]];
  await runtime.prompt(agent, 'B');
  assert.equal((await preview(2)).effects, { files: [], commands: 0, tools: ['apply_patch'] });
});

// packages/session/session-format-v3-to-v4/src/sources.ts@eb0a43c
test("a review that was asked for on 0.1 is still the kit's turn after DSH has upgraded the log", async () => {
  const { runtime, agent, preview } = await start();
  await runtime.prompt(agent, 'A');
  await runtime.prompt(agent, 'Review this session', { kind: 'plugin:dsh-review-kit', form: 'notice' });
  assert.match((await preview(2)).error.message, 'The review kit started this turn');
});

test.run();
