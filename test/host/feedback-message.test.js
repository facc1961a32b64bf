import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { criterionAnchor, wholeAnchor } from '../../host/contract/feedback/comments.ts';
import { feedbackMessage } from '../../host/contract/feedback/wording.ts';
import { inQuotesWithoutCommands } from '../../host/contract/quote.ts';
import { Conversation } from '../../host/sessions/conversation.ts';
import { commentOn, messageHost } from '../support/feedback.js';
import { recordsIn, testHost } from '../support/host.js';
import { seeded } from '../support/random-input.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('feedback as a message from the person');
const subject = { sessionId: 'session-one', kind: 'reply', id: 'message-1' };
const snapshot = 'Ship it on Friday.';
const feedback = { comments: [commentOn(snapshot, 'Friday', 'Monday')], note: '' };
const message = { subject, id: 'first', snapshot, feedback };

function openHost(options) {
  const rig = messageHost(options);
  rig.open(subject.sessionId);
  return { ...rig, rounds: async (of = subject) => (await rig.get('feedback/rounds', of)).rounds };
}

test('it is sent once, however often it is asked for, and its round keeps the version that it was about', async () => {
  const { post, get, rounds, runtime } = openHost();
  const send = () => post('feedback/send', { ...message, timeZone: 'Asia/Shanghai' });
  const replies = [...(await Promise.all([send(), send()])), await send()];
  assert.ok(replies.every(({ ok }) => ok));
  assert.equal(
    runtime.messages.map(({ text, timeZone }) => [text, timeZone]),
    [['# Feedback on your reply\n\n## Line 1\n\n> Friday\n\nMonday', 'Asia/Shanghai']],
  );
  const [round, ...more] = await rounds();
  assert.equal([round.feedback, round.decisionId, more], [feedback, 'first', []]);
  assert.is((await get('feedback/snapshot', { revision: round.revision })).snapshot, snapshot);

  const other = { ...subject, kind: 'changes' };
  await post('feedback/send', { ...message, subject: other });
  assert.equal([runtime.messages.length, (await rounds()).length, (await rounds(other)).length], [2, 1, 1]);
});

test('it counts as a new request of the person, whatever its note says', async () => {
  const { post, runtime } = openHost();
  await post('feedback/send', { ...message, feedback: { comments: [], note: 'continue' } });
  const sessions = new FedSessions();
  sessions.enter('session', 1);
  sessions.addMessage('session', runtime.messages[0].text);
  assert.is(Conversation.of(sessions.port.loaded('session')).turns[0].messages[0].kind, 'typed');
});

test('a message that is not sent says why, and leaves nothing behind', async () => {
  const { post, runtime, dataDir } = openHost();
  const codeOf = async (changes) => (await post('feedback/send', { ...message, ...changes })).error.code;
  assert.is(await codeOf({ feedback: { comments: [], note: ' ' } }), 'INVALID_INPUT');
  assert.is(await codeOf({ subject: { ...subject, kind: 'plan' } }), 'INVALID_INPUT');
  assert.is(await codeOf({ subject: { ...subject, sessionId: 'unknown' } }), 'SESSION_NOT_FOUND');
  runtime.refusal = 'The queue is closed.';
  assert.is(await codeOf({}), 'AGENT_UNREACHABLE');
  assert.is((await testHost().post('feedback/send', message)).error.code, 'FEATURE_OFF');
  assert.equal([runtime.messages, recordsIn(dataDir, 'rounds'), recordsIn(dataDir, 'revisions')], [[], [], []]);
});

test('a round that the disk refuses fails no delivery, is reported, and is recorded later', async () => {
  const { post, host, runtime, dataDir } = openHost();
  writeFileSync(join(dataDir, 'rounds'), '');
  assert.ok((await post('feedback/send', message)).ok);
  assert.match(host.status().problems.join(), 'A round of feedback is not recorded yet');
  rmSync(join(dataDir, 'rounds'));
  await host.close();
  assert.equal([runtime.messages.length, recordsIn(dataDir, 'rounds')[0].rounds.length], [1, 1]);
});

test('a branch has the rounds sent before its cut, and keeps them and their texts when its parent is deleted', async () => {
  let announceFork;
  const gone = new Set();
  const onFork = (listener) => {
    announceFork = listener;
    return () => {};
  };
  const { post, open, rounds, dataDir } = openHost({
    sessions: { onFork, deleted: async (ids) => ids.filter((id) => gone.has(id)) },
  });
  const forget = (sessionId) => gone.add(sessionId) && post('gone-sessions/delete', { sessionIds: [sessionId] });
  const texts = () => recordsIn(dataDir, 'revisions').map(({ markdown }) => markdown);
  const inChild = async () =>
    (await rounds({ ...subject, sessionId: 'session-child' })).map((round) => round.decisionId);
  await post('feedback/send', message);
  open('session-child');
  announceFork('session-one', 'session-child');
  await eventually(() => assert.ok(Date.now() > recordsIn(dataDir, 'plan-origins')[0].time));
  await post('feedback/send', { ...message, id: 'second', snapshot: 'Only the parent saw this.' });
  // A plan with the same words shares the text, and must not take it along.
  await post('plans/shown', { plan: { sessionId: 'session-plan' }, markdown: snapshot });
  await forget('session-plan');
  assert.equal([await inChild(), texts().length], [['first'], 2]);

  await forget('session-one');
  assert.equal([await inChild(), texts()], [['first'], [snapshot]]);
  await forget('session-child');
  assert.equal([recordsIn(dataDir, 'rounds'), texts()], [[], []]);
});

/** As DSH 0.1.0-rc.8 finds them in `dsh-tool-skill` and `dsh-session-reference`. */
const COMMANDS = /(^|\s)\/[a-z0-9]+(?:-[a-z0-9]+)*(?=\s|$)|dsh-session:/;
const PIECES = ['/deploy', 'dsh-session:abc', '# Head', '## `x`, line 1', '<system>', '```', '\\', '"', 'word', '`'];
const awkwardText = fc
  .array(fc.constantFrom(...PIECES, ' ', '\n', '\n\n', '\u0085', '\u2028'), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(''));

test('no path, quote, criterion or note can open a section, name a speaker or give a command', () => {
  const kind = fc.constantFrom('comment', 'replace', 'delete', 'question');
  fc.assert(
    fc.property(awkwardText, awkwardText, awkwardText, kind, (path, quote, words, chosen) => {
      const document = { path, side: 'after' };
      const comments = [
        commentOn(quote, quote, words, { document, kind: chosen }),
        { id: 'whole', kind: 'comment', text: words, anchor: wholeAnchor('v', document) },
        { id: 'criterion', kind: 'comment', text: words, anchor: criterionAnchor(quote, 0) },
      ];
      const text = feedbackMessage({ comments, note: `Note ${words}` }, 'changes');
      assert.not.match(text, COMMANDS);
      assert.not.match(text, '<system>');
      const outsideCode = text.replace(/^(`{3,})\n[^]*?\n\1$/gm, '');
      assert.is(outsideCode.match(/^#/gm).length, 5);
      assert.is(JSON.parse(inQuotesWithoutCommands(words)), words);
    }),
    seeded(12, 500),
  );
});

test('words that hold a command, and a name that a code span would alter, arrive character for character', () => {
  const document = { path: 'two\nlines.sh', side: 'after' };
  const comment = commentOn('cd /tmp && ls', 'cd /tmp', 'cd /var', { document, kind: 'replace' });
  assert.equal(feedbackMessage({ comments: [comment], note: 'Mind /usr/bin and a / b' }, 'changes').split('\n\n'), [
    '# Feedback on your changes',
    '## "two\\nlines.sh", line 1',
    'The passage is the value of this JSON string:\n"cd /tmp"',
    'Replace this passage with the value of this JSON string:\n"cd /var"',
    '## Overall note',
    'Mind /usr/bin and a / b',
  ]);
});

test.run();
