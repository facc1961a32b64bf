import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { encodeDecision } from '../../host/contract/answer.ts';
import { toDecision } from '../../host/contract/plans/decision.ts';
import { recordsIn, sampleComment, testHost } from '../support/host.js';
import { suite } from '../support/suite.js';

const test = suite('decisions, rounds and drafts');
const question = { id: 'q', labels: ['Accept plan', 'Revise plan'] };
const plan = { sessionId: 's', path: '/ws/plan.md' };
const feedback = { comments: [sampleComment('Call it v2')], note: '' };

function hostWithAgent(canTell = true) {
  const told = [];
  let announce;
  const agent = {
    canTell: () => canTell,
    tell: (_, note) => told.push(note.text),
    onQuestionEnded: (listener) => ((announce = listener), () => {}),
  };
  const end = (received, sessionId = 's', id = 'q') =>
    announce({ sessionId, questionIds: [id], received: () => received });
  return { ...testHost({ ports: { agent } }), told, end };
}

test('every kind of comment states its request in words', () => {
  const comments = [
    ['replace', 'Goal'],
    ['delete', ''],
    ['delete', 'Done already'],
    ['question', 'Why?'],
  ].map(([kind, text]) => sampleComment(text, { kind }));
  assert.equal(
    toDecision('Revise plan', { comments, note: ' ' }).comments.map(({ note }) => note),
    [
      'Replace this passage with:\nGoal',
      'Delete this passage.',
      'Delete this passage. Reason: Done already',
      'Answer this question about the passage: Why?',
    ],
  );
});

test('an answer stays within 8,192 characters, and every note arrives whole and once', () => {
  const text = fc
    .tuple(fc.constantFrom('a', '"', '\\', '\n', '计', '😀', '\u0001'), fc.nat(3000))
    .map(([unit, count]) => unit.repeat(count));
  const property = fc.property(fc.array(text, { maxLength: 12 }), text, (texts, overall) => {
    const notes = texts.map((body, index) => `<${index}>${body}</>`);
    const note = `<all>${overall}</>`;
    const { answer, followUp } = encodeDecision(
      question,
      'revise',
      toDecision('Revise plan', { comments: notes.map((body) => sampleComment(body)), note }),
    );
    assert.ok(JSON.stringify({ answers: [answer] }).length <= 8192);
    const payload = JSON.parse(answer.custom);
    assert.is(payload.truncated, followUp && true);
    const received = [...payload.comments.map((comment) => comment.note), payload.note, followUp?.text].join('|');
    for (const body of [...notes, note]) assert.is(received.split(body).length, 2);
  });
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('an accept label that the question does not offer goes as free text', () => {
  const { answer } = encodeDecision(
    { id: 'q', labels: [] },
    'accept',
    toDecision('Accept plan', { comments: [], note: '' }),
  );
  assert.equal(answer, { id: 'q', selected: [], custom: '{"decision":"Accept plan","comments":[],"note":""}' });
});

test('a series follows its session and file, ignores line endings and titles, and ends on Accept', async () => {
  const { post, get, dataDir } = testHost();
  const show = async (markdown, ref = plan) => (await post('plans/shown', { plan: ref, markdown })).rounds;
  const decide = async (verdict, { revision }) => {
    const { ticket } = await post('plans/decision', { plan, revision, verdict, label: verdict, feedback });
    await post('plans/outcome', { ticket, sent: true });
  };
  const [first] = await show('# Cache\n\nExpire.');
  assert.is((await show('# Cache\r\n\r\nExpire.')).length, 1);
  await decide('revise', first);
  assert.is((await show('# Cache\n\nExpire.')).length, 2, 'the same text after feedback is a new round');
  const rounds = await show('# Caching\n\nExpire.');
  assert.equal(
    rounds.map((round) => round.feedback),
    [feedback, undefined, undefined],
  );
  assert.is((await get('plans/revision', { revision: first.revision })).markdown, '# Cache\n\nExpire.');
  for (const other of [{ sessionId: 's' }, { ...plan, sessionId: 't' }, { ...plan, path: '/ws/b.md' }])
    assert.is((await show('x', other)).length, 1);

  await decide('accept', rounds[2]);
  assert.is((await show('# Next')).length, 1);
  assert.is(recordsIn(dataDir, 'plans').find((record) => record.accepted.length > 0).accepted[0].rounds.length, 3);
});

const acceptWithNotes = { plan, verdict: 'accept', label: 'Accept plan', feedback, question };

test('notes are told once, when the agent has received the approval and not before', async () => {
  const { post, told, end } = hostWithAgent();
  await post('plans/decision', acceptWithNotes);
  const { ticket } = await post('plans/decision', acceptWithNotes);
  await post('plans/outcome', { ticket, sent: true });
  end(true, 'another session');
  end(true, 's', 'another question');
  assert.equal(told, []);
  end(true);
  end(true);
  assert.is(told.length, 1);
  assert.match(told[0], 'Call it v2');
});

test('notes are never told after a dismissal or a failed send', async () => {
  const { post, told, end } = hostWithAgent();
  await post('plans/decision', acceptWithNotes);
  end(false);
  end(true);
  await post('plans/outcome', { ticket: (await post('plans/decision', acceptWithNotes)).ticket, sent: false });
  end(true);
  assert.equal(told, []);
});

test('notes that could not be delivered are refused before the answer goes', async () => {
  const { post } = hostWithAgent(false);
  assert.is((await post('plans/decision', acceptWithNotes)).error.code, 'AGENT_UNREACHABLE');
  assert.ok((await post('plans/decision', { ...acceptWithNotes, verdict: 'revise' })).ok);
});

test('draft backups merge entry by entry, and a stale copy revives nothing', async () => {
  const { post, get } = testHost();
  const at = Date.now();
  const entry = (id, age, value) => ({ plan: '', id, at: at - age, value });
  const save = (...entries) => post('drafts/save', { sessionId: 's', entries });
  await Promise.all([save(entry('a', 5, 'one')), save(entry('b', 5, 'two'))]);
  await save(entry('a', 1, null), entry('expired', 40 * 864e5, null), entry('old', 400 * 864e5, 'words never expire'));
  await save(entry('a', 5, 'one'));
  const { entries } = await get('drafts', { sessionId: 's' });
  assert.equal(Object.fromEntries(entries.map(({ id, value }) => [id, value])), {
    a: null,
    b: 'two',
    old: 'words never expire',
  });
});

test.run();
