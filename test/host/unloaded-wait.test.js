import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { testHost } from '../support/host.js';
import { suite } from '../support/suite.js';

const test = suite('a child whose main session is not loaded');
const sessionId = 'main';
const CHANGE = { sessionId, isByChild: true, callId: 'write', effect: { kind: 'files', paths: ['a.txt'] } };
const HELD = /^Refused: the agent that you work for has asked the user/;

const DISMISSED = [
  { type: 'turn-start', turn: 1 },
  { type: 'question', callId: 'ask', questions: [{ id: 'q', text: 'Drop it?', details: '' }], isPlanReview: false },
  { type: 'question-end', callId: 'ask', end: 'unanswered', answeredIds: [] },
];
const logOf = (happenings) => ({
  isChildAgent: false,
  project: '',
  entries: happenings.map((happening, seq) => ({ ...happening, seq, time: 0 })),
});

/** A host whose runtime has the main session only in storage, until `runtime.loaded` is set. */
function start({ dataDir, canHold = true } = {}) {
  const runtime = { loaded: undefined, stored: async () => logOf(DISMISSED), prompt: async () => {} };
  const hooks = {};
  const register = (name) => (hook) => {
    hooks[name] = hook;
    return () => {};
  };
  const guidance = {
    instruct: () => () => {},
    keepInformed: () => () => {},
    guard: register('guard'),
    ...(canHold && { holdCalls: register('hold') }),
    holdGoal() {},
    answerOpenQuestions: () => false,
    prompt: () => runtime.prompt(),
  };
  const sessions = { ...new FedSessions().port, loaded: () => runtime.loaded, stored: () => runtime.stored() };
  const rig = testHost({ ...(dataDir && { dataDir }), ports: { guidance, sessions } });
  return {
    ...rig,
    runtime,
    switchTo: (enabled) => rig.post('clarify/switch', { sessionId, enabled }),
    refusalOf: async (call) => (await hooks.hold?.(call, new AbortController().signal)) ?? hooks.guard(call) ?? 'ran',
  };
}

async function afterRestart() {
  const before = start();
  await before.switchTo(true);
  await before.host.close();
  return start({ dataDir: before.dataDir });
}

test('is held after a restart, may read, and goes on once the log shows an answer', async () => {
  const { runtime, refusalOf } = await afterRestart();
  assert.match(await refusalOf(CHANGE), HELD);
  assert.is(await refusalOf({ ...CHANGE, effect: { kind: 'none' } }), 'ran');
  const answer = { type: 'question-end', callId: 'ask', end: 'answered', answeredIds: ['q'] };
  runtime.stored = async () => logOf([...DISMISSED, answer]);
  assert.is(await refusalOf(CHANGE), 'ran');
});

test('is refused while that log cannot be read, unless the switch is off', async () => {
  const { runtime, refusalOf } = await afterRestart();
  runtime.stored = () => Promise.reject(new Error('damaged'));
  assert.match(await refusalOf(CHANGE), /^Refused: .*"damaged"/);
  assert.is(await refusalOf({ ...CHANGE, sessionId: 'switched-off' }), 'ran');
});

for (const canHold of [true, false]) {
  test(`stays held until the person lets it go, in a runtime that ${canHold ? 'can' : 'cannot'} hold calls`, async () => {
    const { runtime, refusalOf, switchTo, post } = start({ canHold });
    runtime.loaded = logOf(DISMISSED);
    await switchTo(true);
    runtime.loaded = undefined;
    assert.match(await refusalOf(CHANGE), HELD);

    await switchTo(true);
    assert.match(await refusalOf(CHANGE), HELD);

    runtime.prompt = () => Promise.reject(new Error('cannot load it'));
    assert.is((await post('clarify/defaults', { sessionId })).error.code, 'AGENT_UNREACHABLE');
    assert.match(await refusalOf(CHANGE), HELD);

    runtime.prompt = async () => {};
    await post('clarify/defaults', { sessionId });
    assert.is(await refusalOf(CHANGE), 'ran');
  });
}

test.run();
