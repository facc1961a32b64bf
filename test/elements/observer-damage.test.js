import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { blockNotices, startSite, usePages } from '../support/page.js';
import { scratch } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("the observer's elements on stored data");
const pages = usePages(test);
const sites = [];
const stored = (data, version = 1) => JSON.stringify({ version, data });
const isFocused = (locator) => eventually(async () => assert.ok(await locator.evaluate((it) => it.matches(':focus'))));
test.after(() => Promise.all(sites.map((site) => site.close())));

/** The element on a narrow page, with a host whose observer has these files. */
async function mount(tag, files, prepare) {
  const dataDir = scratch();
  const fileOf = (id) => join(dataDir, `observer/${id}.json`);
  mkdirSync(join(dataDir, 'observer'));
  for (const [id, text] of Object.entries(files)) writeFileSync(fileOf(id), text);
  const site = await startSite({ dataDir });
  sites.push(site);
  const page = await pages.open({ site, viewport: { width: 360, height: 740 } });
  await prepare?.(page);
  await page.evaluate(
    ([name, token]) => {
      const provider = document.querySelector('main').appendChild(document.createElement('review-kit-provider'));
      provider.client = new window.kit.HostClient({ token });
      provider.append(Object.assign(document.createElement(name), { sessionId: 'session-one' }));
      window.events = [];
      for (const type of ['observer-resume', 'topic-remove'])
        provider.addEventListener(type, ({ detail }) => window.events.push(detail));
    },
    [tag, site.token],
  );
  return {
    page,
    fileOf,
    recordOf: (id) => JSON.parse(readFileSync(fileOf(id), 'utf8')).data,
    button: (name) => page.getByRole('button', { name, exact: true }),
    events: () => page.evaluate(() => window.events),
    async assertUsable() {
      await assertAccessible(page);
      assert.is(await page.evaluate(() => document.documentElement.scrollWidth - visualViewport.width), 0);
    },
  };
}

test('Settings names what was lost, and the person chooses each again or takes the defaults', async () => {
  const settings = stored({ model: 7, dailyCalls: '5', interval: 3 });
  const { page, button, recordOf, events, assertUsable } = await mount('ysk-settings', { settings });
  await page.getByText('Paused: the saved settings were damaged.').waitFor();
  assert.equal(await page.getByRole('term').allInnerTexts(), ['Observer model', 'Calls per day']);
  assert.equal(await page.getByRole('definition').allInnerTexts(), ['Follow the session', '100']);
  await assertUsable();

  await page.getByRole('textbox', { name: 'Calls per day' }).fill('5');
  await page.keyboard.press('Enter');
  await page.getByRole('term').getByText('Calls per day').waitFor({ state: 'detached' });
  assert.is(await page.getByText('The saved value was lost').count(), 1);
  await button('Resume with defaults').press('Enter');
  await isFocused(page.getByRole('combobox', { name: 'Language of notes' }));
  assert.equal(recordOf('settings'), { interval: 3, dailyCalls: 5 });
  assert.equal(await events(), [{ kind: 'settings-damaged' }]);
});

test('the history offers one decision at a time, and shows no count that is lost', async () => {
  const { page, button, recordOf, events, assertUsable } = await mount('ysk-history', { settings: '{', usage: '{' });
  await button('You should know').click();
  await button('Resume with defaults').waitFor();
  await assertUsable();
  await button('Resume with defaults').click();
  await button('Resume now').dispatchEvent('click', { detail: 2 });
  await page.getByRole('row', { name: 'Today – / 100' }).waitFor();
  assert.is(recordOf('usage').isCountLost, true);

  await page.route(/observer\/resume/, (route) => route.abort(), { times: 1 });
  await button('Resume now').click();
  await page.getByRole('alert').getByText('That did not work.').waitFor();
  await button('Resume now').press('Enter');
  await page.getByRole('row', { name: 'Today 0 / 100' }).waitFor();
  await isFocused(button('Check now'));
  assert.equal(await events(), [{ kind: 'settings-damaged' }, { kind: 'usage-damaged' }]);
});

test('newer records show no defaults in their place, and can be read again', async () => {
  const files = { settings: stored({}, 2), topics: stored({}, 3) };
  const { page, button, fileOf, assertUsable } = await mount('ysk-settings', files, blockNotices);
  await page.getByText('Update the kit to go on.').waitFor();
  await page.getByRole('alert').getByText('topics.json was written by a newer').waitFor();
  await page.getByText('Details').click();
  await page.getByText('settings.json was written by a newer').waitFor();
  assert.not.match(await page.locator('ysk-settings').ariaSnapshot(), /textbox|100|Seen/);
  await assertUsable();
  rmSync(fileOf('settings'));
  await button('Try again').click();
  await page.getByRole('textbox', { name: 'Calls per day' }).waitFor();
});

test("Settings shows each topic's project, and removes it for that project alone", async () => {
  const seen = ['', '/work/a/shop', '/work/b/shop', '/work/blog'].map((project) => ({ line: 'No backup.', project }));
  const topics = stored({ seen, known: [], irrelevant: [], unclear: [] }, 2);
  const { page, recordOf, events, assertUsable } = await mount('ysk-settings', { topics });
  await page.getByText('Seen 4').click();
  assert.equal(
    (await page.getByRole('listitem').allInnerTexts()).map((text) => text.trim()),
    ['blog', '/work/b/shop', '/work/a/shop', 'Unknown project'].map((project) => `No backup. ${project}`),
  );
  await assertUsable();
  const row = page.getByRole('listitem').filter({ hasText: 'Unknown project' });
  await row.getByRole('button', { name: 'Remove: No backup.' }).click();
  await page.getByText('Seen 3').waitFor();
  assert.equal(recordOf('topics').seen, seen.slice(1));
  await eventually(async () => assert.equal(await events(), [{ list: 'seen', topic: 'No backup.', project: '' }]));
});

test.run();
