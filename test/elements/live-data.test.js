import { setImmediate } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { LiveData } from '../../elements/foundation/live-data.ts';
import { eventually, suite } from '../support/suite.js';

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

/** A host whose notices wait for `answer`, and another tab that listens to this one. */
function noticeRig(address) {
  const rig = { reads: 0, polls: [], heardByOthers: [] };
  const get = async (name, { after }) => {
    if (name !== 'changes') return ++rig.reads;
    return new Promise((answer) => rig.polls.push({ after, answer }));
  };
  const otherTab = new BroadcastChannel(`dsh-review-kit/notices/${address}`);
  otherTab.onmessage = ({ data }) => rig.heardByOthers.push(data.topics);
  return Object.assign(rig, { data: LiveData.of({ address, get }), otherTab });
}

async function withVisiblePage(use) {
  const missing = Object.entries({ navigator: {}, document: { hidden: false } }).filter(([name]) => !globalThis[name]);
  Object.assign(globalThis, Object.fromEntries(missing));
  try {
    await use();
  } finally {
    for (const [name] of missing) delete globalThis[name];
  }
}

test('what is watched after preparing is read once, and again only for a change since then', () =>
  withVisiblePage(async () => {
    const rig = noticeRig('prepared');
    const prepared = rig.data.prepare();
    rig.polls[0].answer({ cursor: 'a:1', topics: null, sessions: {} });
    await prepared;
    const stop = rig.data.watch('memories', {}, 'memories', () => undefined);
    try {
      await eventually(() => assert.equal([rig.polls[1].after, rig.heardByOthers], ['a:1', [null]]));
      assert.is(rig.reads, 1);
      rig.polls[1].answer({ cursor: 'a:2', topics: ['memories'], sessions: {} });
      await eventually(() => assert.is(rig.reads, 2));
    } finally {
      stop();
      rig.otherTab.close();
    }
  }));

test('a cursor that comes after the first read is not trusted', () =>
  withVisiblePage(async () => {
    const rig = noticeRig('late');
    const prepared = rig.data.prepare();
    const stop = rig.data.watch('memories', {}, 'memories', () => undefined);
    try {
      rig.polls[0].answer({ cursor: 'a:5', topics: null, sessions: {} });
      await prepared;
      await eventually(() => assert.is(rig.polls.length, 2));
      assert.is(rig.polls[1].after, undefined);
    } finally {
      stop();
      rig.otherTab.close();
    }
  }));

test.run();
