import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible, readClipboard } from '../support/browser.js';
import { downloaded } from '../support/downloads.js';
import { IDLE_PORTS, recordsIn } from '../support/host.js';
import { assertFocusOn } from '../support/keys.js';
import { usePages } from '../support/page.js';
import { scratch } from '../support/paths.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { createHost } from '../../host/index.ts';
import { eventually, suite } from '../support/suite.js';

const test = suite('the archive and the memories');
const pages = usePages(test);
const hosts = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

/** The page, on a host of its own that it reaches through the test. `isDown` makes that host fail. */
async function open(reviews, { isDown, ...options } = {}) {
  const dataDir = scratch();
  await storeReviews(dataDir, reviews);
  const host = createHost({
    dataDir,
    ports: IDLE_PORTS,
    print: { browser: '/no/browser' },
    memoryBudget: 40,
    admit: () => {},
  });
  hosts.push(host);
  const page = await pages.open(options);
  const link = { isDown };
  await page.route('**/api/review-kit/**', async (route) => {
    const asked = route.request();
    if (link.isDown) return route.fulfill({ status: 404, body: 'Not found' });
    const reply = await host.fetch(
      new Request(asked.url(), { method: asked.method(), headers: asked.headers(), body: asked.postData() }),
    );
    await route
      .fulfill({
        status: reply.status,
        headers: Object.fromEntries(reply.headers),
        body: Buffer.from(await reply.arrayBuffer()),
      })
      .catch(() => {});
  });
  const mount = () =>
    page.evaluate(() => {
      const provider = Object.assign(document.createElement('review-kit-provider'), {
        client: new window.kit.HostClient(),
      });
      provider.append(document.createElement('reviews-page'));
      document.querySelector('main').append(provider);
    });
  await mount();
  const button = (name, scope = page) => scope.getByRole('button', { name, exact: true });
  const titles = (expected) =>
    eventually(async () =>
      assert.equal(await page.locator('review-archive-list .row > h2').allTextContents(), expected),
    );
  return {
    page,
    link,
    dataDir,
    button,
    titles,
    mount,
    memories: () => recordsIn(dataDir, 'memories').flatMap(({ memories }) => memories),
  };
}

test('a failed request is an error and not an empty archive', async () => {
  const { page, link, button } = await open([], { isDown: true });
  await page.getByRole('alert').getByText('The reviews could not be loaded').waitFor();
  assert.is(await page.getByText('No reviews yet').count(), 0);
  link.isDown = false;
  await button('Refresh').click();
  await page.getByText('No reviews yet').waitFor();
});

test('pages, search and the project filter narrow the list', async () => {
  const reviews = Array.from({ length: 21 }, (_, number) =>
    sampleReview(number, number === 3 && { project: '/work/blog', text: '缓存 was warmed' }),
  );
  const { page, button, titles } = await open(reviews);
  await button('Older').click();
  await titles(['Session 0']);
  await button('Delete').dblclick();
  assert.is(await button('Delete permanently').count(), 0, 'a double click asks and cancels');
  await button('Delete').click();
  await button('Delete permanently').click();
  await titles(
    reviews
      .slice(1)
      .map(({ title }) => title)
      .reverse(),
  );

  await page.getByRole('searchbox', { name: 'Search reviews' }).fill('缓存 WARM');
  await titles(['Session 3']);
  assert.equal(await page.locator('mark').allTextContents(), ['缓存', 'warm']);
  await page.getByRole('combobox', { name: 'Project' }).selectOption({ label: 'shop' });
  await page.getByText('No review matches').waitFor();
});

test('a review opens in the page, expands, is copied and downloaded, and says why it is no PDF', async () => {
  const review = sampleReview(1, { title: '' });
  const { page, button, titles } = await open([review]);
  await titles(['1abcdefg']);
  await page.getByText('No PDF: there is no browser at /no/browser.').waitFor();
  await button('Open').click();
  await page.getByRole('dialog').getByRole('heading', { name: 'Successful practices' }).waitFor();
  await page.keyboard.press('Escape');
  await button('Expand').click();
  await page.getByRole('heading', { name: 'Successful practices' }).waitFor();
  await Promise.all([button('Copied').waitFor(), button('Copy').click()]);
  assert.equal(
    [await readClipboard(page), await downloaded(page, button('Download'))],
    [review.text, [`review-${review.id}.md`, review.text]],
  );
  assert.is(page.context().pages().length, 1);
});

test('memories are added, edited through a reload, deleted with undo and exported, and the budget names what is left out', async () => {
  const { page, button, memories, mount } = await open([]);
  const field = page.getByRole('textbox', { name: 'Memory' });
  const toMemories = () => page.getByRole('tab', { name: 'Memories' }).click();
  await toMemories();
  for (const text of ['Deploy only from the main branch.', 'Use Node 22.']) {
    await button('Add memory').click();
    await field.fill('x'.repeat(1001));
    await page.getByRole('alert').getByText('The limit is 1000').waitFor();
    await field.fill(text);
    await page.getByRole('combobox', { name: 'Scope' }).selectOption({ label: 'Everywhere' });
    await field.press('Control+Enter');
    await field.waitFor({ state: 'detached' });
  }
  const older = page.getByRole('listitem').filter({ hasText: 'Deploy only' });
  await older.getByText('Does not fit the budget').waitFor();
  await page.getByText('12 of 40 characters').waitFor();

  await button('Edit', older).click();
  await field.fill('Deploy from main.');
  await page.reload();
  await mount();
  await toMemories();
  await button('Save').click();
  await page.getByText('29 of 40 characters').waitFor();

  const before = memories();
  await button('Delete').first().click();
  await assertFocusOn(page.getByRole('button', { name: 'Undo', exact: true, disabled: false }));
  assert.is(memories().length, 1);
  await page.keyboard.press('Enter');
  await eventually(() => assert.equal(memories(), before));
  await page.getByText('29 of 40 characters').waitFor();
  assert.equal(await downloaded(page, button('Export as Markdown')), [
    'memories.md',
    '# Memories\n\n## Everywhere\n\n- Deploy from main.\n- Use Node 22.\n',
  ]);
});

test('memories that cannot be read are a notice, and not an empty list', async () => {
  const { page, dataDir, mount } = await open([]);
  mkdirSync(join(dataDir, 'memories'), { recursive: true });
  writeFileSync(join(dataDir, 'memories', 'newer.json'), '{"version":99,"data":{}}');
  await page.reload();
  await mount();
  await page.getByRole('tab', { name: 'Memories' }).click();
  await page.getByText('Some stored memories need your attention').waitFor();
  assert.is(await page.getByText('No memories yet').count(), 0);
});

test('both tabs pass axe and fit 360 px, in dark and in Chinese', async () => {
  const { page, button } = await open([sampleReview(1)], {
    viewport: { width: 360, height: 640 },
    colorScheme: 'dark',
  });
  await button('Delete').click();
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  for (const name of ['复盘记录', '记忆']) {
    await page.getByRole('tab', { name }).click();
    await assertAccessible(page, 'reviews-page');
    assert.ok(await page.locator('reviews-page').evaluate((element) => element.scrollWidth <= element.clientWidth));
  }
});

test.run();
