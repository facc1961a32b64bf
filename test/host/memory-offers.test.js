import * as assert from 'uvu/assert';
import { IMPORTED_CANDIDATES } from '../../host/contract/memory/index.ts';
import { recordsIn, testHost } from '../support/host.js';
import { storedMemories, storeReleasedOffers } from '../support/memory-offers.js';
import { suite } from '../support/suite.js';

const test = suite('answers to memory candidates');
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

function open(sessionId, options) {
  const rig = testHost(options);
  hosts.push(rig.host);
  const state = () => rig.get('memory-candidates', { sessionId });
  return {
    ...rig,
    state,
    act: (action, reviewId) => rig.post(`memory-candidates/${action}`, { sessionId, reviewId }),
    async answer(...chosen) {
      const { reviewId } = (await state()).offer;
      return rig.post('memory-candidates/answer', { sessionId, reviewId, chosen });
    },
  };
}

function start(sessionId, options) {
  const rig = open(sessionId, options);
  storeReleasedOffers(rig.dataDir);
  return rig;
}

test('a lesson of unknown project is stored only where the person says', async () => {
  const { state, answer, dataDir, workspace } = start(IMPORTED_CANDIDATES);
  assert.equal((await state()).offer.projects, [workspace]);
  const everywhere = { index: 0, text: 'Rota', isEverywhere: true };
  for (const project of [undefined, '', ' ']) {
    const { status, error } = await answer(everywhere, { index: 1, text: 'Water', isEverywhere: false, project });
    assert.is(status, 400);
    assert.match(error.message, 'the project of candidate 1 is unknown');
  }
  assert.equal([storedMemories(dataDir), (await state()).waiting], [[], 2]);

  await answer(everywhere, { index: 1, text: 'Water', isEverywhere: false, project: workspace });
  assert.equal(storedMemories(dataDir), [
    ['Rota', ''],
    ['Water', workspace],
  ]);
});

test('a picked project is not given the same words twice, and what no longer fits there is named', async () => {
  const { post, answer, dataDir, workspace } = start(IMPORTED_CANDIDATES, { memoryBudget: 8 });
  for (const text of ['Water', 'Older']) await post('memories/save', { text, project: workspace });
  const { leftOut } = await answer({ index: 1, text: 'Water', isEverywhere: false, project: workspace });
  assert.equal([leftOut, storedMemories(dataDir).length], [['Older'], 2]);
});

test('an answer that names two scopes is refused', async () => {
  const { answer, dataDir } = start('session-one');
  const choice = { index: 0, text: 'Use pnpm.', project: '/work/blog' };
  assert.match((await answer({ ...choice, isEverywhere: true })).error.message, 'both a project and isEverywhere');
  assert.match((await answer({ ...choice, isEverywhere: false })).error.message, 'belongs to the project /work/shop');
  assert.equal(storedMemories(dataDir), []);
});

test('refusals are undone after a restart, in their order, and undoing twice offers once', async () => {
  const first = start('session-one');
  const before = await first.state();
  assert.equal([before.offer.title, before.offer.following], ['Move the store', 1]);
  await first.answer();
  await first.answer();
  await first.host.close();

  const { state, act } = open('session-one', { dataDir: first.dataDir });
  assert.equal((await state()).refusals, [
    { reviewId: 'review-1', count: 2 },
    { reviewId: 'review-2', count: 1 },
  ]);
  for (const reviewId of ['review-2', 'review-1', 'review-1']) assert.is((await act('restore', reviewId)).status, 200);
  assert.equal(await state(), before);
});

test('a discarded refusal leaves no words, and neither it nor a written offer comes back', async () => {
  const { state, answer, act, dataDir } = start('session-one');
  await answer();
  await act('discard', 'review-2');
  await answer({ index: 0, text: 'Node 22', isEverywhere: false });
  await act('discard', 'review-1');
  for (const reviewId of ['review-1', 'review-2']) assert.is((await act('restore', reviewId)).error.code, 'NOT_FOUND');
  const { offer, refusals } = await state();
  assert.equal([offer, refusals, storedMemories(dataDir)], [null, [], [['Node 22', '/work/shop']]]);
  assert.not.match(JSON.stringify(recordsIn(dataDir, 'memory-candidates')), 'Port 8081');
});

test.run();
