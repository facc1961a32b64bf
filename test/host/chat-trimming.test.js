import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { align } from '../../adapters/chat/alignment.ts';
import { calling, chatRig, closeChats, SESSION, write } from '../support/chat-rig.js';
import { seeded } from '../support/random-input.js';
import { held } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('a chat whose repeated messages are trimmed');
test.afterEach(closeChats);

const sessionId = SESSION;
const noFolder = { folder: undefined };
const turnsOfMessages = async (rig) => (await rig.state()).messages.map(({ turn }) => turn);
const guessed = async (rig) =>
  (await rig.state()).turns.filter(({ isGuessed }) => isGuessed).map(({ number }) => number);

test('a repeated message goes with the reply that tells it apart', async () => {
  const rig = chatRig(noFolder);
  for (const reply of ['First', 'Second', 'Third']) await rig.say('Next', [reply]);
  rig.sessions.get(SESSION).splice(0, 2);
  assert.equal([await turnsOfMessages(rig), await guessed(rig)], [[2, 2, 3, 3], []]);
  assert.ok((await rig.branch(2)).ok);
});

test('no restore and no branch goes back to a turn that was guessed, also after a restart', async () => {
  const first = chatRig();
  for (let count = 0; count < 3; count++) await first.say('Next');
  first.sessions.get(SESSION).splice(0, 2);
  await first.say('Next', [calling(write('a.txt', 'x'))]);

  const rig = await first.restart();
  assert.equal(
    [await turnsOfMessages(rig), await guessed(rig)],
    [
      [2, 2, 3, 3, 4, 4, 4, 4],
      [2, 3],
    ],
  );
  for (const { number: turn, messageId } of (await rig.state()).turns.slice(1, 3)) {
    const refusals = [
      await rig.post('checkpoints/preview', { kind: 'before', sessionId, turn }),
      await rig.post('branches/preview', { sessionId, turn }),
      await rig.post('branches/create', { intent: crypto.randomUUID(), sessionId, messageId, text: 'x', images: [] }),
    ];
    for (const { error } of refusals) assert.match(error.message, 'not certain which turn');
  }
  assert.equal([rig.sessions.size, rig.readFile('a.txt')], [1, 'x']);
  const { sessionId: childId } = await rig.branch(4, { restores: true });
  assert.equal([rig.sessions.get(childId).length, rig.readFile('a.txt')], [6, undefined]);
});

test('a summary that is put before the kept turns stays in a branch, and is not sent again', async () => {
  const rig = chatRig(noFolder);
  for (const text of ['One', 'Two']) await rig.say(text, [`After ${text}`]);
  rig.sessions.get(SESSION).unshift({ role: 'user', content: 'Summary' });
  const { sessionId: childId } = await rig.branch(1);
  assert.equal(
    rig.sessions.get(childId).map(({ content }) => content),
    ['Summary', 'One', 'Done.'],
  );
});

test('a branch of a session that was trimmed in mid-turn holds the messages before its turn', async () => {
  const rig = chatRig(noFolder);
  for (const text of ['One', 'Two']) await rig.say(text, [`After ${text}`]);
  const reply = held();
  const ended = rig.say('Three', [() => reply().then(() => 'At last.')]);
  await eventually(() => assert.is(rig.requests.length, 3));
  rig.sessions.get(SESSION).splice(0, 2);
  const { sessionId: childId } = await rig.branch(3);
  reply.release();
  await ended;
  assert.equal(
    rig.sessions.get(childId).map(({ content }) => content),
    ['Two', 'After Two', 'Three', 'Done.'],
  );
});

test('when whole turns are dropped, each message is matched to its own turn, or that turn has a twin and is called a guess', () => {
  const exchange = fc.tuple(fc.constantFrom('ok', 'ok', 'go', undefined), fc.constantFrom('Done', 'Done', undefined));
  const input = [fc.array(exchange, { minLength: 2, maxLength: 7 }), fc.nat(), fc.nat()];
  const next = fc.constantFrom(undefined, 'ok', 'new');
  const property = fc.property(...input, next, (exchanges, start, length, added) => {
    const known = exchanges.flatMap(([said, reply], turn) => [
      { role: 'user', print: said ?? `said ${turn}`, turn },
      { role: 'assistant', print: reply ?? `reply ${turn}`, turn },
    ]);
    const from = start % exchanges.length;
    const to = from + 1 + (length % Math.min(exchanges.length - from, exchanges.length - 1));
    const kept = known.filter(({ turn }) => turn < from || turn >= to);
    const { places, guesses } = align(known, added ? [...kept, { role: 'user', print: added }] : kept);
    const doubted = new Set([...guesses].map((index) => kept[index]?.turn));
    const wordsOf = (turn) => String(known.slice(2 * turn, 2 * turn + 2).map(({ print }) => print));
    const hasTwin = (turn) => exchanges.some((_each, other) => other !== turn && wordsOf(other) === wordsOf(turn));
    for (const [index, message] of kept.entries()) {
      if (doubted.has(message.turn)) assert.ok(hasTwin(message.turn));
      else assert.is(known[places[index]], message);
    }
  });
  fc.assert(property, seeded(18, 3000));
});

test.run();
