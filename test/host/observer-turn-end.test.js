import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { setImmediate as nextTask, setTimeout as pause } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { PAGE_WAIT_MS, WaitingChecks } from '../../host/observer/waiting-checks.ts';
import { DEFAULTS_SUMMARY } from '../../host/sessions/log.ts';
import { checkpointHost } from '../support/checkpoint-host.js';
import { MAIN_MODEL, observedHost, playedObserverPort, SESSION } from '../support/observer-host.js';
import { scratch } from '../support/paths.js';
import { held } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("the observer at a turn's end");
const called = ({ calls }, count) => eventually(() => (assert.is(calls.length, count), calls.at(-1)));
const read = (agent) => agent.call({ kind: 'none' }, () => {});
const list = (agent) => agent.shell(() => {});
const remove = (agent) => agent.shell((folder) => rmSync(join(folder, 'a.test.js')));
const delegate = (work) => (agent) => agent.call({ kind: 'unknown' }, () => work(agent));
const failing = (effect) => (agent) => agent.call(effect, assert.unreachable).catch(() => {});

/** The observer looks at a turn's end in the next task, and may ask for that task later than the test does. */
async function observerHasLooked() {
  await nextTask();
  await nextTask();
}

/** A host with real checkpoints. `isChecked` plays a turn, and says whether its end was checked. */
async function observedProject(settings) {
  const { port, listeners, calls } = playedObserverPort();
  const rig = checkpointHost({ files: { 'a.test.js': 'fails' }, ports: { observer: port } });
  const sessionId = rig.session.id;
  if (settings) await rig.post('settings', settings);
  async function isChecked(work, { start, ...ending } = {}) {
    const before = calls.length;
    rig.session.begin(undefined, undefined, start);
    const snapshot = { model: MAIN_MODEL, texts: () => [] };
    listeners.request({ sessionId, turn: rig.session.turnNumber, step: 1, snapshot });
    await work(rig.session);
    rig.session.end(ending);
    await observerHasLooked();
    // The observer asked the same a moment ago, and so has its answer first.
    await rig.history.turnsOf(sessionId);
    await pause(20);
    await rig.get('changes');
    await eventually(async () => assert.not.ok((await rig.get('observer', { sessionId })).isChecking));
    assert.ok(calls.length <= before + 1);
    return calls.length > before;
  }
  return { ...rig, isChecked };
}

const CASES = [
  // What the turn does, and whether it is checked with checkpoints and without.
  ['talks', () => {}, false, false],
  ['reads', read, false, false],
  ['runs a command that changes nothing', list, false, true],
  ['deletes a file by a command', remove, true, true],
  ['writes a file', (agent) => agent.write('b.js', 'new'), true, true],
  ['writes what was there', (agent) => agent.write('b.js', 'new'), false, true],
  ['writes outside the project', (agent) => agent.write(join(scratch(), 'profile'), 'new'), true, true],
  ['fails to write', failing({ kind: 'files', paths: ['c.js'] }), false, false],
  ['runs a command that fails', failing({ kind: 'command' }), false, true],
  ['has a child write', delegate((agent) => agent.write('d.js', 'new', { isByChild: true })), true, true],
  ['has a child look', delegate(() => {}), false, true],
  ['writes and is stopped', (agent) => agent.write('e.js', 'new'), false, false, { isComplete: false }],
  ['is a review that runs a command', list, false, false, { start: { author: 'kit' } }],
  ['is a review that writes', (agent) => agent.write('f.js', 'new'), true, true, { start: { author: 'kit' } }],
  ['follows "Use defaults"', list, false, true, { start: { author: 'kit', summary: DEFAULTS_SUMMARY } }],
];

for (const checkpoints of [true, false]) {
  test(`with checkpoints ${checkpoints ? 'on' : 'off'}, only a turn that changed files, or may have, is checked`, async () => {
    const rig = await observedProject({ checkpoints });
    for (const [name, work, withThem, without, options] of CASES)
      assert.is(await rig.isChecked(work, options), checkpoints ? withThem : without, name);
    await rig.close();
  });
}

test('where a folder gets no checkpoints, the tool calls decide', async () => {
  const rig = await observedProject();
  rig.session.isRemote = true;
  assert.equal([await rig.isChecked(read), await rig.isChecked(list)], [false, true]);
  await rig.close();
});

async function endTurn(rig, turn, reply = `Answer ${turn}.`) {
  await rig.get('changes');
  rig.sessions.enter(SESSION, turn);
  rig.sessions.addReply(SESSION, reply);
  rig.sessions.end(SESSION, true);
  await observerHasLooked();
}

test('the check reads its own turn, though the next has begun, and that one keeps its own note', async () => {
  const rig = await observedHost();
  const slow = held();
  rig.replies.push(slow, 'learn: The second is wrong too.');
  await rig.request(1, 3);
  rig.sessions.addReply(SESSION, 'All tests pass.');
  rig.sessions.end(SESSION, true);
  rig.say(2, 'Now the docs');
  rig.listeners.request({
    sessionId: SESSION,
    turn: 2,
    step: 1,
    snapshot: { model: MAIN_MODEL, step: 1, texts: () => [] },
  });
  const { snapshot, prompt } = await called(rig, 1);
  assert.is(snapshot.step, 3);
  assert.match(prompt, '<conversation>\nAgent: All tests pass.\n</conversation>');

  await endTurn(rig, 2);
  assert.is(rig.calls.length, 1);
  slow.release('learn: A test was deleted.\nevidence: All tests pass');
  await rig.idle();
  // A page would have gone on asking.
  await rig.get('changes');
  await called(rig, 2);
  await rig.idle();
  const { notes } = await rig.get('observer/notes', { sessionId: SESSION });
  assert.equal(
    notes.map(({ turn, origin, evidence }) => [turn, origin, evidence]),
    [
      [2, 'auto', undefined],
      [1, 'auto', 'All tests pass'],
    ],
  );
});

test("it waits for a step's check, and is left out if that one finds the turn's note", async () => {
  for (const [reply, count] of [
    ['learn: none', 2],
    ['learn: Rows were skipped.', 1],
  ]) {
    const rig = await observedHost();
    const slow = held();
    rig.replies.push(slow);
    await rig.request(1, 7);
    await endTurn(rig, 1);
    slow.release(reply);
    assert.is((await rig.idle()).usage.calls, count);
  }
});

test('the switch, the daily cap and the limit per turn each stop it', async () => {
  for (const [settings, count] of [
    [{}, 2],
    [{ checkAtTurnEnd: false }, 1],
    [{ dailyCalls: 1 }, 1],
    [{ checksPerTurn: 1 }, 1],
  ]) {
    const rig = await observedHost({ settings });
    await rig.step(1, 7);
    await endTurn(rig, 1);
    const { usage, failure } = await rig.idle();
    assert.equal([usage.calls, failure], [count, undefined], JSON.stringify(settings));
  }
});

test('a due check runs when a slow page asks, once, and not for a session that has closed', async () => {
  const rig = await observedHost({ hasDisplay: false });
  await rig.step(1, 7);
  await rig.step(1, 13);
  await rig.step(1, 14);
  await rig.step(1, 7, 'session-closed');
  rig.listeners.closed('session-closed');
  assert.equal(rig.calls, []);
  await rig.get('changes');
  await rig.idle();
  await rig.get('changes');
  await rig.idle();
  assert.equal(
    rig.calls.map(({ sessionId, snapshot }) => [sessionId, snapshot.step]),
    [[SESSION, 13]],
  );
});

test('a check that no page comes for is let go', () => {
  const waiting = new WaitingChecks();
  mock.timers.enable({ apis: ['setTimeout'] });
  try {
    waiting.forPage({ sessionId: 'early' });
    mock.timers.tick(1);
    waiting.forPage({ sessionId: 'late' });
    mock.timers.tick(PAGE_WAIT_MS - 1);
    assert.equal(waiting.takeAll(), [{ sessionId: 'late' }]);
  } finally {
    mock.timers.reset();
  }
});

test('an expanded note stays on screen while later checks run, and names the newer note', async () => {
  const rig = await observedHost();
  rig.replies.push('learn: Rows were skipped.\nexplain: Many.', 'learn: A test was deleted.');
  await rig.step(1, 7);
  await rig.act('expand');
  const { view } = await rig.step(2, 7);
  assert.equal(
    [view.note.line, view.stage, view.newer.line],
    ['Rows were skipped.', 'explained', 'A test was deleted.'],
  );
  await rig.host.close();

  const again = await observedHost({ dataDir: rig.dataDir });
  await again.act('newer');
  const after = (await again.state()).view;
  assert.equal([after.note.line, after.stage, after.newer], ['A test was deleted.', 'offer', undefined]);
});

test.run();
