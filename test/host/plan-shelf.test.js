import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { FedSessions } from '../../adapters/standalone/observer/fed-sessions.ts';
import { likenessOf } from '../../host/contract/plans/likeness.ts';
import { outcomeOf, titleOf } from '../../host/contract/plans/records.ts';
import { EMPTY_HISTORY, withDecision, withPlanShown, withRelation } from '../../host/contract/plans/series.ts';
import { Rounds } from '../../host/feedback/rounds.ts';
import { PlanHistory } from '../../host/plans/plan-history.ts';
import { PlanShelf, seriesOf } from '../../host/plans/plan-shelf.ts';
import { sampleComment, testHost } from '../support/host.js';
import { root, scratch } from '../support/paths.js';
import { hostOver } from '../support/released-home.js';
import { suite } from '../support/suite.js';

const test = suite("a session's reviewed plans");
const RELEASE = '# Release\n\nBack up the database.\n\nDeploy on Friday afternoon.';
const REVISED = RELEASE.replace('Friday', 'Monday');
const THEME = '# Dark mode\n\nAdd a theme toggle to the settings page.';
const SEARCH = '# 搜索\n\n为订单建立索引。';
const NONE = { comments: [], note: '' };
const COMMENTED = { comments: [sampleComment('Too soon')], note: '' };

/** Rounds go by the clock, and no two steps of a person share a millisecond. */
const tick = () => new Promise((resolve) => setTimeout(resolve, 3));

function reviewer({ post }, sessionId = 'session') {
  return async function review(markdown, { path, verdict, feedback = NONE, ownLabel } = {}) {
    await tick();
    const plan = { sessionId, path };
    const { revision, shownAt } = (await post('plans/shown', { plan, markdown })).rounds.at(-1);
    const decision = { plan, id: crypto.randomUUID(), revision, shownAt, verdict, feedback, ownLabel };
    if (verdict) assert.ok((await post('plans/record', decision)).ok);
  };
}

const outcomesOf = (plan) => [plan.title, ...plan.rounds.map((round) => outcomeOf(round, plan))];
const plansIn = async ({ get }, sessionId = 'session') => (await get('plans/history', { sessionId })).plans;

test('accepted, set-aside and open plans are listed, from files too, by a host that has just started', async () => {
  const first = testHost();
  const review = reviewer(first);
  await review(RELEASE, { verdict: 'revise', feedback: COMMENTED });
  await review(REVISED, { verdict: 'accept' });
  await review(THEME, { path: '/p/计划.md' });
  await review(SEARCH, { path: '/p/计划.md', verdict: 'revise', ownLabel: 'Build it', feedback: COMMENTED });
  await review(RELEASE, { verdict: 'accept', feedback: COMMENTED });
  await reviewer(first, 'stranger')(THEME, { path: '/p/other.md' });

  const plans = await plansIn(testHost({ dataDir: first.dataDir }));
  assert.equal(plans.map(outcomesOf), [
    ['Release', 'acceptedWithNotes'],
    ['搜索', 'answered'],
    ['Dark mode', 'unanswered'],
    ['Release', 'revise', 'accepted'],
  ]);
  assert.equal(
    plans.map(({ path, setAsideAt }) => [path, setAsideAt > 0]),
    [
      [undefined, false],
      ['/p/计划.md', false],
      ['/p/计划.md', true],
      [undefined, false],
    ],
  );
  assert.equal(plans[3].rounds[0].feedback, COMMENTED);
  const { rounds } = await first.get('plans', { sessionId: 'session' });
  assert.equal(
    rounds.map(({ planId, number, comments }) => [plans.findIndex(({ id }) => id === planId), number, comments]),
    [
      [3, 1, 1],
      [3, 2, 0],
      [2, 1, 0],
      [1, 1, 1],
      [0, 1, 1],
    ],
  );
});

test("another host's new plan file is found, and reading writes nothing", async () => {
  const one = testHost();
  await reviewer(one)(RELEASE, { path: '/p/a.md' });
  const other = testHost({ dataDir: one.dataDir });
  const stamps = () =>
    readdirSync(one.dataDir, { recursive: true }).map((name) => [name, statSync(join(one.dataDir, name)).mtimeMs]);
  const before = stamps();
  assert.is((await plansIn(other)).length, 1);
  assert.equal(stamps(), before);
  await reviewer(one)(THEME, { path: '/p/b.md' });
  assert.is((await plansIn(other)).length, 2);
});

test('a session whose log holds no plan question is answered without a search of the folder', async () => {
  const one = testHost();
  await reviewer(one, 'stranger')(RELEASE, { path: '/p/a.md' });
  const [name] = readdirSync(join(one.dataDir, 'plans'));
  // Reading this record would be reported as a problem.
  writeFileSync(join(one.dataDir, 'plans', name), '{"version":99}');
  const sessions = new FedSessions();
  sessions.enter('session', 1);
  const agent = { canTell: () => true, tell() {}, onQuestionEnded: () => () => {} };
  const host = testHost({ dataDir: one.dataDir, ports: { sessions: sessions.port, agent } });
  assert.equal([await plansIn(host), (await host.get('status')).problems], [[], []]);
  await plansIn(host, 'stranger');
  assert.is((await host.get('status')).problems.length, 1);
});

test('a lost text hides neither the comments nor the plan', async () => {
  const rig = testHost();
  await reviewer(rig)(RELEASE, { verdict: 'revise', feedback: COMMENTED });
  rmSync(join(rig.dataDir, 'revisions'), { recursive: true });
  assert.equal((await plansIn(rig)).map(outcomesOf), [['', 'revise']]);
});

test('accepting a version that could not be shown does not turn the last feedback into notes', async () => {
  const rig = testHost();
  await reviewer(rig)(RELEASE, { verdict: 'revise', feedback: COMMENTED });
  await tick();
  await rig.post('plans/record', { plan: { sessionId: 'session' }, id: 'blind', verdict: 'accept', feedback: NONE });
  const [plan] = await plansIn(rig);
  assert.equal([outcomesOf(plan), plan.acceptedAt > 0], [['Release', 'revise'], true]);
});

test('the plans that the first release stored are listed, in its branches too', async () => {
  const { files, sessionIds } = JSON.parse(readFileSync(join(root, 'test/fixtures/released-home.json'), 'utf8'));
  const rig = hostOver(files, sessionIds);
  const outcomesIn = async (sessionId) => (await plansIn(rig, sessionId)).map(outcomesOf);
  assert.equal(await outcomesIn('session-b885e0a4-348f-41ff-b3b6-be207b76ab01'), [['Store', 'acceptedWithNotes']]);
  assert.equal(await outcomesIn('session-9ec69481-0ca5-4e77-b22b-04843a81f0e6'), [['Store', 'acceptedWithNotes']]);
  assert.equal(await outcomesIn('session-b5ba1308-e6e0-4556-aadc-613874f9b57e'), [['Cache', 'revise', 'unanswered']]);
});

test('a branch has the plans from before its cut, as they stood then, also once its parents are deleted', async () => {
  const stores = [];
  const rounds = new Rounds({ dataDir: scratch(), report() {}, enrol: (store) => stores.push(store) });
  const history = new PlanHistory(
    rounds,
    () => undefined,
    () => {},
  );
  const shelf = new PlanShelf(history.store, rounds.revisions, async () => true);
  const show = async (sessionId, text, path) => (
    await tick(),
    (await history.recordShown({ sessionId, path }, text)).rounds.at(-1)
  );
  const accept = async (sessionId, round, path) => (
    await tick(),
    history.recordDecision({ sessionId, path }, { ...round, verdict: 'accept', feedback: COMMENTED })
  );
  const outcomesIn = async (sessionId) => (await shelf.recordsIn(sessionId)).map(outcomesOf);

  await accept('parent', await show('parent', THEME, '/p/theme.md'), '/p/theme.md');
  const open = await show('parent', RELEASE);
  const cut = Date.now();
  await accept('parent', open);
  await rounds.recordBranch({ parentId: 'parent', childId: 'early', time: cut });
  await rounds.recordBranch({ parentId: 'parent', childId: 'later', time: Date.now() });
  await rounds.recordBranch({ parentId: 'later', childId: 'grandchild', time: cut });
  await show('parent', SEARCH);
  await show('early', REVISED);

  const theme = ['Dark mode', 'acceptedWithNotes'];
  const expected = [
    [['Release', 'unanswered', 'unanswered'], theme],
    [['Release', 'unanswered'], theme],
  ];
  assert.equal(await outcomesIn('later'), [['Release', 'acceptedWithNotes'], theme]);
  assert.equal([await outcomesIn('early'), await outcomesIn('grandchild')], expected);

  const gone = ['parent', 'later'];
  const afterwards = await rounds.beforeForgetting(gone);
  for (const store of stores)
    for (const record of await store.list()) if (gone.includes(record.sessionId)) await record.delete();
  await afterwards();
  assert.equal([await outcomesIn('early'), await outcomesIn('grandchild')], expected);
  assert.equal(await outcomesIn('parent'), []);
});

test('whatever is shown, decided and overruled, every version and comment stays on the shelf', () => {
  const texts = [RELEASE, REVISED, THEME, SEARCH];
  const step = fc.record({
    text: fc.nat(texts.length - 1),
    relation: fc.constantFrom(undefined, undefined, 'same', 'new'),
    verdict: fc.constantFrom(undefined, 'revise', 'accept'),
    hasAsked: fc.boolean(),
  });
  const keepsAll = (steps) => {
    let history = EMPTY_HISTORY;
    const sent = [];
    steps.forEach(({ text, relation, verdict, hasAsked }, index) => {
      const [revision, now] = [String(text), index * 10 + 1];
      const showing = {
        revision,

        now,
        likenessTo: (other) => likenessOf(texts[other], texts[text]),
        hasAskedSince: () => hasAsked,
      };
      history = withPlanShown(history, showing);
      if (relation) history = withRelation(history, relation);
      const { shownAt } = history.rounds.at(-1);
      if (!verdict) return;
      sent.push(`note ${index}`);
      history = withDecision(
        history,
        { revision, shownAt, verdict, feedback: { comments: [], note: sent.at(-1) } },
        now + 1,
      );
    });
    const kept = seriesOf(history).flatMap(({ rounds }) => rounds);
    assert.equal(kept.flatMap(({ feedback }) => feedback?.note ?? []).sort(), sent.sort());
    for (const { text } of steps) assert.ok(kept.some(({ revision }) => revision === String(text)));
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 12 }), keepsAll), { seed: 15, numRuns: 500 });
});

test("a plan's title is its first line with words, less the marks around them", () => {
  for (const [markdown, title] of [
    ['# Plan: **fast** `rm_all` ##\n\nText', 'Plan: fast rm_all'],
    ['---\nowner: me\n---\n\n## 发布计划\n', '发布计划'],
    ['```markdown\n# Wrapped\n```', 'Wrapped'],
    ['\n\nPort it to C#\n===', 'Port it to C#'],
    ['# Fix `src/**/*.ts`', 'Fix src/**/*.ts'],
    ['# [Issue 4](https://example.test/4) first', 'Issue 4 first'],
    ['😀'.repeat(10), ''],
    [`a${'😀'.repeat(200)}`, `a${'😀'.repeat(59)}…`],
  ])
    assert.is(titleOf(markdown), title);
});

test.run();
