import { setImmediate } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { ActionController } from '../../elements/foundation/action-controller.ts';
import { failureOf } from '../../elements/foundation/failure.ts';
import { suite } from '../support/suite.js';

const test = suite('the action controller');

/** `started` holds the `resolve` and `reject` of each action that has begun. */
function setUp(options) {
  const host = { sessionId: 'a', requestUpdate() {} };
  const actions = new ActionController(host, options);
  const started = [];
  const start = (key) => actions.run(() => new Promise((resolve, reject) => started.push({ resolve, reject })), key);
  return { host, actions, started, start };
}

test('a second press is ignored while the first is under way, but not one on another row', async () => {
  const { actions, started, start } = setUp();
  const first = start();
  assert.is(await start(), false);
  void start('row');
  assert.is(started.length, 2);
  started[0].resolve();
  assert.equal([await first, actions.isBusy, actions.isBusyWith('row')], [true, false, true]);
});

test('a failure waits in its own session, and the next try clears it', async () => {
  const { host, actions, started, start } = setUp();
  const running = start();
  host.sessionId = 'b';
  assert.is(actions.isBusy, false);
  started[0].reject(new Error('refused'));
  await running;
  assert.is(actions.failure, undefined);
  host.sessionId = 'a';
  assert.is(actions.failure.message, 'refused');
  void start();
  assert.is(actions.failure, undefined);
});

test('a success in a session that was left does not count as one for the caller', async () => {
  const { host, started, start } = setUp();
  const running = start();
  host.sessionId = 'b';
  started[0].resolve();
  assert.is(await running, false);
});

test('queued actions run in order, and a failure among them is kept', async () => {
  const { actions, started, start } = setUp({ whenBusy: 'queue' });
  void start();
  const second = start();
  await setImmediate();
  assert.is(started.length, 1);
  started[0].reject(new Error('refused'));
  await setImmediate();
  assert.is(actions.isBusy, true);
  started[1].resolve();
  assert.equal([await second, actions.isBusy, actions.failure.message], [true, false, 'refused']);
});

test('of overlapping actions, only the last one counts', async () => {
  const { actions, started, start } = setUp({ whenBusy: 'overlap' });
  const first = start();
  const second = start();
  started[1].resolve();
  await second;
  started[0].reject(new Error('stale'));
  await first;
  assert.equal([actions.isBusy, actions.failure], [false, undefined]);
});

test("an error keeps its code though another load of the kit made it, and nobody else's code is taken", () => {
  const foreign = Object.assign(new Error('off'), { name: 'KitError', code: 'FEATURE_OFF' });
  assert.is(failureOf(foreign).code, 'FEATURE_OFF');
  assert.is(failureOf(new DOMException('gone', 'NotFoundError')).code, undefined);
});

test.run();
