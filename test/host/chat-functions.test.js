import * as assert from 'uvu/assert';
import { createChat } from '../../adapters/chat/index.ts';
import { FEATURE_IDS } from '../../host/contract/status.ts';
import { askPlan, calling, chatRig, closeChats, SESSION, wordsOf, write } from '../support/chat-rig.js';
import { testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("a chat application's functions, left out or at fault");
test.afterEach(closeChats);

const sessionId = SESSION;
const failureOf = (promise) => promise.then(assert.unreachable, ({ message }) => message);
const broken = () => {
  throw new Error('the database is down');
};

const OFF_WITHOUT = {
  read: FEATURE_IDS.filter((id) => id !== 'planReview'),
  send: ['changeReview', 'branches', 'reviews'],
  fork: ['branches'],
  complete: ['observer'],
  folder: ['checkpoints'],
};
const USES = {
  changeReview: (rig) =>
    rig.post('feedback/send', {
      ...{ subject: { sessionId, kind: 'reply', id: 'm2' }, id: 'f', snapshot: '' },
      feedback: { comments: [], note: 'More' },
    }),
  checkpoints: (rig) => rig.post('checkpoints/preview', { kind: 'before', sessionId, turn: 1 }),
  branches: (rig) => rig.branch(1),
  clarify: (rig) => rig.post('clarify/switch', { sessionId, enabled: true }),
  observer: (rig) => rig.post('observer/check', { sessionId }),
  reviews: (rig) => rig.post('review/request', { sessionId, language: 'en' }),
};

for (const [name, features] of Object.entries(OFF_WITHOUT)) {
  test(`without ${name}, only what needs it is off, and each refusal names it`, async () => {
    const rig = chatRig({ [name]: undefined });
    const { off, seams } = rig.chat.status();
    assert.equal(off, Object.fromEntries(features.map((id) => [id, { kind: 'left-out', names: [name] }])));
    assert.equal(
      seams.filter(({ found }) => !found).map((seam) => seam.name),
      [name],
    );

    const ended = rig.say('Plan it', [calling(askPlan('# Plan')), calling(write('a.txt', 'one'))]);
    await rig.decide('accept', 'Use tabs.');
    await ended;
    assert.match(wordsOf(rig.requests[1]).at(-1), 'Use tabs.');
    assert.equal(rig.requests[2].messages.slice(0, -2), rig.requests[1].messages);
    assert.is(rig.readFile('a.txt'), 'one');
    await rig.say('Thanks');
    assert.equal(rig.requests[3].messages.slice(0, -2), rig.requests[2].messages);

    for (const [feature, use] of Object.entries(USES)) {
      const { error } = await use(rig);
      await rig.ended();
      if (features.includes(feature)) assert.match(error.message, `gave no ${name} function`, feature);
      else assert.is(error, undefined, feature);
    }
    if (features.includes('reviews')) {
      assert.match((await rig.chat.command(SESSION, '/review')).text, `gave no ${name} function`);
      assert.match((await rig.get('review')).unavailable.zh, name);
    }
    assert.equal([rig.failures, rig.chat.status().problems], [[], []]);
  });
}

test('a host with no ports says which port each feature lacks', async () => {
  const { host, get, post } = testHost();
  const { off } = host.status();
  assert.equal(Object.keys(off).sort(), OFF_WITHOUT.read.toSorted());
  assert.ok(Object.values(off).every(({ kind }) => kind === 'seam-missing'));
  assert.match((await get('review', { sessionId })).unavailable.en, 'lacks sessions');
  assert.match((await post('review/request', { sessionId, language: 'en' })).error.message, 'lacks sessions');
  for (const command of host.commands) assert.match(await failureOf(command.run('x', sessionId)), 'lacks sessions');
  const { run } = host.tools.find(({ feature }) => feature === 'requirements');
  assert.match(await failureOf(run({ action: 'read' }, sessionId)), 'lacks sessions');
  await host.close();
});

test('wrong options are named at once', () => {
  const dataDir = scratch();
  for (const [options, cause] of [
    [undefined, /options of createChat/],
    [{}, /dataDir is missing/],
    [{ dataDir, read: [] }, /read must be Function/],
    [{ dataDir, sned() {} }, /sned is not a known field/],
    [{ dataDir, folder: 3 }, /folder must be/],
    [{ dataDir, effects: { bash: 'shell' } }, /effects\.bash must be/],
    [{ dataDir, models: [{}] }, /models\.0 must be string/],
    [{ dataDir, maxPlanBytes: -1 }, /maxPlanBytes/],
  ])
    assert.throws(() => createChat(options), cause);
});

test('a read or folder that throws or returns nonsense is named, and the session stays usable', async () => {
  const own = { read: () => [{ role: 'user', content: 'Hi' }], folder: () => undefined };
  let now;
  const { chat } = chatRig({ read: () => now.read(), folder: () => now.folder() });
  for (const [fault, cause] of [
    [{ read: broken }, 'function read failed: the database is down'],
    [{ read: () => undefined }, `function read has no session ${SESSION}`],
    [{ read: () => 'Hi' }, 'function read did not return the messages'],
    [{ read: () => [{ role: 'human', content: 'Hi' }] }, 'messages.0.role must be'],
    [{ read: () => ({ messages: [{ role: 'user', content: [7] }] }) }, 'messages.0.content.0 must be'],
    [{ folder: broken }, 'function folder failed: the database is down'],
    [{ folder: async () => '/work' }, 'function folder must return a path'],
  ]) {
    now = { ...own, ...fault };
    assert.match(await failureOf(chat.startTurn(SESSION)), cause);
  }
  now = own;
  assert.is((await chat.startTurn(SESSION)).number, 1);
});

test('a send that fails is named, and the same feedback can be sent again', async () => {
  let send = broken;
  const rig = chatRig({ send: (...input) => send(...input) });
  await rig.say('Explain');
  assert.match((await rig.comment(1, 'Go deeper.')).error.message, 'function send failed: the database is down');
  assert.match((await rig.chat.command(SESSION, '/review')).text, 'function send');
  // This one returns before its turn has begun, and adds words of its own.
  send = (_id, { content }) => void setImmediate(() => rig.say(`[web] ${content}`));
  const { subject } = await rig.comment(1, 'Go deeper.');
  await eventually(async () => {
    assert.is((await rig.get('feedback/rounds', subject)).rounds[0].progress.state, 'answered');
  });
  assert.is(rig.requests.length, 2);
});

test('a fork that throws, or makes another session than was asked for, is named and sent nothing', async () => {
  let fork;
  const rig = chatRig({ fork: (...input) => fork(...input) });
  await rig.say('Explain');
  const copyAll = (id) => (rig.sessions.set('copy', [...rig.sessions.get(id)]), 'copy');
  for (const [fault, cause] of [
    [broken, 'function fork failed: the database is down'],
    [() => ({ id: 'x' }), 'must return the id of a new session'],
    [(id) => id, 'must return the id of a new session'],
    [() => 'nowhere', 'which read does not have'],
    [copyAll, 'was given 0 messages, and returned the session copy, which holds 2'],
  ]) {
    fork = fault;
    assert.match((await rig.branch(1)).error.message, cause);
  }
  assert.equal(rig.sent, []);
});

test('a branch in another folder waits for the person', async () => {
  const folders = [scratch(), scratch()];
  const rig = chatRig({ folder: (id) => folders[Number(id === SESSION)] });
  await rig.say('Explain');
  assert.is((await rig.branch(1)).held, 'directory');
  assert.equal(rig.sent, []);
});

test('a complete that throws or returns nonsense shows as the failure of the check', async () => {
  const rig = chatRig();
  await rig.say('Explain');
  for (const [reply, cause] of [
    [broken, 'function complete failed: the database is down'],
    [() => undefined, 'function complete must return a chat completion'],
    [() => ({ choices: [] }), 'choices must not be empty'],
  ]) {
    rig.sideReply = reply;
    assert.ok((await rig.post('observer/check', { sessionId })).ok);
    await eventually(async () => {
      const { failure, isChecking } = await rig.get('observer');
      assert.match(failure.detail, cause);
      assert.not.ok(isChecking);
    });
  }
});

test('calls out of order are refused with what to do', async () => {
  const rig = chatRig();
  const messages = rig.sessions.get(SESSION);
  messages.push({ role: 'user', content: 'Hi' });
  assert.match(await failureOf(rig.chat.startTurn(7)), "A session's id must be string");
  const turn = await rig.chat.startTurn(SESSION);
  assert.match(await failureOf(rig.chat.startTurn(SESSION)), 'already in a turn');
  assert.match(await failureOf(turn.step(messages)), 'messages is missing');
  const tools = [{ type: 'function', function: { name: 'ask_user_question' } }];
  assert.match(await failureOf(turn.step({ messages, tools })), 'offers the tool ask_user_question itself');
  const reply = calling(write('a.txt', 'x'));
  assert.match(await failureOf(turn.tool(reply.tool_calls[0], assert.unreachable)), 'Store a reply before');
  messages.push(reply);
  await turn.end();
  await turn.end();
  assert.match(await failureOf(turn.step({ messages })), 'has ended');
  assert.match((await turn.tool(reply.tool_calls[0], assert.unreachable)).content, 'Refused');
  await rig.close();
  assert.match(await failureOf(rig.chat.startTurn(SESSION)), 'closed');
});

test.run();
