import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { sampleReview } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('searching in review-archive-list');
const pages = usePages(test);

const snippet = [
  { text: '…先备份', isMatch: false },
  { text: '数据库', isMatch: true },
  { text: '，再执行迁移脚本 <b>。', isMatch: false },
];
const { text, ...review } = sampleReview(1);
const plan = {
  id: 'plan-1',
  sessionId: 'session-1',
  planId: 'first',
  title: '上线计划',
  project: '/work/zoo',
  snippet,
};
const FOUND = {
  ok: true,
  rows: [{ ...review, length: text.length, file: 'pdf', snippet }],
  plans: [{ ...plan, acceptedAt: review.createdAt + 1 }],
  matches: 1200,
  planMatches: 1,
  total: 5000,
  projects: ['/work/shop'],
};

const search = (page, words) => page.getByRole('searchbox').fill(words);

test('reviews that come as a property are searched as the host would', async () => {
  const page = await pages.open();
  const texts = ['加上 Redis 缓存，并修复**数据库**的迁移脚本', 'The [rate](https://example.com)\n*limiter* works'];
  await page.evaluate(
    (reviews) =>
      document.querySelector('main').append(Object.assign(document.createElement('review-archive-list'), { reviews })),
    texts.map((words, number) => sampleReview(number, { text: words })),
  );
  for (const [words, marks] of [
    ['Redis缓存，数据库迁移', ['Redis 缓存', '数据库', '迁移']],
    ['“rate limiter”', ['rate limiter']],
  ]) {
    await search(page, words);
    await eventually(async () => assert.equal(await page.locator('mark').allTextContents(), marks));
    await page.getByRole('status').getByText('1 review matches').waitFor();
  }
  await search(page, 'example');
  await page.getByText('No review matches.').waitFor();
});

test('a slow search says so, and plans stand among the reviews, in Chinese at 360 px too', async () => {
  const page = await pages.open({ viewport: { width: 360, height: 640 }, colorScheme: 'dark' });
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  await page.route('**/api/review-kit/reviews?search=*', (route) =>
    answered.then(() => route.fulfill({ json: FOUND })),
  );
  await page.evaluate(() => {
    const provider = Object.assign(document.createElement('review-kit-provider'), {
      client: new window.kit.HostClient(),
    });
    provider.append(document.createElement('review-archive-list'));
    document.querySelector('main').append(provider);
    window.opened = new Promise((resolve) => addEventListener('plan-open', ({ detail }) => resolve(detail)));
  });
  await search(page, '数据库');
  await page.getByText('Searching…').waitFor();
  answer();
  await page.getByText('1,200 reviews and 1 plan match').waitFor();
  assert.equal(await page.locator('.row > h2').allTextContents(), ['上线计划', 'Session 1']);
  await page.getByRole('button', { name: 'Open plan' }).press('Enter');
  assert.equal(await page.evaluate(() => window.opened), { sessionId: 'session-1', planId: 'first' });

  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await page.getByText('找到 1,200 篇复盘和 1 份计划').waitFor();
  await assertAccessible(page, 'review-archive-list');
  assert.ok(await page.locator('review-archive-list').evaluate((list) => list.scrollWidth <= list.clientWidth));
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, 'archive-narrow.png') });
});

test.run();
