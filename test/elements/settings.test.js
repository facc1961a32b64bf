import * as assert from 'uvu/assert';
import { SWITCH_LABELS } from '../../elements/settings/switches.ts';
import { DEFAULT_SETTINGS, FEATURE_IDS } from '../../host/contract/status.ts';
import { assertAccessible, readClipboard } from '../support/browser.js';
import { recordsIn } from '../support/host.js';
import { blockNotices, startSite, usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('review-kit-settings');
const pages = usePages(test);
const [STATUS_ROUTE, SAVE_ROUTE] = ['**/api/review-kit/status', '**/api/review-kit/settings'];
const STATUS = { settings: DEFAULT_SETTINGS, seams: [], off: {}, problems: [] };
const DIAGNOSIS = { seams: [{ name: 'composer', found: false, detail: 'no slot' }], off: {}, problems: [] };

/** Adds the element, with a host if there is a token. Its events are collected in `window.changes`. */
async function mount(page, properties, token) {
  await page.evaluate(
    ([values, hostToken]) => {
      const provider = document.createElement('review-kit-provider');
      if (hostToken) provider.client = new window.kit.HostClient({ token: hostToken });
      provider.append(Object.assign(document.createElement('review-kit-settings'), values));
      window.changes = [];
      document.addEventListener('settings-change', (event) => window.changes.push(event.detail));
      document.querySelector('main').append(provider);
    },
    [properties, token],
  );
  return page;
}

const switchOf = (page, name, language = 'en') =>
  page.getByRole('switch', { name: SWITCH_LABELS[name][language].name, exact: true });
const changes = (page) => page.evaluate(() => window.changes);

async function copyReport(page, name = 'Copy status report') {
  await page.getByRole('button', { name }).click();
  return eventually(async () => /^dsh-review-kit status[^]*/.exec(await readClipboard(page))[0]);
}

test('with no host it shows every setting, and works by keyboard', async () => {
  const page = await mount(await pages.open(), {});
  for (const [name, value] of Object.entries(DEFAULT_SETTINGS))
    if (typeof value === 'boolean') assert.is(await switchOf(page, name).isChecked(), value, name);
  await switchOf(page, 'planReview').press('Space');
  await eventually(async () => assert.equal(await changes(page), [{ ...DEFAULT_SETTINGS, planReview: false }]));
  assert.ok(await switchOf(page, 'nativePlanReview').isDisabled());
  await assertAccessible(page);
});

test('it shows no switch until the host has answered', async () => {
  const page = await pages.open();
  const held = new Promise((resolve) => page.route(STATUS_ROUTE, resolve));
  await mount(page, {}, pages.site.token);
  await page.getByRole('status').getByText('Loading settings…').waitFor();
  assert.is(await page.getByRole('switch').count(), 0);
  await assertAccessible(page);
  await (await held).continue();
  await switchOf(page, 'planReview').waitFor();
  assert.is(await page.getByText('Loading settings…').count(), 0);
});

test('a failed load is an error that can be reported and tried again', async () => {
  const page = await pages.open();
  await blockNotices(page);
  await page.route(STATUS_ROUTE, (route) => route.abort());
  await mount(page, { diagnosis: DIAGNOSIS }, pages.site.token);
  assert.match(await page.getByRole('alert').innerText(), 'Settings could not be loaded.');
  assert.is(await page.getByRole('switch').count(), 0);
  assert.match(await copyReport(page), /composer: missing \(no slot\)[^]*Problems\n- .*did not answer/);
  await assertAccessible(page);

  await page.unroute(STATUS_ROUTE);
  await page.getByRole('button', { name: 'Try again' }).click();
  await switchOf(page, 'planReview').waitFor();
  assert.is(await page.getByRole('alert').count(), 0);
});

test('a switch moves, and the event fires, only once the host has saved', async () => {
  const site = await startSite();
  try {
    const page = await mount(await pages.open({ site }), {}, site.token);
    const control = switchOf(page, 'planReview');
    await page.route(SAVE_ROUTE, (route) => route.abort());
    await control.click();
    assert.match(await page.getByRole('alert').innerText(), 'The change was not saved.');
    assert.equal([await control.isChecked(), await changes(page)], [true, []]);

    await page.unroute(SAVE_ROUTE);
    await control.click();
    await eventually(async () => assert.equal(await changes(page), [{ ...DEFAULT_SETTINGS, planReview: false }]));
    assert.equal([await control.isChecked(), await page.getByRole('alert').count()], [false, 0]);
    assert.is(recordsIn(site.dataDir, 'settings')[0].planReview, false);
    assert.match(await copyReport(page), '- planReview: Switched off in Settings.');
  } finally {
    await site.close();
  }
});

test('each feature says why it is off, whichever side found out', async () => {
  const offFor = (reason) => Object.fromEntries(FEATURE_IDS.map((id) => [id, reason(id)]));
  const installed = offFor((id) => ({ kind: 'original-installed', packageName: `old-${id}` }));
  const missing = offFor((id) => ({ kind: 'seam-missing', seam: `${id}.slot` }));
  for (const [properties, sentence] of [
    [{ status: { ...STATUS, off: installed } }, (id) => `Off while old-${id} is installed.`],
    [{ diagnosis: { ...DIAGNOSIS, off: missing } }, (id) => `Off, because this runtime lacks ${id}.slot.`],
  ]) {
    const page = await mount(await pages.open(), properties);
    const report = await copyReport(page);
    for (const id of FEATURE_IDS) {
      await page.getByText(sentence(id)).waitFor();
      assert.match(report, `- ${id}: ${sentence(id)}`);
    }
  }
});

test('it turns Chinese live and fits 360 px in the dark, while the report stays English', async () => {
  const status = {
    ...STATUS,
    seams: [{ name: 'routes', found: true, detail: 'raw routes' }],
    off: { planReview: { kind: 'original-installed', packageName: 'old' } },
    problems: [`${'long-name-'.repeat(12)}.json was damaged.`],
  };
  const page = await pages.open({ colorScheme: 'dark', viewport: { width: 360, height: 700 } });
  // axe takes a page with no background for white.
  await page.addStyleTag({ content: 'body { background: Canvas }' });
  await mount(page, { status, diagnosis: DIAGNOSIS });
  await switchOf(page, 'planReview').waitFor();
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await switchOf(page, 'planReview', 'zh').waitFor();
  assert.match(await page.locator('review-kit-settings').ariaSnapshot(), /was damaged[^]*已安装 old[^]*已找到[^]*缺失/);
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
  await assertAccessible(page);

  const report = await copyReport(page, '复制状态报告');
  assert.match(report, `Seams\n- routes: found (raw routes)\n- composer: missing (no slot)\n\nProblems\n- long-name`);
  assert.not.match(report, /\p{Script=Han}/u);
});

test("deleting all gone sessions names only those that were shown, and clears this browser's drafts of them", async () => {
  const page = await pages.open();
  const gone = (sessionId) => ({ sessionId, kinds: ['drafts'], changedAt: 0 });
  let sessions = [gone('first'), gone('second')];
  const asked = [];
  await page.route('**/gone-sessions', (route) => route.fulfill({ json: { ok: true, sessions } }));
  await page.route('**/gone-sessions/delete', (route) => {
    asked.push(route.request().postDataJSON());
    if (asked.length === 1) return route.abort();
    sessions = [];
    return route.fulfill({ json: { ok: true } });
  });
  const draftScopes = () =>
    page.evaluate(async () => {
      const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await resultOf(indexedDB.open('dsh-review-kit'));
      const keys = await resultOf(database.transaction('drafts-v1').objectStore('drafts-v1').getAllKeys());
      return keys.map(([scope]) => scope);
    });
  for (const sessionId of ['first', 'living']) {
    const panel = await pages.panel({ sessionId, markdown: '# Plan\n\nShip it.' }, { context: page.context() });
    await panel.comment('Ship', 'Unsent');
    await eventually(async () => assert.ok((await draftScopes()).includes(sessionId)));
    await panel.page.close();
  }
  await mount(page, {}, pages.site.token);
  const deleteAll = async () => {
    await page.getByRole('button', { name: 'Delete all' }).click();
    await page.getByText('Delete the records of these 2 sessions?').waitFor();
    await page.getByRole('button', { name: 'Delete permanently' }).click();
  };

  await deleteAll();
  await page.getByText('Not everything was deleted.').waitFor();
  assert.equal(await draftScopes(), ['first', 'living']);
  await deleteAll();
  await page.getByText('Deleted the records of 2 sessions.').waitFor();
  await eventually(async () =>
    assert.equal([asked[1], await draftScopes()], [{ sessionIds: ['first', 'second'] }, ['living']]),
  );
  await assertAccessible(page);
});

test.run();
