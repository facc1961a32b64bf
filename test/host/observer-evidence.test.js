import * as assert from 'uvu/assert';
import { placesOf } from '../../host/observer/evidence/index.ts';
import { placeOfQuote } from '../../host/observer/evidence/passages.ts';
import { observedHost, SESSION } from '../support/observer-host.js';
import { suite } from '../support/suite.js';

const test = suite("where a note's evidence is");

const passage = (turn, callId, time, ...texts) => ({
  place: { kind: 'tool-result', turn, callId },
  time,
  texts: () => texts,
});
const callIdOf = async (passages, quote, shownAt = Infinity) =>
  (await placeOfQuote(passages, quote, { shownAt }))?.callId;

test('repeated words lead to where the latest turn before the note first had them', async () => {
  const passages = [
    passage(1, 'earlier turn', 10, '3 tests failed'),
    undefined,
    passage(2, 'other words', 20, 'all is well'),
    passage(2, 'first', 21, 'name', 'then 3 tests failed'),
    passage(2, 'repeated', 22, 'so 3 tests failed'),
    passage(3, 'after the note', 30, '3 tests failed'),
  ];
  assert.is(await callIdOf(passages, '3 tests failed', 25), 'first');
  assert.is(await callIdOf(passages, '3 tests failed', 15), 'earlier turn');
  assert.is(await callIdOf(passages, '4 tests failed'), undefined);
});

test('a note that comes during the next turn leads to its own, though that one repeats the words', async () => {
  const passages = [passage(1, 'own', 10, '3 tests passed'), passage(2, 'next', 20, '3 tests passed')];
  const note = { evidence: '3 tests passed', shownAt: 25, turn: 1 };
  assert.equal(await placesOf(SESSION, note, { passages, findInChanges: async () => undefined }), [
    { kind: 'tool-result', turn: 1, callId: 'own' },
  ]);
});

test('spacing and masked secrets do not hide a place, and marks of patterns are only text', async () => {
  const passages = [
    passage(1, 'env', 0, 'export KEY=sk-a1B2c3D4\n\texport MODE=live'),
    passage(1, 'code', 0, 'if (a[0] && b.*c) 跳过了 312 行'),
  ];
  for (const [quote, callId] of [
    ['export KEY=•••• export MODE=live', 'env'],
    ['•••• export MODE=live', 'env'],
    ['MODE=live •••• export KEY', undefined],
    ['••••', undefined],
    ['(a[0] && b.*c)', 'code'],
    ['export .* MODE', undefined],
    ['跳过了 312 行', 'code'],
  ])
    assert.is(await callIdOf(passages, quote), callId, quote);
});

test('a quote is found anywhere in a very long output, and the search lets other work run', async () => {
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  for (const at of [0, 199_995, 400_000, 9_999_990]) {
    const text = `${'a '.repeat(at / 2)}the needle${' b'.repeat(1000)}`;
    assert.is(await callIdOf([passage(1, 'long', 0, text)], 'the needle'), 'long', `at ${at}`);
  }
  clearInterval(timer);
  assert.ok(turns > 0);
});

test("lines in Changes are sought in the note's turn, and then in the turn that said them", async () => {
  const location = { path: 'a.js', line: 3 };
  const asked = [];
  const findInChanges = async (_sessionId, turn) => (asked.push(turn), turn === 2 ? location : undefined);
  const sources = { passages: [passage(2, 'edit', 0, 'skip(refunds)')], findInChanges };
  const note = { evidence: 'skip(refunds)', shownAt: 1, turn: 5 };
  assert.equal(await placesOf(SESSION, note, sources), [
    { kind: 'tool-result', turn: 2, callId: 'edit' },
    { kind: 'changes', turn: 2, location },
  ]);
  assert.equal(asked, [5, 2]);
  assert.equal(await placesOf(SESSION, { shownAt: 1, turn: 2 }, sources), []);
});

test('with a runtime that names no places, and for an unknown note, the route gives none', async () => {
  const rig = await observedHost();
  rig.say(1, 'Never touch the legacy table');
  rig.replies.push('learn: The legacy table was changed.\nevidence: Never touch the legacy table');
  await rig.check();
  const { view, failure } = await rig.idle();
  assert.equal(failure, undefined);
  const { note } = view;
  assert.ok(note.evidence);
  for (const noteId of [note.id, 'unknown'])
    assert.equal((await rig.get('observer/evidence', { sessionId: SESSION, noteId })).places, []);
});

test.run();
