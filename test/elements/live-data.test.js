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

test.run();
