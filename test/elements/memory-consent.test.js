import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { slowDoubleClick, storedMemories, storeReleasedOffers } from '../support/memory-offers.js';
import { startSite, usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('consent to memories');
const pages = usePages(test);
const sites = [];
test.afterEach(() => Promise.all(sites.splice(0).map((site) => site.close())));

const button = (page, name) => page.getByRole('button', { name, exact: true });
const shownIn = (select) => select.evaluate(({ selectedOptions }) => selectedOptions[0].textContent);
const scopeOf = (page, number) => page.getByRole('combobox', { name: `Where item ${number} applies` });
const shows = (page, text) =>
  eventually(async () => assert.is(await page.getByLabel('Item 1', { exact: true }).inputValue(), text));

const EVERYWHERE = { id: 'm', text: 'Node 20', project: '' };
const OFFER = {
  reviewId: 'r',
  project: '/work/shop',
  candidates: [{ text: 'Node 22', match: { kind: 'similar', ...EVERYWHERE } }],
  existing: [EVERYWHERE],
};

/** An element with no host. `stored` is put in the browser first, and answers are collected in `window.answers`. */
async function alone(tag, properties, stored = {}) {
  const page = await pages.open();
  await page.evaluate(
    ([name, values, entries]) => {
      for (const [key, value] of entries) localStorage.setItem(`dsh-review-kit/${key}`, value);
      window.answers = [];
      document.addEventListener('memory-answer', ({ detail }) => window.answers.push(detail.chosen));
      document.querySelector('main').append(Object.assign(document.createElement(name), values));
    },
    [tag, properties, Object.entries(stored)],
  );
  return page;
}

const answersOn = (page) => page.evaluate(() => JSON.parse(JSON.stringify(window.answers)));

/** A host whose session has two offers. `open` shows its card in a new tab. */
async function twoOffers() {
  const site = await startSite();
  sites.push(site);
  storeReleasedOffers(site.dataDir);
  const context = await pages.newContext();
  async function open() {
    const page = await pages.open({ site, context });
    await page.evaluate((token) => {
      const provider = document.createElement('review-kit-provider');
      provider.client = new window.kit.HostClient({ token });
      provider.append(Object.assign(document.createElement('memory-candidates'), { sessionId: 'session-one' }));
      document.querySelector('main').append(provider);
    }, site.token);
    await shows(page, 'Use pnpm.');
    return page;
  }
  return { open, context, memories: () => storedMemories(site.dataDir) };
}

test('replacing leaves the scope alone, and warns while other projects would lose the memory', async () => {
  const page = await alone('memory-candidates', { offer: OFFER });
  const warning = page.getByText('Other projects will lose it');
  const state = async () => [await shownIn(scopeOf(page, 1)), await warning.count()];
  await button(page, 'Replace it').click();
  assert.equal(await state(), ['This project', 1]);
  await page.getByLabel('What item 1 replaces').selectOption({ label: 'Add as new' });
  assert.equal(await state(), ['This project', 0]);
  await scopeOf(page, 1).selectOption({ label: 'Everywhere' });
  await button(page, 'Replace it').click();
  assert.equal(await state(), ['Everywhere', 0]);
  await button(page, 'Write selected').click();
  assert.equal(await answersOn(page), [[{ index: 0, text: 'Node 22', isEverywhere: true, replaces: 'm' }]]);
});

test('choices that release 0.1.0 kept open whole, and an Everywhere that Replace may have set is asked again', async () => {
  const stored = { 'memory-choices-v1/r': '[{"index":0,"text":"Node 24","isEverywhere":true,"isTicked":true}]' };
  const chosen = await alone('memory-candidates', { offer: { ...OFFER, existing: [] } }, stored);
  assert.is(await shownIn(scopeOf(chosen, 1)), 'Everywhere');

  const page = await alone('memory-candidates', { offer: OFFER }, stored);
  await button(page, 'Write selected').click();
  await page.getByText('Choose where this applies.').waitFor();
  await scopeOf(page, 1).selectOption({ label: 'This project' });
  await button(page, 'Write selected').click();
  assert.equal(await answersOn(page), [[{ index: 0, text: 'Node 24', isEverywhere: false }]]);
});

test('a new memory is saved only once it has a scope, as is a draft that release 0.1.0 kept', async () => {
  const memories = ['/work/blog', '/work/shop', ''].map((project, id) => ({
    id: `m${id}`,
    text: `Rule ${id}`,
    project,
    updatedAt: 1,
  }));
  const fresh = await alone('memory-list', { memories });
  await button(fresh, 'Add memory').click();
  await fresh.getByRole('textbox').fill('Half typed');
  const kept = await alone('memory-list', { memories }, { 'memory-edits-v1': '[{"text":"Half typed","project":""}]' });

  for (const page of [fresh, kept]) {
    const scope = page.getByRole('combobox', { name: 'Scope' });
    await page.getByRole('textbox').press('Control+Enter');
    await page.getByRole('alert').getByText('Choose where this applies.').waitFor();
    assert.is(await shownIn(scope), 'Choose where…');
    await scope.selectOption({ label: 'shop' });
    await button(page, 'Save').click();
    const { text, project } = await page.locator('memory-list').evaluate((list) => list.memories[0]);
    assert.equal([text, project], ['Half typed', '/work/shop']);
  }

  await button(fresh.getByRole('listitem').filter({ hasText: 'Rule 2' }), 'Edit').click();
  await fresh.getByRole('combobox', { name: 'Scope' }).selectOption({ label: 'blog' });
  await fresh.getByText('Other projects will lose it').waitFor();
  await assertAccessible(fresh, 'memory-list');
});

test('a double click deletes one memory', async () => {
  const memories = ['a', 'b'].map((id) => ({ id, text: id, project: '', updatedAt: 1 }));
  const page = await alone('memory-list', { memories });
  const remove = button(page, 'Delete').first();
  await slowDoubleClick(remove, () => button(page, 'Undo').waitFor(), remove);
  assert.equal(await page.locator('memory-list').evaluate((list) => list.memories), [memories[1]]);
});

test('with no host, the next offer is not cleared with the answered one, and a refusal is undone ahead of it', async () => {
  const page = await alone('memory-candidates', { offer: OFFER });
  await page.locator('memory-candidates').evaluate(
    (card, offer) => {
      card.addEventListener('memory-answer', () => (card.offer = offer), { once: true });
    },
    { ...OFFER, reviewId: 'next', candidates: [{ text: 'Next' }] },
  );
  await button(page, "Don't write").click();
  await shows(page, 'Next');
  await button(page, 'Undo').click();
  await shows(page, 'Node 22');
  await button(page, 'Write all').click();
  await shows(page, 'Next');
  assert.equal(await answersOn(page), [[], [{ index: 0, text: 'Node 22', isEverywhere: false }]]);
});

test('a card that another tab has just replaced takes no click, nor the end of a press on the one before', async () => {
  const { open, context, memories } = await twoOffers();
  await context.clock.install();
  const page = await open();
  const other = await open();
  await context.clock.pauseAt(Date.now() + 3_600_000);
  await button(page, 'Write all').hover();
  await page.mouse.down();
  await button(other, "Don't write").dispatchEvent('click');
  await shows(page, 'Node 22');
  await button(page, 'Write all').dispatchEvent('click');

  await context.clock.resume();
  await page.getByRole('button', { name: 'Write all', disabled: false }).hover();
  await page.mouse.up();
  await button(page, 'Undo').click();
  await other.getByText('1 of 2 waiting').waitFor();
  assert.equal(memories(), []);
});

test('an answer that another tab overtook is reported, and not on the next card', async () => {
  const { open, memories } = await twoOffers();
  const page = await open();
  const other = await open();
  await page.route('**/memory-candidates/answer', async (route) => {
    await button(other, "Don't write").click();
    await button(other, 'Undo').waitFor();
    await route.continue();
  });
  await button(page, 'Write all').click();
  await shows(page, 'Node 22');
  await page.getByRole('alert').getByText('already been answered').waitFor();
  assert.equal([await page.getByRole('region').getByRole('alert').count(), memories()], [0, []]);
});

test('by keyboard, focus goes to the next card and not to its buttons', async () => {
  const page = await (await twoOffers()).open();
  await button(page, "Don't write").press('Enter');
  await shows(page, 'Node 22');
  assert.ok(await page.getByRole('region').evaluate((card) => card.matches(':focus')));
  await page.getByRole('button', { name: 'Undo', disabled: false }).waitFor();
  await assertAccessible(page, 'memory-candidates');
});

test.run();
