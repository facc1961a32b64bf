import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { storedMemories, storeReleasedOffers } from '../support/memory-offers.js';
import { startSite, usePages } from '../support/page.js';
import { scratch } from '../support/paths.js';
import { folderAt } from '../support/repositories.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('receipts and moves of memories');
const pages = usePages(test);
const sites = [];
test.afterEach(() => Promise.all(sites.splice(0).map((site) => site.close())));

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const offerOf = (texts) => ({
  reviewId: 'r',
  project: '/work/shop',
  candidates: texts.map((text) => ({ text })),
  existing: [],
});

/** An element in a page. With `site`, that is its host. The details of its events are collected in `window.heard`. */
async function show(tag, properties, site) {
  const page = await pages.open({ site });
  await page.evaluate(
    ([name, values, token]) => {
      window.heard = [];
      for (const type of ['memory-undo', 'memory-open'])
        document.addEventListener(type, ({ detail }) => window.heard.push([type, detail]));
      const provider = document.createElement('review-kit-provider');
      if (token) provider.client = window.client = new window.kit.HostClient({ token });
      provider.append(Object.assign(document.createElement(name), values));
      document.querySelector('main').append(provider);
    },
    [tag, properties, site?.token],
  );
  return page;
}

async function newSite() {
  sites.push(await startSite());
  return sites.at(-1);
}

test("a card's receipt leads to its memories, and Undo brings the card back with its edits", async () => {
  const site = await newSite();
  storeReleasedOffers(site.dataDir);
  const page = await show('memory-candidates', { sessionId: 'session-one' }, site);
  await page.getByRole('textbox', { name: 'Item 2' }).fill('Port 9000');
  await button(page, 'Write selected').click();
  await button(page, 'Show memory').click();
  const { memories } = await page.evaluate(() => window.client.get('memories', {}));
  assert.equal(await page.evaluate(() => window.heard), [['memory-open', { ids: [memories[0].id] }]]);
  await button(page, 'Undo').click();
  assert.equal(
    [await page.getByRole('textbox', { name: 'Item 2' }).inputValue(), storedMemories(site.dataDir)],
    ['Port 9000', []],
  );
});

test('with no host, a writing has Undo only where the page says that it handles it', async () => {
  const page = await show('memory-candidates', { offer: offerOf(['Use pnpm']) });
  await button(page, 'Write all').click();
  await page.getByText('1 memory written.').waitFor();
  assert.is(await button(page, 'Undo').count(), 0);
  await page.locator('memory-candidates').evaluate((card) => (card.withUndo = true));
  await button(page, 'Undo').click();
  await button(page, 'Write all').waitFor();
  assert.equal(await page.evaluate(() => window.heard), [['memory-undo', { sessionId: '', reviewId: 'r' }]]);
});

test('candidates show code as code until they are edited, and a list that is cut off says so', async () => {
  const texts = Array.from(
    { length: 8 },
    (_, index) => `Run \`pnpm <b>test</b> ${index}\` before each commit, and not \` alone`,
  );
  const page = await show('memory-candidates', { offer: offerOf(texts) });
  await page.setViewportSize({ width: 360, height: 640 });
  const field = page.getByRole('textbox', { name: 'Item 1' });
  const code = page.locator('code').first();
  const opacity = () => field.evaluate((box) => getComputedStyle(box).opacity);
  assert.equal([await code.textContent(), await opacity()], ['pnpm <b>test</b> 0', '0']);
  await field.click();
  assert.equal([await code.isVisible(), await opacity(), await field.inputValue()], [false, '1', texts[0]]);

  const more = page.getByRole('button', { name: /^\d more below$/ });
  await more.waitFor();
  await page.getByRole('combobox', { name: 'Where item 8 applies' }).focus();
  await page.getByRole('list').evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await more.waitFor({ state: 'detached' });
  await page.getByRole('list').evaluate((list) => list.scrollTo(0, 0));
  await more.click();
  assert.ok(await page.getByRole('list').evaluate((list) => list.scrollTop > 0));
});

test("a missing folder's memories are named, moved together and moved back", async () => {
  const site = await newSite();
  const top = scratch();
  const [shop, blog] = [folderAt(top, 'shop'), folderAt(top, 'blog')];
  const page = await show('memory-list', {}, site);
  const save = (text, project) =>
    page.evaluate((memory) => window.client.post('memories/save', memory), { text, project });
  for (const text of ['One', 'Two']) await save(text, shop);
  rmSync(join(top, 'shop'), { recursive: true });
  await save('Three', blog);
  const warning = page.getByText(`The folder ${shop} cannot be found, so no session is given its 2 memories.`);
  await button(warning.locator('..'), 'Move…').click();
  await button(page, 'Move').click();
  await page.getByRole('alert').getByText('Choose where').waitFor();
  await assertAccessible(page, 'memory-list');
  await page.getByRole('combobox', { name: 'Move to' }).selectOption(blog);
  await button(page, 'Move').click();
  await page.getByText('2 memories moved to blog.').waitFor();
  const projects = () => Object.fromEntries(storedMemories(site.dataDir));
  assert.equal([projects(), await warning.count()], [{ One: blog, Two: blog, Three: blog }, 0]);
  await page.keyboard.press('Enter');
  await eventually(() => assert.equal(projects(), { One: shop, Two: shop, Three: blog }));
});

test('a link to a deleted review says that it was deleted', async () => {
  const page = await show('reviews-page', { tab: 'memories' }, await newSite());
  const memory = {
    id: 'm',
    text: 'Use pnpm',
    project: '',
    createdAt: 1,
    updatedAt: 1,
    source: { reviewId: 'review-gone', title: 'Gone' },
  };
  await page.evaluate((restored) => window.client.post('memories/restore', restored), memory);
  await button(page, 'From the review of “Gone”').click();
  await page.getByRole('alert').getByText('That review has been deleted.').waitFor();
});

test.run();
