import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { PAGE_LENGTH } from '../../adapters/chat/journal-store.ts';
import { calling, chatRig, closeChats, SESSION } from '../support/chat-rig.js';
import { recordsIn } from '../support/host.js';
import { suite } from '../support/suite.js';

const test = suite('a long chat');
test.afterEach(closeChats);

/** A turn has four marks. */
const TURNS = (3 * PAGE_LENGTH) / 4 + 5;
const folderOfPages = (rig) => join(rig.dataDir, 'chat-journal-pages');
const pagesOf = (rig) => readdirSync(folderOfPages(rig)).filter((name) => name.endsWith('.json'));

async function longChat(options) {
  const messages = Array.from({ length: 2 * TURNS }, (_, at) => ({
    role: at % 2 ? 'assistant' : 'user',
    content: `Message ${at}`,
  }));
  const rig = chatRig({ folder: undefined, sessions: new Map([[SESSION, messages]]), ...options });
  await rig.say('One more');
  return { rig, messages };
}

test('a turn examines only the messages that are new or changed, though each is read anew', async () => {
  const examined = [];
  const isInjected = ({ content }) => void examined.push(content);
  let stored;
  const { rig, messages } = await longChat({ isInjected, read: () => structuredClone(stored ?? []) });
  stored = messages;
  await rig.say('Hello');
  examined.length = 0;
  messages[100].content = 'Message 101';
  await rig.say('Again', [calling(['read_file'])]);
  assert.equal([examined, rig.failures], [['Message 101', 'Again'], []]);
});

test('a change in place is noticed, however deep in a message', async () => {
  const rig = chatRig({ folder: undefined });
  const part = { type: 'text', text: 'One' };
  await rig.say([part], [calling(['read_file'])]);
  part.text = 'Two';
  assert.is((await rig.post('branches/preview', { sessionId: SESSION, turn: 1 })).text, 'Two');
  rig.sessions.get(SESSION)[1].tool_calls[0].function.arguments = {};
  assert.match((await rig.state()).error.message, 'messages.1.tool_calls.0.function.arguments must be');
});

test('a save writes no earlier page again but one that has changed, and a restart finds all', async () => {
  const { rig, messages } = await longChat();
  const before = pagesOf(rig);
  assert.is(before.length, 3);
  await rig.say('Another');
  assert.equal(pagesOf(rig), before);
  assert.ok(recordsIn(rig.dataDir, 'chat-journals')[0].marks.length < 40);

  messages.splice(0, 2);
  const again = await rig.restart();
  await again.say('After a trim');
  assert.equal([pagesOf(rig).length, pagesOf(rig).filter((name) => before.includes(name)).length], [3, 2]);
  const { turns, messages: states } = await again.state();
  assert.equal([states[0], turns.length], [{ id: 'm3', turn: 2 }, TURNS + 3]);
  const last = await (await again.restart()).state();
  assert.equal([last.turns, last.messages], [turns, states]);
});

test("a branch has pages of its own, and a deleted session's go with it", async () => {
  const { rig } = await longChat();
  const { sessionId: childId } = await rig.branch(TURNS + 1);
  const { messages } = await rig.state(childId);
  assert.is(pagesOf(rig).length, 6);
  rig.sessions.delete(SESSION);
  await rig.post('gone-sessions/delete', { sessionIds: [SESSION] });
  assert.is(pagesOf(rig).length, 3);
  assert.equal((await (await rig.restart()).state(childId)).messages, messages);
});

test('a lost page is reported, and no branch goes back to the turns whose place it held', async () => {
  const { rig: first } = await longChat();
  await first.close();
  for (const name of pagesOf(first)) rmSync(join(folderOfPages(first), name));
  const rig = await first.restart();
  await rig.say('Still there?');
  assert.match(rig.chat.status().problems.join(), 'is missing from');
  const { turns, messages } = await rig.state();
  assert.equal([rig.failures, messages.length, turns.at(-1).number], [[], 2 * TURNS + 4, TURNS + 2]);
  assert.not.ok((await rig.post('branches/preview', { sessionId: SESSION, messageId: messages[0].id })).ok);
  assert.ok((await rig.branch(TURNS + 1)).ok);
});

test('pages that ask while a slow read is under way share the next one', async () => {
  let reads = 0;
  let release;
  const slow = new Promise((resolve) => (release = resolve));
  const rig = chatRig({ folder: undefined, read: () => (reads++, slow.then(() => [])) });
  const asked = Array.from({ length: 10 }, () => rig.state());
  await rig.get('chat/asks');
  release();
  await Promise.all(asked);
  assert.ok(reads <= 3, `${reads} reads`);
});

test.run();
