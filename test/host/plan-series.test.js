import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { likenessOf } from '../../host/contract/plans/likeness.ts';
import { Rounds } from '../../host/feedback/rounds.ts';
import { PlanHistory } from '../../host/plans/plan-history.ts';
import { recordsIn, testHost } from '../support/host.js';
import { root, scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('which plan a round belongs to');
const plan = { sessionId: 'session' };
const RELEASE = '# Release\n\nBack up the database.\n\nDeploy on Friday afternoon.';
const REVISED = RELEASE.replace('Friday', 'Monday');
const THEME = '# Dark mode\n\nAdd a theme toggle to the settings page.';

function hostedPlan() {
  const { post, dataDir } = testHost();
  return {
    show: (markdown, relation) => post('plans/shown', { plan, markdown, relation }),
    record: ({ revision, shownAt }, verdict, id) =>
      post('plans/record', { plan, id, revision, shownAt, verdict, feedback: { comments: [], note: id } }),
    stored: () => recordsIn(dataDir, 'plans')[0],
  };
}

test('a revision is told from another plan by its words, not by its title or template', () => {
  const sample = (name) => readFileSync(join(root, `demo/plans/${name}.md`), 'utf8');
  const templated = (goal, step) =>
    `# Plan\n\n## Goal\n\n${goal}\n\n## Steps\n\n1. ${step}\n\n## Verification\n\nRun the tests.`;
  const routine = (title, step) =>
    `# ${title}\n\n1. Read the existing code\n2. ${step}\n3. Write unit tests\n4. Update the README`;
  for (const [earlier, later, likeness] of [
    [sample('rate-limits'), sample('rate-limits.revised'), 'same'],
    [sample('rate-limits'), THEME, 'unrelated'],
    ['# Cache\n\nExpire after 30 days.', '# Caching\n\nExpire after 7 days.', 'same'],
    [templated('Limit each API key', 'Count in Redis'), templated('Offer a dark theme', 'Add a toggle'), 'unrelated'],
    ['# 发布\n\n备份数据库，周五下午部署。', '# 发布\n\n备份数据库，周一上午部署。', 'same'],
    ['# 发布\n\n备份数据库，周五下午部署。', '# 深色模式\n\n在设置页面添加主题开关。', 'unrelated'],
    [RELEASE, '# Release\n\nTag it, then publish the package and announce it.', 'likely'],
    [RELEASE, '# Search\n\nIndex the database.\n\nOffer a search box.', 'unlikely'],
    [routine('Cache', 'Add Redis'), routine('Dark mode', 'Add a toggle'), 'unrelated'],
    ['# Login\n\nEdit src/auth.ts and run npm test.', '# Export\n\nEdit src/csv.ts and run npm test.', 'likely'],
    [
      '# Fix login bug\n\nEdit src/auth/login.ts with npm.',
      '# CSV export\n\nEdit src/export/csv.ts with npm.',
      'unlikely',
    ],
    [RELEASE, `${RELEASE.replace('Release', 'Shipping')} Go slowly.`, 'same'],
  ])
    assert.is(likenessOf(earlier, later), likeness, later);
});

test('a rewrite in answer to feedback is the next round, unless the person says that it is not', async () => {
  const { show, record } = hostedPlan();
  await record((await show(RELEASE)).rounds[0], 'revise', 'Start over');
  const summary = ({ rounds, canRejoin }) => [rounds.length, rounds.at(-1).inDoubt, canRejoin];
  assert.equal(summary(await show(THEME)), [2, true, undefined]);
  assert.equal(summary(await show(THEME)), [2, true, undefined]);
  assert.equal(summary(await show(THEME, 'new')), [1, undefined, true]);
  assert.equal(summary(await show(THEME, 'same')), [2, undefined, undefined]);
});

test('a decision that is recorded late, or twice, lands once on its own round', async () => {
  const { show, record, stored } = hostedPlan();
  const [first] = (await show(RELEASE)).rounds;
  const [, second] = (await show(REVISED)).rounds;
  await show(THEME);
  for (let attempt = 0; attempt < 2; attempt++) {
    await record(first, 'revise', 'one');
    await record(second, 'accept', 'two');
  }
  const { rounds, accepted, setAside } = stored();
  assert.equal(
    accepted.map((series) => series.rounds.map(({ feedback }) => feedback.note)),
    [['one', 'two']],
  );
  assert.equal([rounds.length, rounds[0].feedback, setAside], [1, undefined, []]);
});

function historyOnDisk() {
  const dataDir = scratch();
  const rounds = new Rounds({ dataDir, report: () => {} });
  const history = new PlanHistory(
    rounds,
    () => false,
    () => {},
  );
  return {
    dataDir,
    history,
    show: async (sessionId, text) => (await history.recordShown({ sessionId }, text)).rounds,
    texts: () =>
      recordsIn(dataDir, 'revisions')
        .map(({ markdown }) => markdown)
        .sort(),
    async branch(parentId, childId) {
      const time = Date.now();
      await rounds.recordBranch({ parentId, childId, time });
      await eventually(() => assert.ok(Date.now() > time));
    },
  };
}

test('a branch inherits the plan that was under review at its cut, not one that came later', async () => {
  const { show, branch } = historyOnDisk();
  await show('parent', RELEASE);
  await branch('parent', 'child');
  await show('parent', THEME);
  assert.is((await show('child', REVISED)).length, 2);
});

function storesOf(dataDir) {
  const stores = [];
  const rounds = new Rounds({ dataDir, report: () => {}, enrol: (store) => stores.push(store) });
  // Only a kind of subject that has been opened is looked at.
  new PlanHistory(
    rounds,
    () => false,
    () => {},
  );
  return async function forget(...sessionIds) {
    const afterwards = await rounds.beforeForgetting(sessionIds);
    const records = (await Promise.all(stores.map((store) => store.list()))).flat();
    for (const record of records) if (sessionIds.includes(record.sessionId)) await record.delete();
    await afterwards();
  };
}

test('deleting sessions deletes the texts that only they used, and a living branch keeps what it inherits', async () => {
  const { dataDir, show, branch, texts } = historyOnDisk();
  const forget = storesOf(dataDir);
  await show('parent', RELEASE);
  await branch('parent', 'child');
  await branch('child', 'Grandchild');
  await show('parent', 'Only the parent saw this.');
  await show('parent', THEME);
  await show('stranger', THEME);

  await forget('parent', 'child');
  assert.equal(texts(), [THEME, RELEASE]);
  assert.is((await show('Grandchild', REVISED)).length, 2);
  await forget('Grandchild');
  assert.equal(texts(), [THEME]);
});

test('no text is deleted while a record that might use it cannot be read', async () => {
  const { dataDir, show, texts } = historyOnDisk();
  await show('parent', RELEASE);
  writeFileSync(join(dataDir, 'plans', `_${'0'.repeat(64)}.json`), '{"version":99}');
  await storesOf(dataDir)('parent');
  assert.equal(texts(), [RELEASE]);
});

test.run();
