import { setImmediate } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { LiveData } from '../../elements/foundation/live-data.ts';
import { suite } from '../support/suite.js';

const test = suite('live data');

test('a refresh that a newer request overtakes ends only once there is a fresh reading', async () => {
  const replies = [];
  const get = (name) => new Promise((resolve) => name === 'memories' && replies.push(resolve));
  const data = LiveData.of({ address: 'sample', get });
  let shown;
  const stop = data.watch('memories', {}, 'memories', ({ value }) => (shown = value));
  replies[0]('old');
  await setImmediate();

  const shownAfterRefresh = data.refresh(['memories']).then(() => shown);
  void data.refresh(['memories']);
  replies[1]('overtaken');
  await setImmediate();
  replies[2]('fresh');
  assert.is(await shownAfterRefresh.finally(stop), 'fresh');
});

test('an overtaken reply ends the wait for the first, but never replaces a newer one', async () => {
  const replies = [];
  const get = (name) => new Promise((resolve) => name === 'memories' && replies.push(resolve));
  const data = LiveData.of({ address: 'sample', get });
  const shown = [];
  const stop = data.watch('memories', {}, 'memories', ({ value }) => shown.push(value));
  void data.refresh(['memories']);
  void data.refresh(['memories']);
  for (const index of [0, 2, 1]) {
    replies[index](index);
    await setImmediate();
  }
  stop();
  assert.equal(shown, [0, 2]);
});

test.run();
