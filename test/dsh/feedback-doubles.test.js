import * as assert from 'uvu/assert';
import { startHostDouble } from '../support/doubles/host.js';
import { textOf } from '../support/doubles/sessions.js';
import { commentOn } from '../support/feedback.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('feedback as a message from the person, on doubles of DSH 0.2');
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const REPLY = 'Ship it on Friday.';
const WORDED = '# Feedback on your reply\n\n## Line 1\n\n> Friday\n\nMonday';

async function start(generation) {
  const host = await startHostDouble(generation);
  hosts.push(host);
  const { runtime, agent, kit } = host;
  const subject = { sessionId: agent.id, kind: 'reply', id: 'message-1' };
  const feedback = { comments: [commentOn(REPLY, 'Friday', 'Monday')], note: '' };
  return {
    ...host,
    send: () => kit('feedback/send', { subject, id: 'first', snapshot: REPLY, feedback }),
    roundIds: async () =>
      (await kit(`feedback/rounds?${new URLSearchParams(subject)}`)).rounds.map(({ decisionId }) => decisionId),
    async lastRequest() {
      const loaded = runtime.agents.get(agent.id);
      await loaded.whenIdle();
      return loaded.sent.at(-1).messages;
    },
  };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: it waits for the running turn, and arrives once, even if asked for again after unloading`, async () => {
    const { runtime, agent, send, roundIds, lastRequest } = await start(generation);
    let finishTurn;
    runtime.script = [() => new Promise((resolve) => (finishTurn = resolve))];
    void runtime.prompt(agent, 'When?');
    await eventually(() => assert.ok(finishTurn));
    for (const reply of [...(await Promise.all([send(), send()])), await send()]) assert.ok(reply.ok);
    assert.is(agent.sent.length, 1);

    finishTurn(REPLY);
    assert.equal(await lastRequest(), ['When?', REPLY, WORDED]);
    runtime.unload(agent);
    assert.ok((await send()).ok);
    const loaded = runtime.agents.get(agent.id);
    await loaded.whenIdle();
    const copies = loaded.session.deriveMessages().filter((message) => textOf(message) === WORDED);
    assert.equal([copies.length, await roundIds()], [1, ['first']]);
  });

  test(`${generation}: a refused message has no round, and the next attempt reaches a stored session`, async () => {
    const { runtime, agent, send, roundIds, lastRequest } = await start(generation);
    runtime.script = [REPLY];
    await runtime.prompt(agent, 'When?');
    runtime.unload(agent);
    runtime.failures.prompt = new Error('The queue is closed.');
    assert.equal([(await send()).error.code, await roundIds()], ['AGENT_UNREACHABLE', []]);

    assert.ok((await send()).ok);
    assert.equal([await lastRequest(), await roundIds()], [['When?', REPLY, WORDED], ['first']]);
  });
}

test.run();
