import * as assert from 'uvu/assert';
import { ask, calling, chatRig, closeChats, SESSION, write } from '../support/chat-rig.js';
import { suite } from '../support/suite.js';

const test = suite("user messages in a chat that are not the person's");
test.afterEach(closeChats);

const sessionId = SESSION;
const user = (content, more) => ({ role: 'user', content, ...more });
const writing = () => calling(write('a.txt', 'x'));
const waitingFor = async (rig) => (await rig.get('clarify')).waitingFor;
const isInjected = (message) => message.name === 'app';

/** A session whose question was dismissed, after which the agent took these steps. */
async function dismissed(options, steps = () => []) {
  const rig = chatRig({ folder: undefined, ...options });
  const messages = rig.sessions.get(SESSION);
  await rig.post('clarify/switch', { sessionId, enabled: true });
  const ended = rig.say('Go', [calling(ask('Which?')), ...steps(messages)]);
  await rig.post('chat/dismiss', { sessionId, id: (await rig.asked()).id });
  await ended;
  return { rig, messages };
}

/** The wait stands, also after a restart, until the person speaks. */
async function assertStillWaiting(rig) {
  assert.equal([rig.failures, rig.readFile('a.txt'), await waitingFor(rig)], [[], undefined, ['Which?']]);
  const again = await rig.restart();
  assert.equal(await waitingFor(again), ['Which?']);
  await again.say('This one', [writing()]);
  assert.is(again.readFile('a.txt'), 'x');
}

test('one that is stored in mid-turn ends no wait', async () => {
  const { rig } = await dismissed({}, (messages) => [
    () => (messages.push(user('Reminder: keep going.')), writing()),
    writing(),
  ]);
  await assertStillWaiting(rig);
});

test('one that is put in among earlier messages ends no wait', async () => {
  const { rig, messages } = await dismissed();
  messages.splice(-1, 0, user('Context: the files are in src.'));
  await assertStillWaiting(rig);
});

test("an automatic turn whose message is marked as the application's ends no wait, and offers no Edit", async () => {
  const { rig, messages } = await dismissed({ isInjected });
  messages.push(user('Continue.', { name: 'app' }));
  rig.script.push(writing());
  await rig.run(SESSION);
  assert.equal(
    (await rig.state()).turns.map(({ messageId }) => messageId),
    ['m1', undefined],
  );
  await assertStillWaiting(rig);
});

test("marked context before the person's message is not sent again by Retry, and splits no old turn", async () => {
  const reply = calling(['read_file']);
  const result = { role: 'tool', tool_call_id: reply.tool_calls[0].id, content: 'See the picture.' };
  const [context, picture] = ['Found: a.md', 'The picture'].map((text) => user(text, { name: 'app' }));
  const old = [context, user('Look'), reply, result, picture, { role: 'assistant', content: 'Seen.' }];
  const rig = chatRig({ folder: undefined, isInjected, sessions: new Map([[SESSION, old]]) });
  assert.is((await rig.state()).turns.length, 1);
  await rig.branch(1);
  assert.is(rig.sent[0].message.content, 'Look');
});

test("the kit's request for a review ends no wait, with whatever the application stores beside it", async () => {
  let own;
  const send = (_id, message) => {
    own.messages.push(user('Found: a.md'), message, user('Answer briefly.'));
    return own.rig.run(SESSION);
  };
  own = await dismissed({ send });
  own.rig.script.push(writing());
  await own.rig.chat.command(SESSION, '/review');
  await own.rig.ended();
  await assertStillWaiting(own.rig);
});

test("the kit's message stays the kit's, though the application runs it only after a restart", async () => {
  const later = [];
  const { rig: first, messages } = await dismissed({ send: (_id, message) => void later.push(message) });
  await first.chat.command(SESSION, '/review');
  const rig = await first.restart();
  messages.push(...later);
  rig.script.push(writing());
  await rig.run(SESSION);
  assert.ok((await rig.state()).messages[4].summary);
  await assertStillWaiting(rig);
});

test("a question that is trimmed away outlasts a turn that is not the person's, and not one that is", async () => {
  const { rig, messages } = await dismissed({ isInjected });
  messages.splice(0, Infinity, user('Summary: the user asked for something.', { name: 'app' }));
  rig.script.push(writing());
  await rig.run(SESSION);
  messages.splice(0, 1);
  rig.script.push(writing());
  await rig.run(SESSION);
  assert.is(rig.readFile('a.txt'), undefined);

  await rig.say('This one');
  messages.splice(0, Infinity, user('Go on.', { name: 'app' }));
  rig.script.push(writing());
  await rig.run(SESSION);
  assert.is(rig.readFile('a.txt'), 'x');
});

test('an isInjected that throws or gives a promise is named', async () => {
  for (const faulty of [() => null.name, async () => false]) {
    const rig = chatRig({ folder: undefined, isInjected: faulty });
    await rig.say('Hello');
    assert.match(rig.failures[0].message, 'function isInjected must return true or false');
  }
});

test.run();
