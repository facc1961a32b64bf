import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { adoptInto } from '../../host/originals/you-should-know/adopt.ts';
import { Records } from '../../host/observer/records.ts';
import { MAX_SNAPSHOTS } from '../../host/observer/snapshots.ts';
import { recordsIn } from '../support/host.js';
import { MAIN_MODEL, observedHost, OTHER_MODEL, SESSION } from '../support/observer-host.js';
import { held } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the observer on the host');
const LINE = 'The copy left out 312 rows.';
const KEY = `sk-${'a1B2'.repeat(8)}`;
const NOTE = `learn: ${LINE}`;
const called = (rig, count) => eventually(() => (assert.is(rig.calls.length, count), rig.calls.at(-1)));
const codeOf = ({ error }) => error?.code;
const recordsOf = ({ dataDir }) => new Records({ dataDir, report: assert.unreachable });
const importInto = (rig, data) => adoptInto(recordsOf(rig), data);

async function withNote(reply = NOTE, options) {
  const rig = await observedHost(options);
  rig.say(1, 'Copy the rows');
  rig.replies.push(reply);
  await rig.step(1, 7);
  return rig;
}

test('a step that is not due, or that nobody watches, calls nothing and writes nothing', async () => {
  for (const [hasDisplay, step] of [
    [true, 6],
    [false, 7],
  ]) {
    const rig = await observedHost({ hasDisplay });
    await rig.step(1, step);
    assert.equal([rig.calls, readdirSync(rig.dataDir)], [[], []]);
  }
});

test('a check counts once for its step, also if it fails, and the count outlives a reload', async () => {
  const rig = await observedHost({ settings: { checksPerTurn: 2 } });
  rig.replies.push({ finish: 'error', failure: `Bad key ${KEY}` });
  await rig.step(1, 7);
  const { failure, usage } = await rig.step(1, 7);
  assert.equal([failure.detail, usage], ['Bad key ••••', { calls: 1, input: 100, cached: 80, output: 10 }]);
  await rig.host.close();

  const again = await observedHost({ dataDir: rig.dataDir });
  for (const [turn, step] of [
    [1, 13],
    [1, 19],
    [2, 7],
  ])
    await again.step(turn, step);
  assert.equal(
    again.calls.map(({ snapshot }) => snapshot.step),
    [13, 7],
  );
  assert.equal((await again.get('observer/overview')).failure, failure);
});

test('a reply that cannot be read fails a check of either kind until the next, and no secret is stored', async () => {
  const rig = await withNote(`<think>Hmm.</think>I will use ${KEY} now.`);
  const seen = async () => {
    const { outcome, failure } = await rig.idle();
    return [outcome, failure.kind, failure.detail];
  };
  assert.equal(await seen(), ['failed', 'unreadable-reply', 'I will use •••• now.']);
  rig.replies.push('Nothing stands out.', '');
  await rig.check();
  assert.is((await rig.idle()).outcome, 'none');
  await rig.check();
  assert.equal(await seen(), ['failed', 'unreadable-reply', '']);

  await rig.request(2, 1);
  rig.sessions.addReply(SESSION, `I used ${KEY}`);
  rig.replies.push(`learn: It used ${KEY}\nevidence: used ${KEY}\nexplain: Revoke ${KEY}`);
  await rig.get('changes');
  rig.sessions.end(SESSION, true);
  await called(rig, 4);
  const { outcome, view } = await rig.idle();
  const { line, evidence, explanation } = view.note;
  assert.equal([outcome, line, evidence, explanation], [undefined, 'It used ••••.', 'used ••••', 'Revoke ••••']);
});

test("only the person's messages ignore a note, and ignoring mutes only that session", async () => {
  const rig = await withNote();
  const log = rig.sessions.port.loaded(SESSION).entries;
  for (const author of ['kit', 'runtime', 'kit', 'answer']) {
    const message = { id: crypto.randomUUID(), author, text: 'Review this', images: [], attachments: [] };
    log.push({ type: 'message', message, seq: log.length, time: 0 });
    rig.listeners.entry(SESSION, log.at(-1));
  }
  const watch = () => recordsIn(rig.dataDir, 'observer-sessions')[0].watch;
  await eventually(() => assert.is(watch().open.inputs, 1));
  rig.say(1, 'continue');
  await eventually(() => assert.equal([watch().open, watch().ignored], [undefined, 1]));

  for (const turn of [2, 3]) {
    rig.replies.push(`learn: Note number ${turn}.`);
    await rig.step(turn, 7);
    for (const text of ['one', 'two']) rig.say(turn, text);
    await eventually(() => assert.is(watch().ignored, turn));
  }
  await rig.step(4, 7);
  await rig.step(1, 7, 'session-two');
  await rig.step(4, 13);
  assert.equal(
    rig.calls.slice(3).map(({ sessionId, snapshot }) => `${sessionId} ${snapshot.step}`),
    ['session-two 7', 'session-one 13'],
  );
});

test('tool calls are refused once, both replies are read, and there is no third call', async () => {
  const rig = await observedHost();
  rig.replies.push({ finish: 'tool-calls', text: NOTE }, { finish: 'tool-calls', text: 'evidence: skipped 312 rows' });
  const { view, usage } = await rig.step(1, 7);
  assert.equal([view.note.line, view.note.evidence, usage.calls], [LINE, 'skipped 312 rows', 2]);
  assert.is(rig.calls[1].refused.reply.text, NOTE);
});

test('effort is kept while there is a cache to keep, and dropped once reasoning uses up the output', async () => {
  const rig = await observedHost();
  rig.replies.push({ finish: 'max-tokens', text: 'learn: Half a' }, { finish: 'max-tokens', text: NOTE });
  const { view, failure } = await rig.step(1, 7);
  assert.equal([view, failure.kind], [undefined, 'output-limit']);
  for (const [model, step] of [
    [MAIN_MODEL, 13],
    [OTHER_MODEL, 19],
  ]) {
    await rig.post('observer/settings', { model });
    await rig.step(1, step);
  }
  assert.equal(
    rig.calls.map(({ leastEffort, model }) => [leastEffort, model]),
    [
      [false, undefined],
      [true, undefined],
      [false, undefined],
      [true, OTHER_MODEL],
    ],
  );
});

test('a call that hangs times out, is aborted, and blocks no later check', async () => {
  const rig = await observedHost({ settings: { timeoutSeconds: 1 } });
  rig.replies.push(held(), NOTE);
  assert.is((await rig.step(1, 7)).failure.kind, 'timeout');
  assert.ok(rig.calls[0].signal.aborted);
  assert.is((await rig.step(1, 13)).view.note.line, LINE);
});

test('the daily cap holds across sessions and hosts, and a new day lifts it', async () => {
  const rig = await observedHost({ settings: { dailyCalls: 3 } });
  const other = await observedHost({ dataDir: rig.dataDir });
  await Promise.all([rig, other].flatMap((host, side) => [1, 2, 3].map((n) => host.step(1, 7, `session-${side}${n}`))));
  assert.is(rig.calls.length + other.calls.length, 3);
  const { today, pause } = await rig.state();
  assert.equal([today, pause], [{ calls: 3, input: 300, cached: 240, output: 30 }, { kind: 'daily-cap' }]);
  assert.is(codeOf(await rig.check('session-01')), 'OBSERVER_PAUSED');

  const data = { day: '2020-01-01', usage: today };
  writeFileSync(join(rig.dataDir, 'observer/usage.json'), JSON.stringify({ version: 1, data }));
  assert.is((await rig.step(1, 7)).today.calls, 1);
});

test('a model that has gone away pauses checks with a reason, until it is back', async () => {
  const rig = await observedHost({ settings: { model: OTHER_MODEL } });
  rig.models.pop();
  assert.equal([(await rig.step(1, 7)).pause, rig.calls], [{ kind: 'model-gone', model: 'other/small' }, []]);
  assert.match((await rig.check()).error.message, 'other/small');
  rig.models.push(OTHER_MODEL);
  assert.equal([(await rig.step(1, 13)).pause, rig.calls.length], [undefined, 1]);
});

test('a new turn lets a check finish; settings, the switch, disposal and unloading stop it', async () => {
  for (const [interrupt, isStopped] of [
    [(rig) => rig.request(2, 1), false],
    [(rig) => rig.post('observer/settings', { language: 'zh' }), true],
    [(rig) => rig.post('settings', { observer: false }).then(() => rig.request(1, 8)), true],
    [(rig) => rig.listeners.closed(SESSION), true],
    [(rig) => rig.host.close(), true],
  ]) {
    const rig = await observedHost();
    const slow = held();
    rig.replies.push(slow);
    await rig.request(1, 7);
    const { signal } = await called(rig, 1);
    await interrupt(rig);
    slow.release(NOTE);
    const { failure, usage } = await rig.idle();
    const { notes } = await rig.get('observer/notes', { sessionId: SESSION });
    assert.equal([signal.aborted, notes.length, failure, usage.calls], [isStopped, isStopped ? 0 : 1, undefined, 1]);
  }
});

test('no second call is made once the feature is off', async () => {
  const rig = await observedHost();
  const switched = held();
  rig.replies.push(() => switched().then(() => ({ finish: 'tool-calls' })));
  await rig.request(1, 7);
  await called(rig, 1);
  switched.release(await rig.post('settings', { observer: false }));
  await eventually(async () => assert.is((await rig.get('observer/overview')).today.output, 10));
  assert.equal([(await rig.idle()).failure, rig.calls.length], [undefined, 1]);
});

test('a snapshot is released on disposal and for newer ones, and the log then stands in', async () => {
  const others = async (rig) => {
    for (let index = 0; index < MAX_SNAPSHOTS; index++) await rig.request(1, 1, `session-${index}`);
  };
  for (const release of [(rig) => rig.listeners.closed(SESSION), others]) {
    const rig = await observedHost();
    rig.say(1, `Long ago ${'x'.repeat(60_000)} and lately`);
    await rig.request(1, 1);
    await release(rig);
    await rig.check();
    const { snapshot, prompt, leastEffort } = await called(rig, 1);
    assert.equal([snapshot, leastEffort, prompt.includes('Long ago')], [undefined, true, false]);
    assert.match(prompt, 'x and lately');
  }
});

test('Check now ignores the limits, sees the last reply and replaces the note', async () => {
  const rig = await withNote(NOTE, { settings: { checksPerTurn: 1 } });
  rig.sessions.addReply(SESSION, 'I also dropped the backup.');
  const slow = held();
  rig.replies.push(slow);
  await rig.check();
  assert.is(codeOf(await rig.check()), 'OBSERVER_BUSY');
  slow.release('learn: The backup is gone.\nevidence: dropped the backup');
  const { view, outcome } = await rig.idle();
  assert.equal([view.note.evidence, view.note.origin, outcome], ['dropped the backup', 'manual', 'note']);
  assert.match(rig.calls[1].prompt, '<conversation>\nAgent: I also dropped the backup.\n</conversation>');
  const { notes } = await rig.get('observer/notes', { sessionId: SESSION });
  assert.equal(
    notes.map(({ line }) => line),
    ['The backup is gone.', LINE],
  );

  rig.replies.push('learn: the backup is GONE');
  await rig.check();
  assert.is((await rig.idle()).outcome, 'none');
  rig.sessions.enter('session-empty', 1);
  assert.is(codeOf(await rig.check('session-empty')), 'OBSERVER_NOTHING_TO_CHECK');
  assert.is(codeOf(await rig.check('session-absent')), 'SESSION_NOT_FOUND');
});

test('Learn more reuses an explanation, asks again in another language, and can be retried', async () => {
  const rig = await withNote(`${NOTE}\nexplain: Because.`);
  await rig.act('expand');
  assert.equal([(await rig.idle()).view.stage, rig.calls.length], ['explained', 1]);

  const chinese = await withNote(`${NOTE}\nexplain: Because.`);
  chinese.replies.push('', '因为。');
  await chinese.act('expand', { language: 'zh' });
  const { view, failure } = await chinese.idle();
  assert.equal([view.stage, failure.detail], ['failed', 'The model gave no explanation.']);
  await chinese.act('expand');
  const { note } = (await chinese.idle()).view;
  assert.equal([note.line, note.explanation], [LINE, '因为。']);
  assert.match(chinese.calls[2].prompt, 'Simplified Chinese');
  assert.is(recordsIn(chinese.dataDir, 'observer-sessions')[0].watch.checks.count, 1);
});

test('the language follows the interface unless one is chosen', async () => {
  const rig = await observedHost();
  await rig.state(SESSION, 'zh');
  await rig.step(1, 7);
  await rig.post('observer/settings', { language: 'en' });
  await rig.step(1, 13);
  assert.equal(
    rig.calls.map(({ prompt }) => prompt.includes('in Simplified Chinese')),
    [true, false],
  );
});

test('Known can be undone, feedback is remembered, and a stale action changes nothing', async () => {
  const rig = await withNote();
  await rig.act('known');
  assert.equal((await rig.topics()).known, [LINE]);
  await rig.act('undo');
  assert.is((await rig.act('helpful')).accepted, false);
  await rig.act('dismiss');
  await rig.act('unclear');
  assert.equal(await rig.topics(), { seen: [LINE], known: [], irrelevant: [], unclear: [LINE] });
  await rig.step(2, 7);
  assert.match(rig.calls[1].prompt, `more plainly than this:\n- "${LINE}"`);
});

test('if Known cannot be saved, the action fails and the note stays', async () => {
  const rig = await withNote();
  rmSync(join(rig.dataDir, 'observer/topics.json'));
  mkdirSync(join(rig.dataDir, 'observer/topics.json'));
  assert.equal([codeOf(await rig.act('known')), (await rig.state()).view.stage], ['STORAGE_FAILED', 'offer']);
});

test('the prompt holds the latest 50 topics, and an older one is still known', async () => {
  const rig = await observedHost();
  const known = Array.from({ length: 60 }, (_, index) => `Topic number ${index}.`);
  const own = (line) => ({ line, project: '', sessionId: SESSION });
  await recordsOf(rig).changeTopics((topics) => ({ ...topics, known: known.map(own), seen: [own('A seen one.')] }));
  rig.replies.push('learn: Topic number 0');
  assert.is((await rig.step(1, 7)).view, undefined);
  assert.equal(rig.calls[0].prompt.match(/Topic number \d+\./g), known.slice(10));

  await rig.post('observer/topics/remove', { list: 'known', topic: known[0] });
  await rig.post('observer/topics/clear', { list: 'seen' });
  assert.equal(await rig.topics(), { seen: [], known: known.slice(1), irrelevant: [], unclear: [] });
});

test('a bad setting is refused by name, and nothing of its request is saved', async () => {
  const rig = await observedHost();
  for (const [changes, message] of [
    [{ interval: 0, language: 'zh' }, 'interval must be a whole number from 1 to 1000'],
    [{ checksPerTurn: 1.5 }, 'checksPerTurn must be a whole number'],
    [{ dailyCalls: '5' }, 'dailyCalls must be number'],
    [{ model: { provider: 'main' } }, 'model.model is missing'],
    [{ model: { provider: 'main', model: 'huge' } }, 'main/huge is not configured'],
    [{ speed: 1 }, 'speed is not a known field'],
  ]) {
    const { status, error } = await rig.post('observer/settings', changes);
    assert.is(status, 400);
    assert.match(error.message, message);
  }
  assert.equal(readdirSync(rig.dataDir), []);
});

test('while the feature is off its note is hidden and kept', async () => {
  const rig = await withNote();
  await rig.post('settings', { observer: false });
  assert.equal(
    [(await rig.step(2, 7)).view, codeOf(await rig.check()), rig.calls.length],
    [undefined, 'FEATURE_OFF', 1],
  );
  await rig.post('settings', { observer: true });
  assert.is((await rig.state()).view.note.line, LINE);
});

test('a branch can reread the notes on the turns that it shares', async () => {
  const rig = await withNote();
  await rig.act('known');
  rig.replies.push('learn: A later note.');
  await rig.step(2, 7);
  rig.sessions.enter('session-child', 1);
  rig.listeners.fork(SESSION, 'session-child');
  await eventually(async () => {
    const { notes } = await rig.get('observer/notes', { sessionId: 'session-child' });
    assert.equal(
      notes.map(({ line }) => line),
      [LINE],
    );
  });
  const { view, usage } = await rig.state('session-child');
  assert.equal([view, usage.calls], [undefined, 0]);
});

test("an import can be repeated, and leaves the person's own choices alone", async () => {
  const rig = await withNote(NOTE, { settings: { language: 'en' } });
  const old = { id: 'old', line: 'PASSWORD=hunter22 is committed.', tag: 'know', shownAt: 1, origin: 'auto' };
  const data = {
    topics: { seen: ['An old topic.', LINE.toUpperCase()] },
    settings: { language: 'zh', interval: 12 },
    sessions: [{ sessionId: SESSION, notes: [old] }],
  };
  await importInto(rig, data);
  await importInto(rig, data);
  const { settings, topics } = await rig.get('observer/overview');
  assert.equal([settings.language, settings.interval, topics.seen], ['en', 12, ['An old topic.', LINE]]);
  const { notes } = await rig.get('observer/notes', { sessionId: SESSION });
  assert.equal(
    notes.map(({ line }) => line),
    [LINE, 'PASSWORD=•••• is committed.'],
  );
});

test.run();
