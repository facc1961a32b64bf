import { getEventListeners } from 'node:events';
import { setImmediate as nextTask } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { Gate } from '../../host/sessions/gate.ts';
import { suite } from '../support/suite.js';

const test = suite('the gate');
const CALL = { sessionId: 's', callId: 'c', effect: { kind: 'command' } };
const STOPPED = 'Refused: this call was stopped before it began.';

function start() {
  const hooks = {};
  const problems = [];
  const register = (name) => (hook) => {
    hooks[name] = hook;
    return () => delete hooks[name];
  };
  const gate = new Gate({ holdCalls: register('hold'), guard: register('guard') }, ({ message }) =>
    problems.push(message),
  );
  const stop = new AbortController();

  /** Adds a waiter that the test settles. */
  function slow(options) {
    const waiter = { name: 'the work', maxWaitMs: 600_000, afterDeadline: 'refuse', ...options };
    waiter.wait ??= (_call, signal) =>
      new Promise((resolve, reject) => Object.assign(waiter, { signal, resolve, reject }));
    waiter.leave = gate.addWaiter(waiter);
    return waiter;
  }
  return { gate, hooks, problems, stop, slow, hold: (call = CALL) => hooks.hold(call, stop.signal) };
}

const stateOf = (promise) => Promise.race([promise, nextTask('waiting')]);

test('a call waits for every waiter, and they work at the same time', async () => {
  const { slow, hold, stop } = start();
  const waiters = [slow(), slow(), slow()];
  const held = hold();
  for (const waiter of waiters.toReversed()) {
    assert.is(await stateOf(held), 'waiting');
    waiter.resolve();
  }
  assert.is(await held, undefined);
  assert.not(waiters.some(({ signal }) => signal.aborted));
  assert.equal(getEventListeners(stop.signal, 'abort'), []);
});

test('a call that changes nothing does not wait, nor does any once the waiter has left', async () => {
  const { slow, hold } = start();
  const waiter = slow();
  assert.is(await stateOf(hold({ ...CALL, effect: { kind: 'none' } })), undefined);
  waiter.leave();
  assert.is(await stateOf(hold()), undefined);
});

test('the first refusal is the answer, and calls off the other waiters', async () => {
  const { slow, hold } = start();
  const hanging = slow();
  const refusing = slow();
  const held = hold();
  refusing.resolve('no room.');
  assert.is(await held, 'Refused: no room.');
  assert.ok(hanging.signal.aborted);
});

test('a waiter or a check that throws refuses the call, and is reported', async () => {
  const fail = () => {
    throw new Error('broken');
  };
  for (const wait of [fail, async () => fail()]) {
    const { gate, hooks, slow, hold, problems } = start();
    slow({ wait, afterDeadline: 'run' });
    gate.addCheck(fail);
    assert.match(await hold(), /^Refused: .*"broken"/);
    assert.match(hooks.guard(CALL), /^Refused: .*"broken"/);
    assert.equal(problems, Array(2).fill('The tool guard failed, and refused a call: broken'));
  }
});

test('a deadline ends only its own wait, and tells the waiter why', async () => {
  const { slow, hold } = start();
  const late = slow({ maxWaitMs: 1, afterDeadline: 'run' });
  const other = slow();
  const held = hold();
  await new Promise((resolve) => late.signal.addEventListener('abort', resolve));
  assert.equal(
    [late.signal.reason.name, other.signal.aborted, await stateOf(held)],
    ['TimeoutError', false, 'waiting'],
  );
  other.resolve();
  assert.is(await held, undefined);
});

test('a waiter that rejects because its deadline has passed has not failed', async () => {
  const wait = (_call, signal) =>
    new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
  const answers = [];
  for (const afterDeadline of ['run', 'refuse']) {
    const { slow, hold, problems } = start();
    slow({ wait, maxWaitMs: 1, afterDeadline });
    answers.push(await hold(), ...problems);
  }
  assert.equal(answers, [undefined, 'Refused: the work was not ready in time. End your turn and tell the user.']);
});

test('Stop refuses a call, before or during its wait, and a later rejection is handled', async () => {
  const { slow, hold, stop, problems } = start();
  const waiter = slow({ afterDeadline: 'run' });
  const held = hold();
  stop.abort();
  assert.equal([await held, await hold()], [STOPPED, STOPPED]);
  waiter.reject(new Error('too late'));
  await nextTask();
  assert.equal(problems, []);
});

test('closing refuses the calls that wait, and leaves the runtime', async () => {
  const { gate, hooks, slow, hold } = start();
  slow({ afterDeadline: 'run' });
  const held = hold();
  gate.close();
  assert.equal([await held, hooks], [STOPPED, {}]);
});

test('checks see every call, and the first refusal stands', () => {
  const { gate, hooks } = start();
  gate.addCheck(() => undefined);
  const leave = gate.addCheck(() => 'Refused: first');
  gate.addCheck(() => 'Refused: second');
  const reading = { ...CALL, effect: { kind: 'none' } };
  assert.is(hooks.guard(reading), 'Refused: first');
  leave();
  assert.is(hooks.guard(reading), 'Refused: second');
});

test.run();
