import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import * as assert from 'uvu/assert';
import { feedbackMessage } from '../../host/contract/feedback/wording.ts';
import { commentOn } from '../support/feedback.js';
import { recordsIn } from '../support/host.js';
import { queueHost } from '../support/message-log.js';
import { seeded } from '../support/random-input.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('what becomes of a message of feedback');
const REPLY = 'Ship it on Friday.';
const feedback = { comments: [commentOn(REPLY, 'Friday', 'Monday')], note: 'Be brief' };
const WORDED = feedbackMessage(feedback, 'reply');

function start(options) {
  const rig = queueHost(options);
  const session = rig.open('one');
  session.converse('When?', REPLY, 'message-1');
  const subjectIn = (sessionId) => ({ sessionId, kind: 'reply', id: 'message-1' });
  const read = (sessionId = 'one') => rig.get('feedback/rounds', subjectIn(sessionId));
  return {
    ...rig,
    session,
    read,
    send: (id = 'first') => rig.post('feedback/send', { subject: subjectIn('one'), id, snapshot: REPLY, feedback }),
    progress: async (sessionId) => (await read(sessionId)).rounds.map(({ progress }) => progress),
    cards: async (sessionId = 'one') => (await rig.get('feedback/messages', { sessionId })).messages,
    async draftWords(sessionId = 'one') {
      const { entries } = await rig.get('drafts', { sessionId });
      return entries.flatMap(({ value }) => value?.text ?? value ?? []);
    },
  };
}

test('feedback on a reply that is no longer the last says which one it is about, with no command in it', async () => {
  const { session, post, cards, textsTo } = start();
  const later = `Run /deploy now. ${'x'.repeat(102)}😀 and more`;
  session.converse('And then?', later, 'message-2');
  const sendOn = async (id, snapshot) => {
    await post('feedback/send', {
      subject: { sessionId: 'one', kind: 'reply', id },
      id: crypto.randomUUID(),
      snapshot,
      feedback,
    });
    session.startTurn();
    session.endTurn();
  };
  await sendOn('message-2', later);
  await sendOn('message-1', REPLY);
  await sendOn('message-2', later);
  const withLead = (opening) =>
    WORDED.replace('\n\n', `\n\nThis is about an earlier reply, which begins "${opening}".\n\n`);
  assert.equal(textsTo('one'), [WORDED, withLead(REPLY), withLead(`Run \\/deploy now. ${'x'.repeat(102)}`)]);
  assert.is((await cards()).length, 3);
});

test('a round is queued, worked on, and answered by the last words of its own turn', async () => {
  const { session, send, progress } = start();
  session.enqueue('Meanwhile');
  session.startTurn();
  await send();
  assert.equal(await progress(), [{ state: 'queued', turn: 3 }]);
  session.reply('Not about it.');
  session.endTurn();
  session.startTurn();
  session.reply('Let me look.');
  assert.equal(await progress(), [{ state: 'working', turn: 3 }]);
  session.reply('Monday it is.');
  session.reply('');
  session.endTurn();
  session.converse('Thanks', 'Welcome.');
  assert.equal(await progress(), [{ state: 'answered', turn: 3, answer: 'Monday it is.', isSoleRequest: true }]);
});

test('a turn that fails, or is stopped with no end in the log, gives no answer', async () => {
  const { session, send, progress } = start();
  for (const [id, end] of Object.entries({ failed: () => session.endTurn(false), stopped: session.fallIdle })) {
    await send(id);
    session.startTurn();
    session.reply('Let me look.');
    end();
  }
  assert.equal(
    await progress(),
    [2, 3].map((turn) => ({ state: 'interrupted', turn })),
  );
});

test('a withdrawn message is no round, and its words go back into the draft once', async () => {
  const { session, send, read, post, get, draftWords } = start();
  const [comment] = feedback.comments;
  const unheard = { plan: '\n\nreply\nmessage-1', id: comment.id, at: 5, value: { ...comment, saved: true } };
  await post('drafts/save', { sessionId: 'one', entries: [unheard] });
  await send();
  session.withdraw();
  await eventually(async () => assert.equal(await draftWords(), ['Monday', 'Be brief']));
  const { rounds, wasWithdrawn } = await read();
  assert.equal([rounds, wasWithdrawn], [[], true]);

  const { entries } = await get('drafts', { sessionId: 'one' });
  await post('drafts/save', {
    sessionId: 'one',
    entries: entries.map((one) => ({ ...one, at: one.at + 1, value: null })),
  });
  await send('second');
  const after = await read();
  assert.equal([after.rounds.length, after.wasWithdrawn, await draftWords()], [1, undefined, []]);
});

test('a message that was withdrawn while the kit was away comes back at the next reading', async () => {
  const { session, send, read, draftWords } = start();
  await send();
  session.log.entries.push({ type: 'withdrawn', messageId: session.queue[0].id, seq: 99, time: 0 });
  assert.equal([(await read()).rounds, await draftWords()], [[], ['Monday', 'Be brief']]);
});

test('a message that is edited or steered in the queue stays a round, but is not answered by order', async () => {
  const { session, send, progress, cards, draftWords } = start();
  await send();
  const edited = session.withdraw();
  session.enqueue(`${edited.text}\n\nAnd more`, edited.requestId, edited.id);
  session.startTurn();
  await send('second');
  const steered = session.withdraw();
  session.enqueue(steered.text, steered.requestId, steered.id);
  const messageId = session.take();
  session.reply('Done.');
  session.endTurn();
  assert.equal(await progress(), Array(2).fill({ state: 'answered', turn: 2, answer: 'Done.', isSoleRequest: false }));
  assert.equal([(await cards()).map((card) => card.messageId), await draftWords()], [[messageId], []]);
});

test('only a message that the kit sent is called feedback, even if another has the very same text', async () => {
  const { session, send, cards } = start();
  await send();
  const messageId = session.startTurn();
  session.endTurn();
  session.converse(WORDED, 'Again?');
  assert.equal(await cards(), [{ messageId, kind: 'reply', subjectId: 'message-1', feedback }]);
});

test('a branch has a round if it shares its turn or sends it again, and not if it was only queued there', async () => {
  const { textsTo, session, send, progress, cards, draftWords, dataDir } = start();
  session.enqueue('Meanwhile');
  session.startTurn();
  await send();
  session.endTurn();
  session.startTurn();
  session.reply('First answer.');
  session.endTurn();
  const answers = async (sessionId) => (await progress(sessionId)).map(({ answer }) => answer);

  /** As the kit's own branches do, it waits until the child has inherited. */
  async function branch(parent, childId, turn) {
    const known = recordsIn(dataDir, 'plan-origins').length;
    const child = parent.branch(childId, turn);
    await eventually(() => assert.is(recordsIn(dataDir, 'plan-origins').length, known + 1));
    return child;
  }

  await branch(session, 'later', 3);
  assert.equal(await answers('later'), ['First answer.']);
  assert.is((await cards('later')).length, 1);

  const [sent] = textsTo('one');
  (await branch(session, 'edited', 2)).converse(`${sent}!`, 'Other answer.');
  const retried = await branch(session, 'retried', 2);
  retried.converse(sent, 'Second answer.');
  await eventually(async () => assert.equal(await answers('retried'), ['Second answer.']));
  (await branch(retried, 'again', 2)).converse(sent, 'Third answer.');
  await eventually(async () => assert.equal(await answers('again'), ['Third answer.']));
  assert.equal([(await cards('retried')).length, (await cards('again')).length], [1, 1]);
  assert.equal([await answers('edited'), await cards('edited'), await draftWords('edited')], [[], [], []]);
  assert.equal(await answers('one'), ['First answer.']);
});

test('with the switch off nothing is sent, and drafts and rounds are still read', async () => {
  const { post, send, progress, runtime, draftWords } = start();
  await send();
  assert.ok((await post('settings', { changeReview: false })).ok);
  assert.is((await send('second')).error.code, 'FEATURE_OFF');
  assert.equal([runtime.messages.length, (await progress()).length, await draftWords()], [1, 1, []]);
});

test('a reply is read by its id, and no other message is', async () => {
  const { get, session } = start();
  const read = (messageId) => get('feedback/reply', { sessionId: 'one', messageId });
  session.enqueue('Mine');
  assert.equal(
    [(await read('message-1')).markdown, (await read(session.startTurn())).error.code],
    [REPLY, 'NOT_FOUND'],
  );
});

function onCode(quote) {
  const anchor = { quote, lines: [4, 6], document: { path: 'src/a b.ts', side: 'after' } };
  return feedbackMessage({ comments: [{ id: 'c', kind: 'comment', text: 'Why?', anchor }], note: '' }, 'changes');
}

test('code with indentation, empty lines or backticks is fenced, and an empty quote is left out', () => {
  const head = '# Feedback on your changes\n\n## `src/a b.ts`, lines 4-6';
  assert.is(onCode('\tif (a) {\n\n    b(`x`);  '), `${head}\n\n\`\`\`\n\tif (a) {\n\n    b(\`x\`);  \n\`\`\`\n\nWhy?`);
  assert.is(onCode(''), `${head}\n\nWhy?`);
});

test('any quoted code can be read back character for character', () => {
  const PIECES = [
    'a = 1;',
    ' ',
    '\t',
    '\n',
    '\r',
    '\f',
    '`',
    '```',
    '# c',
    '> q',
    '- i',
    '<User>',
    '\\',
    '/run',
    '&lt;',
    '\0',
  ];
  const code = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''));
  function readBack(text) {
    const [, , node, ...rest] = fromMarkdown(text).children;
    assert.is(rest.length, 1);
    if (node.type === 'code') return node.value;
    const source = text.slice(node.position.start.offset, node.position.end.offset);
    if (node.type === 'paragraph') return JSON.parse(source.split('\n')[1]);
    const lines = source.split('\n').map((line) => line.replace(/^> ?/, ''));
    return (node.children[0]?.type === 'code' ? lines.slice(1, -1) : lines).join('\n');
  }
  fc.assert(
    fc.property(code, (quote) => assert.is(readBack(onCode(quote)), quote)),
    seeded(5, 1000),
  );
});

test.run();
