import { cpSync } from 'node:fs';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { align } from '../../adapters/chat/alignment.ts';
import { MAX_IDLE_SESSIONS } from '../../adapters/chat/session-pool.ts';
import { ask, askPlan, calling, chatRig, closeChats, SESSION, wordsOf, write } from '../support/chat-rig.js';
import { recordsIn } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { seeded } from '../support/random-input.js';
import { held } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("a chat application's turns");
test.afterEach(closeChats);

const sessionId = SESSION;
const user = (content) => ({ role: 'user', content });
const assistant = (content) => ({ role: 'assistant', content });
const statesOf = async (rig) => (await rig.state()).turns.map(({ state }) => state);
const noFolder = { folder: undefined };
const failing = () => Promise.reject(new Error('The model is overloaded.'));

/** Starts a turn whose model answers only once `release` is called. */
async function heldTurn(rig, content) {
  const reply = held();
  const count = rig.requests.length;
  const ended = rig.say(content, [() => reply().then(() => 'At last.')]);
  await eventually(() => assert.ok(rig.requests.length > count));
  return { ended, release: reply.release };
}

test('what a tool returns or throws, and arguments that are wrong, become results', async () => {
  const rig = chatRig(noFolder);
  Object.assign(rig.tools, { list: () => ['a', 1], nothing() {}, fail: failing });
  const calls = [['list', ''], ['nothing'], ['fail'], ['list', '{"a":'], ['list', '[]'], ['ask_user_question', {}]];
  await rig.say('Go', [calling(...calls)]);
  assert.equal(wordsOf(rig.requests[1]).slice(3), [
    '["a",1]',
    'Done.',
    'Error: The model is overloaded.',
    'Error: invalid arguments: they must be a JSON object.',
    'Error: invalid arguments: they must be a JSON object.',
    'Error: invalid arguments: questions is missing.',
  ]);
  assert.equal(await statesOf(rig), ['complete']);
});

test('a turn that fails keeps its checkpoint, and can be retried', async () => {
  const rig = chatRig();
  rig.writeFile('a.txt', 'one');
  rig.tools.mystery = () => {
    rig.writeFile('a.txt', 'half');
    throw new Error('The disk is full.');
  };
  await rig.say('Go', [calling(['mystery']), failing]);
  assert.equal([await statesOf(rig), rig.readFile('a.txt')], [['incomplete'], 'half']);
  await rig.branch(1, { restores: true });
  assert.is(rig.readFile('a.txt'), 'one');
});

test('a stop closes the open question, runs no further tool and ends the turn', async () => {
  const rig = chatRig(noFolder);
  const ended = rig.say('Go', [calling(askPlan('# Plan'), write('a.txt', 'x'))]);
  await rig.asked();
  rig.stop();
  await ended;
  const { asks, isRunning } = await rig.state();
  assert.equal([asks, isRunning, await statesOf(rig)], [[], false, ['incomplete']]);
  assert.equal([rig.readFile('a.txt'), rig.requests.length, rig.failures[0].name], [undefined, 1, 'AbortError']);
});

test('after a crash, the open turn has ended, its call has a result, and waiting feedback is a draft again', async () => {
  const first = chatRig(noFolder);
  await first.post('clarify/switch', { sessionId, enabled: true });
  await first.say('Explain');
  void first.say('Go', [calling(ask('Which format?'))]);
  await first.asked();
  const { subject } = await first.comment(1, 'Go deeper.');
  const dataDir = scratch();
  await eventually(() =>
    cpSync(first.dataDir, dataDir, { recursive: true, filter: (path) => !path.endsWith('.lock') }),
  );

  const rig = chatRig({ ...noFolder, dataDir, sessions: structuredClone(first.sessions) });
  assert.equal(await statesOf(rig), ['complete', 'incomplete']);
  assert.equal((await rig.get('clarify')).waitingFor, ['Which format?']);
  assert.ok((await rig.get('feedback/rounds', subject)).wasWithdrawn);
  assert.match(JSON.stringify(await rig.get('drafts')), 'Go deeper.');
  await rig.say('As PDF');
  const [call, result, message] = rig.requests[0].messages.slice(-3);
  assert.equal([result.tool_call_id, message], [call.tool_calls[0].id, user('As PDF')]);
});

test("the kit's messages wait for a running turn, and then run one by one", async () => {
  // This application starts each turn some time after `send` has returned.
  const send = (_id, { content }) => {
    rig.sent.push(content);
    setTimeout(() => rig.say(content), 20);
  };
  const rig = chatRig({ ...noFolder, send });
  await rig.say('Explain');
  const { release } = await heldTurn(rig, 'And more');
  await rig.comment(1, 'First note');
  await rig.comment(1, 'Second note');
  assert.match((await rig.chat.command(SESSION, '/review')).text, 'when the current turn ends');
  assert.equal(rig.sent, []);
  release();
  await eventually(async () => assert.equal(await statesOf(rig), Array(5).fill('complete')));
  assert.equal(
    rig.requests.slice(2).map((request) => /(First|Second) note|a review/.exec(wordsOf(request).at(-1))[0]),
    ['First note', 'Second note', 'a review'],
  );
  assert.equal(rig.failures, []);
});

test('two sessions in one folder keep their own questions and changes', async () => {
  const rig = chatRig();
  const one = rig.say('One', [calling(write('one.txt', '1')), calling(ask('For one?'))]);
  const first = await rig.asked();
  const two = rig.say('Two', [calling(write('two.txt', '2')), calling(ask('For two?'))], 'session-two');
  const second = await rig.asked('session-two');
  await rig.post('chat/answer', { sessionId: 'session-two', id: second.id, answers: [] });
  await two;
  assert.equal((await rig.state()).asks, [first]);
  await rig.post('chat/dismiss', { sessionId, id: first.id });
  await one;
  const changed = async (id) =>
    (await rig.get('change-review/changes', { sessionId: id, scope: 1 })).files.map(({ path }) => path);
  assert.equal([await changed(SESSION), await changed('session-two')], [['one.txt'], ['two.txt']]);
});

test('a session that gets its folder late has checkpoints and memories there', async () => {
  let folder;
  const rig = chatRig({ folder: () => folder });
  await rig.say('Hello');
  folder = rig.project;
  await rig.say('Write', [calling(write('a.txt', 'x'))]);
  assert.is((await rig.get('change-review/changes', { scope: 2 })).files[0].path, 'a.txt');
  assert.is((await rig.chat.command(SESSION, '/remember Use pnpm')).failed, false);
});

test('a conversation from before the kit has turns, and its greeting and system message stay in a branch', async () => {
  const reply = calling(write('a.txt', 'x'));
  const result = { role: 'tool', tool_call_id: reply.tool_calls[0].id, content: 'ok' };
  const start = [{ role: 'system', content: 'Be brief.' }, assistant('Hello!')];
  const messages = [...start, user('Write'), reply, result, assistant('Done'), user('Why?'), assistant('So')];
  const rig = chatRig({ sessions: new Map([[SESSION, messages]]) });
  const before = await rig.state();
  assert.equal(
    before.messages.map(({ turn }) => turn),
    [0, 0, 1, 1, 1, 1, 2, 2],
  );
  await rig.say('More');
  assert.equal((await rig.state()).messages.slice(0, 8), before.messages);
  assert.equal((await rig.post('branches/preview', { sessionId, turn: 1 })).effects.files, ['a.txt']);
  const { sessionId: childId } = await rig.branch(1);
  assert.equal(rig.sessions.get(childId), [...start, user('Write'), assistant('Done.')]);
});

test('a page that reads before and during a turn sees the ids that stay, and starts no turn', async () => {
  const rig = chatRig(noFolder);
  const messages = rig.sessions.get(SESSION);
  const reply = assistant('');
  messages.push(user('Hi'), reply);
  const early = await rig.state();
  assert.equal(early.turns, []);
  const turn = await rig.chat.startTurn(SESSION);
  await turn.step({ messages: [messages[0]] });
  reply.content = 'Hel';
  assert.equal((await rig.state()).messages, early.messages);
  reply.content = 'Hello';
  messages.push(user('Sent meanwhile'));
  await turn.end();
  const [messageId, replyId] = early.messages.map(({ id }) => id);
  assert.equal((await rig.state()).turns, [{ number: 1, state: 'complete', messageId, replyId }]);
  assert.is((await rig.get('feedback/reply', { messageId: replyId })).markdown, 'Hello');
  assert.equal((await rig.state('unknown')).turns, []);
});

test("the application's own edits and deletions never give a turn's number or files to another", async () => {
  const rig = chatRig();
  await rig.say('One');
  await rig.say('Two', [calling(write('two.txt', '2'))]);
  await rig.say('Three', [calling(write('three.txt', '3'))]);
  const messages = rig.sessions.get(SESSION);
  const before = (await rig.state()).messages;
  messages.splice(-4);
  await rig.say('Three, reworded');
  messages.splice(0, 2);
  messages[0] = user('Two, corrected');

  const again = await rig.restart();
  const after = (await again.state()).messages;
  assert.equal(after.slice(0, 4), before.slice(2, 6));
  assert.equal([after[4].turn, before.some(({ id }) => id === after[4].id)], [4, false]);
  assert.equal((await again.get('change-review/changes', { scope: 4 })).files, []);
  await again.branch(2, { restores: true });
  assert.equal(['two.txt', 'three.txt'].map(again.readFile), [undefined, undefined]);
  assert.is(wordsOf(again.requests[0]).at(-1), 'Two, corrected');
});

test('a note is given again once trimming has dropped it, and keeps its place in a reworded request', async () => {
  const shape = (messages) => messages.slice(-3).with(-1, user(`Context: …\n${messages.at(-1).content}`));
  const rig = chatRig({ shape });
  await rig.chat.command(SESSION, '/remember Use pnpm');
  for (let count = 0; count < 4; count++) await rig.say(`Task ${count}`, [`Reply ${count}`]);
  assert.equal(
    rig.requests.map((request) => wordsOf(request).flatMap((text, at) => (text.includes('Use pnpm') ? at : []))),
    [[1], [1], [3], [1]],
  );
});

test("idle sessions leave the memory, and a journal holds none of the conversation's words", async () => {
  const rig = chatRig(noFolder);
  await rig.say('A private matter', ['A private reply']);
  const before = await rig.state();
  assert.not.match(JSON.stringify(recordsIn(rig.dataDir, 'chat-journals')), 'private');
  for (let count = 0; count <= MAX_IDLE_SESSIONS; count++) {
    rig.sessions.set(`other-${count}`, []);
    await rig.state(`other-${count}`);
  }
  assert.equal(await rig.state(), before);

  rig.sessions.delete(SESSION);
  assert.is((await rig.get('gone-sessions')).sessions[0].sessionId, SESSION);
  await rig.post('gone-sessions/delete', { sessionIds: [SESSION] });
  assert.equal(recordsIn(rig.dataDir, 'chat-journals'), []);
});

test('alignment keeps the order and the roles, and finds every message that is unique and was kept', () => {
  const message = fc.record({ role: fc.constantFrom('user', 'assistant'), isKept: fc.boolean(), isOk: fc.boolean() });
  const property = fc.property(fc.array(message), fc.array(fc.nat()), (drawn, insertions) => {
    const known = drawn.map((each, at) => ({ ...each, print: `${each.role} ${each.isOk ? 'ok' : at}` }));
    const given = known.filter(({ isKept }) => isKept);
    for (const [count, at] of insertions.entries())
      given.splice(at % (given.length + 1), 0, { role: 'user', print: `new ${count}` });
    const { places } = align(known, given);
    const found = places.filter((place) => place >= 0);
    assert.ok(found.every((place, at) => at === 0 || place > found[at - 1]));
    for (const [at, place] of places.entries()) {
      if (place >= 0) assert.is(known[place].role, given[at].role);
      // The person's last message may be a new one with the same words.
      const isLastPrompt = at === given.findLastIndex(({ role }) => role === 'user');
      if (given[at].isOk === false && !isLastPrompt) assert.is(known[place], given[at]);
    }
  });
  fc.assert(property, seeded(18, 500));
});

test.run();
