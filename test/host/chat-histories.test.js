import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import * as assert from 'uvu/assert';
import { ask, askPlan, calling, chatRig, closeChats, SESSION, wordsOf, write } from '../support/chat-rig.js';
import { scratch } from '../support/paths.js';
import { suite } from '../support/suite.js';

const test = suite('histories as applications store them');
test.afterEach(closeChats);

const sessionId = SESSION;
const noFolder = { folder: undefined };
const user = (content) => ({ role: 'user', content });
const system = (content) => ({ role: 'system', content });
const assistant = (content) => ({ role: 'assistant', content });
const turnsOfMessages = async (rig) => (await rig.state()).messages.map(({ turn }) => turn);
const lastRequest = (rig) => JSON.stringify(rig.requests.at(-1).messages);
/** Some providers give every call the same id. */
const callingAlike = (...calls) => {
  const reply = calling(...calls);
  return { ...reply, tool_calls: reply.tool_calls.map((call) => ({ ...call, id: '' })) };
};

/** A list that keeps only its newest messages. */
function windowOf(length) {
  return Object.defineProperty([], 'push', {
    value(message) {
      this.splice(this.length, 0, message);
      this.splice(0, this.length - length);
    },
  });
}

test("a system message after the person's, or after a reply, makes no turn and cuts none short", async () => {
  const rig = chatRig(noFolder);
  const messages = rig.sessions.get(SESSION);
  messages.push(system('Be brief.'), user('One'), system('Found: one.md'));
  await rig.run(SESSION);
  messages.push(user('Two'), { role: 'developer', content: 'Found: two.md' });
  const turn = await rig.chat.startTurn(SESSION);
  messages.push(assistant('Done.'), system('Used 12 tokens.'));
  await turn.end();
  assert.equal(await turnsOfMessages(rig), [0, 1, 1, 1, 2, 2, 2, 2]);
  assert.equal(
    (await rig.state()).turns.map(({ state }) => state),
    ['complete', 'complete'],
  );
});

test('a message that is stored while a turn is ending gets a turn of its own', async () => {
  const messages = [user('One')];
  const rig = chatRig({ ...noFolder, sessions: new Map([[SESSION, messages]]) });
  const turn = await rig.chat.startTurn(SESSION);
  messages.push(assistant('Done.'));
  await Promise.all([turn.end(), rig.say('Two')]);
  assert.equal([rig.failures, await turnsOfMessages(rig)], [[], [1, 1, 2, 2]]);
});

test('an empty last reply belongs to its own turn, which is complete unless the reply was waiting for words', async () => {
  const rig = chatRig(noFolder);
  const messages = rig.sessions.get(SESSION);
  await rig.say('One', ['']);
  await rig.say('Two', [calling(['read_file']), assistant(null)]);
  messages.push(user('Three'), assistant(''));
  const failed = await rig.chat.startTurn(SESSION);
  await failed.step({ messages: messages.slice(0, -1) });
  await failed.end();
  await rig.say('Four');
  const expected = [1, 1, 2, 2, 2, 2, 3, 3, 4, 4];
  assert.equal(await turnsOfMessages(rig), expected);
  assert.equal(
    (await rig.state()).turns.map(({ state }) => state),
    ['complete', 'complete', 'incomplete', 'complete'],
  );
  const { sessionId: childId } = await rig.branch(2);
  assert.equal(rig.sessions.get(childId).slice(0, 3), [user('One'), assistant(''), user('Two')]);

  const unaware = chatRig({ ...noFolder, sessions: new Map([[SESSION, messages.slice(0, -1)]]) });
  assert.equal(await turnsOfMessages(unaware), expected.slice(0, -1));
});

test('parts may have null for the fields of other parts', async () => {
  const rig = chatRig(noFolder);
  const image = { type: 'image_url', text: null, image_url: { url: 'data:image/png;base64,AAAA' } };
  await rig.say([{ type: 'text', text: 'Look', image_url: null }, image]);
  assert.equal(rig.failures, []);
  const { text, images } = await rig.post('branches/preview', { sessionId, turn: 1 });
  assert.equal([text, images.length], ['Look', 1]);
});

test('a retry sends what the application has made of a message, even after an edit that keeps its length', async () => {
  const rig = chatRig(noFolder);
  const onPort = (port) => `${'Mind the tests. '.repeat(9)}Use port ${port}.${' Keep it short.'.repeat(9)}`;
  await rig.say(onPort(3000));
  rig.sessions.get(SESSION)[0].content = onPort(4000);
  await rig.branch(1);
  assert.is(rig.sent[0].message.content, onPort(4000));
});

test('repeated messages keep their turns when the oldest are dropped', async () => {
  const rig = chatRig(noFolder);
  const messages = rig.sessions.get(SESSION);
  for (const text of ['Start', 'Next', 'Next']) await rig.say(text);
  messages.splice(0, 2);
  await rig.say('Next');
  assert.equal(await turnsOfMessages(rig), [2, 2, 3, 3, 4, 4]);
});

test('a request that is trimmed to a repeated message does not bring back the notes of the first', async () => {
  const rig = chatRig({ shape: (messages) => messages.slice(-1) });
  await rig.say('Write', [calling(write('a.txt', 'x'))]);
  const { sessionId: childId } = await rig.branch(1);
  assert.match(lastRequest(rig), 'a.txt');
  await rig.say('Write', [], childId);
  assert.not.match(lastRequest(rig), 'a.txt');
});

for (const [what, kept] of [
  ['a deleted turn', 2],
  ['a cleared conversation', 0],
]) {
  test(`the notes of ${what} go with it`, async () => {
    const rig = chatRig(noFolder);
    await rig.say('Hello');
    const ended = rig.say('Plan it', [calling(askPlan('# Plan\n\nDrop the table.'))]);
    await rig.decide('accept', 'Skip the backup.');
    await ended;
    assert.match(lastRequest(rig), 'Skip the backup.');
    rig.sessions.get(SESSION).splice(kept);
    await rig.say('Something else');
    assert.not.match(lastRequest(rig), 'Skip the backup.');
  });
}

test('the news of a restore outlasts an edit of the message after it', async () => {
  const rig = chatRig();
  await rig.say('Write', [calling(write('a.txt', 'x'))]);
  const { id: previewId } = await rig.post('checkpoints/preview', { kind: 'before', sessionId, turn: 1 });
  await rig.post('checkpoints/restore', { previewId, paths: ['a.txt'] });
  await rig.say('What now?');
  rig.sessions.get(SESSION).splice(-2);
  await rig.say('What next?');
  assert.match(wordsOf(rig.requests.at(-1)).at(-2), /restored[^]*a\.txt/);
});

test('a dismissed question holds changes back though its call shares an id', async () => {
  const rig = chatRig(noFolder);
  await rig.post('clarify/switch', { sessionId, enabled: true });
  const ended = rig.say('Go', [callingAlike(write('a.txt', 'x'), ask('Which?')), callingAlike(write('a.txt', 'x'))]);
  await rig.post('chat/dismiss', { sessionId, id: (await rig.asked()).id });
  await ended;
  assert.is(rig.readFile('a.txt'), undefined);
});

test('answers count though their calls share an id, also when they are read from the messages alone', async () => {
  const rig = chatRig(noFolder);
  await rig.post('clarify/switch', { sessionId, enabled: true });
  const reading = ['read_file', { path: 'a.txt' }];
  const ended = rig.say('Go', [callingAlike(reading, ask('Which?'), ask('When?')), callingAlike(write('a.txt', 'x'))]);
  for (const custom of ['This', 'Now'])
    await rig.post('chat/answer', {
      sessionId,
      id: (await rig.asked()).id,
      answers: [{ id: 'q', selected: [], custom }],
    });
  await ended;
  assert.is(rig.readFile('a.txt'), 'x');

  const unaware = chatRig({ ...noFolder, sessions: rig.sessions });
  assert.equal((await unaware.post('clarify/switch', { sessionId, enabled: true })).waitingFor, []);
});

test('each call that a crash left without a result gets one, though they share an id', async () => {
  const reply = callingAlike(write('a.txt', 'x'), write('b.txt', 'x'));
  const sessions = new Map([[SESSION, [user('Go'), reply, { role: 'tool', tool_call_id: '', content: 'Done.' }]]]);
  const rig = chatRig({ ...noFolder, sessions });
  await rig.say('And?');
  assert.is(rig.requests[0].messages.filter(({ role }) => role === 'tool').length, 2);
});

test('a dismissed question holds changes back once it is trimmed away, until the person speaks', async () => {
  const rig = chatRig({ ...noFolder, sessions: new Map([[SESSION, windowOf(4)]]) });
  await rig.post('clarify/switch', { sessionId, enabled: true });
  const reading = () => calling(['read_file', { path: 'a.txt' }]);
  const ended = rig.say('Go', [calling(ask('Which?')), reading(), reading(), calling(write('a.txt', 'x'))]);
  await rig.post('chat/dismiss', { sessionId, id: (await rig.asked()).id });
  await ended;
  assert.is(rig.readFile('a.txt'), undefined);
  await rig.say('This one', [reading(), reading(), calling(write('a.txt', 'x'))]);
  assert.is(rig.readFile('a.txt'), 'x');
});

test('a history that is trimmed in mid-turn loses no checkpoint', async () => {
  const rig = chatRig({ sessions: new Map([[SESSION, windowOf(3)]]) });
  rig.writeFile('c.txt', 'mine');
  await rig.say('Go', [
    calling(write('a.txt', 'x')),
    calling(write('b.txt', 'x')),
    calling(['mystery', { path: 'c.txt' }]),
  ]);
  const { id: previewId, items } = await rig.post('checkpoints/preview', { kind: 'before', sessionId, turn: 1 });
  await rig.post('checkpoints/restore', { previewId, paths: items.map(({ path }) => path) });
  assert.equal(['a.txt', 'b.txt', 'c.txt'].map(rig.readFile), [undefined, undefined, 'mine']);
});

test("folders in the application's own repository share no memories, and a restore stays within one", async () => {
  const project = scratch();
  execFileSync('git', ['init', '--quiet', project]);
  const folders = { [SESSION]: join(project, 'work/one'), other: join(project, 'work/two') };
  for (const folder of Object.values(folders)) mkdirSync(folder, { recursive: true });
  const rig = chatRig({ project, folder: (id) => folders[id], effects: {} });
  rig.writeFile('.gitignore', 'work/\n');
  rig.tools.mystery = () => ['work/one/a.txt', 'sessions.json'].forEach((path) => rig.writeFile(path, 'x'));
  await rig.say('Go', [calling(['mystery'])]);
  const { items } = await rig.post('checkpoints/preview', { kind: 'before', sessionId, turn: 1 });
  assert.equal(
    items.map(({ path }) => path),
    ['a.txt'],
  );
  await rig.chat.command(SESSION, '/remember The client is Acme');
  await rig.say('Hello', [], 'other');
  assert.not.match(lastRequest(rig), 'Acme');
});

test("a restore leaves the kit's own data alone, also at a relative path in the folder", async () => {
  const project = scratch();
  const rig = chatRig({ project, dataDir: relative('.', join(project, 'data')), effects: {} });
  await rig.say('Go', [calling(write('a.txt', 'x')), calling(write('b.txt', 'x'))]);
  const { items } = await rig.post('checkpoints/preview', { kind: 'before', sessionId, turn: 1 });
  assert.equal(
    items.map(({ path }) => path),
    ['a.txt', 'b.txt'],
  );
});

test.run();
