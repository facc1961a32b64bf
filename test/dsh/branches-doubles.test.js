import { mkdirSync, writeFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { startHostDouble } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('edit and retry on doubles of DSH 0.2');
const newContext = useBrowser(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const childOf = ({ runtime }) => [...runtime.agents.values()].at(-1);
const lastRequest = async (agent) => (await agent.whenIdle(), agent.sent.at(-1));

async function converse({ runtime, agent }, ...names) {
  for (const name of names) {
    runtime.script = [`answer ${name}`];
    await runtime.prompt(agent, `prompt ${name}`);
  }
}

/** A host whose session has turns A and B, and a function that redoes a turn of it. */
async function start(generation = 'late', options = {}) {
  const host = await startHostDouble(generation, options);
  hosts.push(host);
  await converse(host, 'A', 'B');
  const preview = (turn) => host.kit('branches/preview', { sessionId: host.agent.id, turn });
  const redo = async (turn, changes) => {
    const { messageId, text } = await preview(turn);
    return host.kit('branches/create', {
      intent: 'one',
      sessionId: host.agent.id,
      messageId,
      text,
      images: [],
      ...changes,
    });
  };
  return { ...host, preview, redo };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: the cut is the turn's end, and the child is held while it is opened`, async () => {
    const { host, page, errors } = await startDouble(generation, await newContext());
    await converse(host, 'A', 'B');
    const before = host.agent.session.snapshotEvents();
    const row = page.locator('[data-chat-flow-kind="user"]').filter({ hasText: 'prompt B' });
    await button(row.locator('.actions'), 'Edit message').click();
    await page.getByRole('textbox', { name: 'Message' }).fill('prompt C');
    await button(page, 'Fork and send').click();
    await page.getByText('2/2').waitFor();

    const child = childOf(host);
    assert.equal(host.runtime.cuts, [before.find(({ type }) => type === 'turn/end').seq]);
    await eventually(() =>
      assert.equal(
        child.sent.map(({ messages }) => messages),
        [['prompt A', 'answer A', 'prompt C']],
      ),
    );
    await eventually(async () =>
      assert.equal(
        await page.evaluate(() => window.double.holding),
        ['hold', 'open', 'release'].map((what) => `${what} ${child.id}`),
      ),
    );
    await eventually(async () =>
      assert.equal(
        [host.agent.session.snapshotEvents(), await button(page, 'Edit message').count(), errors],
        [before, 2, []],
      ),
    );
  });

  test(`${generation}: a message queued during the kept turn does not run in the child`, async () => {
    const host = await start(generation);
    host.runtime.script = [(agent) => (void host.runtime.prompt(agent, 'prompt D'), 'answer C'), 'answer D'];
    await host.runtime.prompt(host.agent, 'prompt C');
    await host.redo(4, { text: 'prompt X' });
    const child = childOf(host);
    assert.equal((await lastRequest(child)).messages.slice(4), ['prompt C', 'answer C', 'prompt X']);
    assert.equal([child.sent.length, child.inbox.nextTurn], [1, []]);
  });

  test(`${generation}: the child has the source's present model and permissions, and the default stays`, async () => {
    const host = await start(generation);
    const choice = { provider: 'deepseek', model: 'pro', reasoningEffort: 'high' };
    host.agent.session.append('model/selection', choice);
    host.runtime.setPermissions(host.agent.session, 'read-only');
    for (const turn of [2, 1]) {
      await host.redo(turn);
      const { model, reasoningEffort } = await lastRequest(childOf(host));
      assert.equal(
        [model, reasoningEffort, childOf(host).session.last('sandbox/mode').mode],
        ['pro', 'high', 'read-only'],
      );
      assert.is(host.runtime.defaultModel.model, 'flash');
    }
  });

  test(`${generation}: other plugins keep their places, and the strip stands in for a row that they took`, async () => {
    const { host, page } = await startDouble(generation, await newContext());
    const rival =
      generation === 'late'
        ? { name: 'conversation.chat.user.before' }
        : { name: 'conversation.chat.node', key: 'user', priority: -10 };
    await page.evaluate((options) => window.double.addText(options, 'from another plugin'), rival);
    host.runtime.script = [new Error('no answer')];
    await host.runtime.prompt(host.agent, 'prompt A');
    await page.getByText('from another plugin').waitFor();
    await button(page.locator('[data-turn-tail]'), 'Edit message').waitFor();
    await button(page.locator('[data-turn-tail]'), 'Retry').click();
    await page.getByText('2/2').waitFor();
    await eventually(() => assert.equal(childOf(host).sent[0].messages, ['prompt A']));
  });
}

test('permissions that match no preset open the child with the text unsent, and say why', async () => {
  const { host, page } = await startDouble('late', await newContext());
  await converse(host, 'A', 'B');
  host.agent.session.append('sandbox/mode', { mode: 'read-only' });
  await button(page.locator('[data-turn-tail="2"]'), 'Retry').click();
  await page.getByRole('alert').getByText("could not be given the original's permissions").waitFor();
  await eventually(async () =>
    assert.equal(
      [await page.getByRole('textbox', { name: 'Composer' }).inputValue(), childOf(host).sent],
      ['prompt B', []],
    ),
  );
});

test('a child that could write somewhere the source cannot is held, as is one that cannot enter plan mode', async () => {
  const resolve = ({ session }) => ({
    workspaceRoot: '/w',
    additionalWritableRoots: session.header.id === 'session-double' ? [] : ['/extra'],
  });
  assert.is((await (await start('late', { services: { sandboxPolicy: { resolve } } })).redo(2)).held, 'permissions');

  const first = await startHostDouble('late');
  hosts.push(first);
  first.agent.session.append('plan/mode', { active: true });
  await converse(first, 'A');
  const { messageId } = await first.kit('branches/preview', { sessionId: first.agent.id, turn: 1 });
  assert.is(
    (await first.kit('branches/create', { intent: 'i', sessionId: first.agent.id, messageId, text: 'x', images: [] }))
      .held,
    'plan-mode',
  );
});

test('one intent makes one child, whichever step fails and however often it is repeated', async () => {
  const attachFailure = ({ sessionId }) =>
    Object.assign(new Error('not attached'), { code: 'session/workspace-attach-failed', details: { sessionId } });
  const failures = [
    ['fork', new Error('disk is busy'), 'The session could not be forked: disk is busy'],
    ['fork', attachFailure],
    ['rename', new Error('no titles')],
    ['selectModel', new Error('gone'), 'The branch could not use the model pro: gone'],
    ['prompt', new Error('rejected'), 'The branch did not take the message: rejected'],
    [
      'prompt',
      () => new Error('failed after accepting'),
      'The branch did not take the message: failed after accepting',
    ],
  ];
  for (const [command, failure, message] of failures) {
    const host = await start();
    host.agent.session.append('session/title', { title: 'Work' });
    host.runtime.failures[command] = failure;
    const redo = () => host.redo(2, { model: { provider: 'deepseek', model: 'pro' } });
    assert.is((await redo()).error?.message, message);
    const replies = await Promise.all([redo(), redo()]);
    const child = childOf(host);
    await child.whenIdle();
    assert.equal(
      [host.runtime.agents.size, replies.map(({ sessionId }) => sessionId), child.sent.length],
      [2, [child.id, child.id], 1],
      command,
    );
  }
});

test('new words under an intent that was already sent are not dropped, and a disk that cannot be written makes no child', async () => {
  const host = await start();
  const [first, second] = [await host.redo(2), await host.redo(2, { text: 'new words' })];
  assert.is.not(second.sessionId, first.sessionId);
  assert.is((await lastRequest(childOf(host))).messages.at(-1), 'new words');

  const broken = await start();
  mkdirSync(broken.dataDir, { recursive: true });
  writeFileSync(`${broken.dataDir}/branch-intents`, '');
  assert.equal([(await broken.redo(2)).error.code, broken.runtime.agents.size], ['STORAGE_FAILED', 1]);
});

test('a file that cannot be carried is named before Retry sends anything', async () => {
  const { host, page } = await startDouble('late', await newContext());
  await host.runtime.prompt(host.agent, [
    { type: 'file', attachment: { name: 'spec.pdf' } },
    { type: 'text', text: 'read this' },
  ]);
  await button(page, 'Retry').click();
  await page.getByRole('dialog').getByText('Not carried over: spec.pdf').waitFor();
  assert.is(host.runtime.agents.size, 1);
  await button(page, 'Fork and send').click();
  await eventually(() => assert.equal(childOf(host).sent[0].messages, ['read this']));
});

test('a turn starts again in the mode that it began in, and a model that cannot read its history makes no child', async () => {
  const host = await start();
  const { session } = host.agent;
  await host.runtime.prompt(host.agent, [{ type: 'image', attachment: { name: 'a.png' } }]);
  session.append('plan/mode', { active: true });
  const steering = {
    id: 'steering',
    role: 'user',
    content: [{ type: 'text', text: 'use tabs' }],
    source: { kind: 'user' },
  };
  host.runtime.script = [
    (agent) => (session.append('plan/mode', { active: false }), agent.steer(steering), 'approved'),
  ];
  await host.runtime.prompt(host.agent, 'plan it');
  for (const model of ['pro', 'unknown'])
    assert.is((await host.redo(4, { model: { provider: 'deepseek', model } })).ok, false);
  assert.is(host.runtime.agents.size, 1);
  assert.equal(
    [(await host.redo(4, { messageId: 'steering' })).held, childOf(host).session.last('plan/mode')],
    [undefined, { active: true }],
  );
});

test('a prompt that failed before it was logged is still the one that is retried', async () => {
  const host = await start();
  const { session, inbox } = host.agent;
  inbox.add('next-turn', {
    id: 'lost',
    role: 'user',
    content: [{ type: 'text', text: 'prompt C' }],
    source: { kind: 'user' },
  });
  session.append('turn/start', { turn: 3 });
  inbox.claim('next-turn');
  session.append('turn/end', { turn: 3, reason: { kind: 'error' } });
  const { text, goesBack } = await host.preview(3);
  assert.equal([text, goesBack], ['prompt C', false]);
});

test('what cannot be redone is refused with its reason, and makes no child', async () => {
  const host = await start();
  const picture = { type: 'image', attachment: { name: 'a.png', mediaType: 'image/png', attachmentId: 'AAAA' } };
  await host.runtime.prompt(host.agent, [picture]);
  await host.runtime.prompt(host.agent, 'a job ended', { kind: 'jobs' });
  await host.runtime.prompt(host.agent, 'from the kit', { kind: 'review-kit' });
  const injected = host.agent.session.deriveMessages().find(({ source }) => source.kind === 'jobs').id;
  const subagent = host.runtime.start({ origin: 'subagent' });
  await host.runtime.prompt(subagent, 'delegated');

  const codes = async (...replies) => (await Promise.all(replies)).map(({ error }) => error.code);
  const preview = (target) => host.kit('branches/preview', target);
  assert.equal(
    await codes(
      host.preview(9),
      host.preview(5),
      preview({ sessionId: host.agent.id, messageId: injected }),
      preview({ sessionId: subagent.id, turn: 1 }),
      preview({ sessionId: 'none', turn: 1 }),
      preview({ sessionId: host.agent.id }),
    ),
    [
      'BRANCH_NO_MESSAGE',
      'BRANCH_NOT_TYPED',
      'BRANCH_NOT_TYPED',
      'BRANCH_NOT_TYPED',
      'SESSION_NOT_FOUND',
      'INVALID_INPUT',
    ],
  );
  assert.equal(
    await codes(
      host.redo(2, { text: ' \n' }),
      host.redo(3, { images: [1] }),
      host.redo(3, { images: [0], model: { provider: 'deepseek', model: 'pro' } }),
    ),
    ['BRANCH_EMPTY', 'INVALID_INPUT', 'BRANCH_IMAGE_REFUSED'],
  );
  assert.equal(
    [(await host.kit(`branches?sessionId=${host.agent.id}`)).fixedTurns, host.runtime.agents.size],
    [[5], 2],
  );
});

test.run();
