import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { readClipboard, useBrowser } from '../support/browser.js';
import { COOKIE, GUEST_COOKIE } from '../support/doubles/host.js';
import { startDouble } from '../support/doubles/index.js';
import { FOREIGN_HEADERS, hostRoutes, statusOf } from '../support/host.js';
import { generatePlan } from '../support/markdown.js';
import { planQuestion } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('doubles of DSH 0.2');
const newContext = useBrowser(test);
const start = async (generation, options) => startDouble(generation, await newContext(), options);
const PLAN = '# Plan\n\nDeploy on Friday.';
const native = {
  id: 'plan-review',
  question: 'Approve?',
  detail: PLAN,
  options: [{ label: 'Approve' }, { label: 'Keep planning' }],
  intent: { kind: 'plan-review', approve: 'Approve' },
};
const request = (host, index) => eventually(() => host.agent.requests[index].slice());

for (const generation of ['early', 'late']) {
  test(`${generation}: a file in the session's directory is reviewed over two rounds, through a reload`, async () => {
    const { host, review, open, errors, page } = await start(generation);
    writeFileSync(join(host.sessionDirectory, 'plan.md'), `${PLAN}\n\n${generatePlan(10_000)}`);
    await (await review(planQuestion('path: plan.md'))).comment('Friday', 'Monday');
    await eventually(() => assert.is(page.workers().length, 1));
    await open();
    await (await review(planQuestion('path: plan.md'))).button('Revise plan').click();
    const [{ custom }] = JSON.parse((await request(host, 0))[0]).answers;
    assert.equal(JSON.parse(custom).comments, [{ quote: 'Friday', note: 'Monday', kind: 'comment', lines: [3, 3] }]);
    const second = await review(planQuestion('path: plan.md'));
    await eventually(async () =>
      assert.equal([await second.cards.count(), await second.earlierCards.count(), errors], [0, 1, []]),
    );
  });

  test(`${generation}: notes follow a native approval once, and Close gives no answer`, async () => {
    const { host, review, page } = await start(generation);
    const panel = await review(native);
    await panel.comment('Friday', 'Use {{name}}');
    await panel.button('Close').click();
    assert.not.match((await request(host, 0)).join(), 'name');
    await page.getByText('was not sent').waitFor();
    await (await review(native)).button('Accept with notes').click();
    const [result, notes, ...rest] = await request(host, 1);
    assert.equal([result, rest], ['{"approved":true}', []]);
    assert.match(notes, '> Friday\n\nUse {{name}}');
  });

  test(`${generation}: every route is behind DSH's fence and login, and closed to guests`, async () => {
    const { host } = await start(generation);
    for (const [method, path] of [...hostRoutes, ['GET', '/api/review-kit/assets/diagrams.js']]) {
      assert.is(await statusOf(host.url, method, path, {}), 401, path);
      assert.is(await statusOf(host.url, method, path, { cookie: GUEST_COOKIE }), 403, path);
      for (const headers of FOREIGN_HEADERS)
        assert.is(await statusOf(host.url, method, path, { cookie: COOKIE, ...headers }), 403, path);
      // The original answers 404 for a review with no id.
      const admitted = /^\/dsh-thinking-review\/reviews\/(?:item|file)$/.test(path) ? [404] : [200, 400];
      assert.ok(admitted.includes(await statusOf(host.url, method, path, { cookie: COOKIE })), path);
    }
  });

  test(`${generation}: unloading leaves nothing behind, and a second load works in the same page`, async () => {
    const { host, page, review, errors } = await start(generation);
    await review(native);
    await page.evaluate(() => window.double.unload());
    await page.getByText('Stock question card').waitFor();
    assert.is(await page.evaluate(() => window.double.entryCount()), 0);
    await page.evaluate(() => window.double.load());
    await (await review(native)).button('Approve').click();
    assert.equal([await request(host, 0), errors], [['{"approved":true}'], []]);
    await host.unload();
    assert.is(host.routeCount(), 0);
  });
}

test("late: a timed question's clock stops, and Close ends the agent's wait with no answer", async () => {
  const { host, review, page } = await start('late');
  await review(native);
  await page.clock.install();
  const panel = await review(planQuestion(PLAN), { callId: 'call', timeoutMs: 60_000 });
  await panel.button('Accept plan').waitFor();
  await page.clock.fastForward(61_000);
  assert.equal(host.agent.requests, []);
  await panel.field('Overall note').fill('Call it v2');
  await panel.button('Close').click();
  assert.equal(await request(host, 0), ['{"answers":[{"id":"plan-review","selected":[]}]}']);
  await page.getByText('was not sent').waitFor();
});

test('late: Close on a plan whose time has run out does not wake the agent', async () => {
  const { host, review, page } = await start('late');
  await host.timeOut(planQuestion(PLAN));
  await (await review(planQuestion(PLAN), { callId: 'call', route: 'rpc' })).button('Close').click();
  await page.getByText('Stock composer').waitFor();
  assert.is(host.agent.requests.length, 1);
});

test('late: notes on a question that had already timed out arrive in the same request as the answer', async () => {
  const { host, review } = await start('late');
  await host.timeOut(planQuestion(PLAN));
  const panel = await review(planQuestion(PLAN), { callId: 'call', route: 'rpc' });
  await panel.field('Overall note').fill('Call it v2');
  await panel.button('Accept with notes').click();
  const [answer, notes] = await request(host, 1);
  assert.equal(JSON.parse(answer).answers[0].selected, ['Accept plan']);
  assert.match(notes, 'Call it v2');
  await host.agent.step();
  assert.equal(host.agent.requests[2], []);
});

test('late: an answer that DSH cannot take shows as failed, and its notes never go out', async () => {
  const { host, review } = await start('late');
  const panel = await review(planQuestion(PLAN), { callId: 'call', route: 'none' });
  await panel.comment('Friday', 'Monday');
  await panel.button('Accept with notes').click();
  await panel.root.getByText('Sending failed. Your feedback is kept. DSH').waitFor();
  assert.is(await panel.root.locator('details.raw span').textContent(), 'no channel accepts an answer yet');
  await host.settle(planQuestion(PLAN), { answers: [{ id: 'plan-review', selected: ['Accept plan'] }] });
  assert.equal([await panel.cards.count(), host.agent.requests[0].length], [1, 1]);
});

test('late: an answered replay and other questions keep the stock card', async () => {
  const { ask, review, page } = await start('late');
  for (const [question, how] of [[planQuestion(PLAN), { review: [] }], [planQuestion(PLAN, { header: 'Choose' })]]) {
    await review(native);
    await ask(question, how);
    await page.getByText('Stock question card').waitFor();
  }
});

async function statusReport(page) {
  await page.getByRole('button', { name: 'Copy status report' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  return readClipboard(page);
}

test('a missing slot, missing services and a bad config are reported, and stop nothing else', async () => {
  const { page } = await start('late', {
    without: ['conversation.composer', 'workspaceRegistry', 'loader'],
    config: { maxPlanBytes: 'big' },
  });
  const report = await statusReport(page);
  for (const line of [
    'planReview: Off, because this runtime lacks conversation.composer.',
    'workspaceRegistry: missing',
    'agents: found',
    '"big" is ignored',
  ])
    assert.match(report, line);
});

test('with the original plugin installed, plan review stands down and leaves its routes alone', async () => {
  const { host, page, ask } = await start('late', { rows: [{ options: { name: '@andrewhmir/dsh-plan-review' } }] });
  assert.match(await statusReport(page), 'Off while @andrewhmir/dsh-plan-review is installed.');
  await ask(planQuestion(PLAN));
  await page.getByText('Stock question card').waitFor();
  assert.is(await statusOf(host.url, 'GET', '/plan-review/ping', { cookie: COOKIE }), 404);
});

test.run();
