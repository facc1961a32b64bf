import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { assertAccessible, useBrowser } from '../support/browser.js';
import { cardText, Panel } from '../support/panel.js';
import { root } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';
import { serve, useGallery } from './gallery-server.js';

const test = suite("the gallery's tour, as `serve` serves it", { timeout: 60_000 });
const newContext = useBrowser(test);
const TITLE = 'Rate limits for the public API';
const url = useGallery(test);

async function visit(options) {
  const page = await (await newContext(options)).newPage();
  await page.goto(`${url.href}#tour`);
  return new Panel(page).ready();
}

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const shows = (panel, name) => panel.document.getByRole('heading', { name, exact: true }).waitFor();

async function openFile(page, name, content) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open a Markdown file')]);
  await chooser.setFiles({ name, mimeType: 'text/markdown', buffer: Buffer.from(content) });
}

/** A section's log as `[type, detail]`, newest first, once it holds `count` events. */
function logged(page, section, count) {
  return eventually(async () => {
    const entries = await page.locator(`#${section} [role="log"] pre`).allTextContents();
    assert.is(entries.length, count);
    return entries
      .map((entry) => /^(\S+) ([^]*)/.exec(entry))
      .map(([, type, json]) => [type, JSON.parse(json || null)]);
  });
}

test('it opens on a plan with its diagram, with no failed request and none to another server', async () => {
  const page = await (await newContext()).newPage();
  const faults = [];
  page.on('request', (request) => request.url().startsWith(url.origin) || faults.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  await page.goto(`${url.href}#tour`);
  const panel = await new Panel(page).ready();
  await shows(panel, TITLE);
  await panel.root.locator('svg').getByText('Gateway').waitFor();
  assert.equal(faults, []);
});

test('a whole review: comment, reload, revise, compare, accept, start over', async () => {
  const panel = await visit();
  const { page } = panel;
  const quote = 'every request is refused';
  await panel.comment(quote, 'Fail open');
  await page.reload();
  await (await panel.ready()).button('Revise plan').click();
  const source = readFileSync(join(root, 'demo/plans/rate-limits.md'), 'utf8');
  const line = source.split('\n').findIndex((content) => content.includes(quote)) + 1;
  const comments = [{ quote, note: 'Fail open', kind: 'comment', lines: [line, line] }];
  assert.equal(await logged(page, 'plan-review-panel', 1), [
    ['plan-decision', { decision: 'Revise plan', comments, note: '' }],
  ]);

  await press(page, 'Show a prepared revision');
  await panel.button('Changes').click();
  await panel.ready();
  assert.match(await cardText(panel.earlierCards), /Changed[^]*Fail open/);
  assert.match((await panel.changes.locator('.change').allTextContents()).join(), 'allowed');
  await assertAccessible(page);

  await page.reload();
  await panel.root.getByText('Round 2', { exact: true }).waitFor();
  await (await panel.ready()).button('Accept plan').click();
  assert.is((await logged(page, 'plan-review-panel', 1))[0][1].decision, 'Accept plan');
  await press(page, 'Start over');
  await panel.document.getByText(quote).waitFor();
  await panel.ready();
  assert.equal([await panel.cards.count(), await panel.button('Changes').count()], [0, 0]);
});

test('Close shows the unsent draft, and each section logs its own events', async () => {
  const panel = await visit();
  const { page } = panel;
  await panel.comment('eleven minutes', 'Link the incident');
  await panel.button('Close').click();
  await page.getByText('Your feedback on rate-limits.md was not sent.').waitFor();
  await assertAccessible(page);
  await page.keyboard.press('Enter');
  assert.match(await cardText((await panel.ready()).cards), 'Link the incident');

  await page.getByRole('switch', { name: 'Also in plan mode' }).click();
  const [[type, settings]] = await logged(page, 'review-kit-settings', 1);
  assert.equal([type, settings.nativePlanReview], ['settings-change', false]);
  assert.equal(await logged(page, 'plan-review-panel', 1), [['plan-close', null]]);
});

test("one's own file is reviewed, and opening it again starts its next round", async () => {
  const panel = await visit();
  const { page } = panel;
  const name = '我的 plan.md';
  await openFile(page, name, Buffer.from('\uFEFF# Mine\r\n\r\nShip on Friday.\r\n', 'utf16le'));
  await shows(panel, 'Mine');
  await (await panel.ready()).comment('Friday', 'Too late');
  await panel.button('Revise plan').click();
  assert.equal((await logged(page, 'plan-review-panel', 1))[0][1].comments[0].lines, [3, 3]);

  await openFile(page, name, '# Mine\n\nShip on Monday.\n');
  await panel.button('Changes').click();
  await panel.ready();
  assert.equal(await panel.changes.locator('.change').allTextContents(), ['Friday', 'Monday']);
});

test('a bad file is refused by name, and the review goes on', async () => {
  const panel = await visit();
  const alert = panel.page.locator('.problem[role="alert"]');
  await panel.comment('eleven minutes', 'Keep me');
  for (const [name, content, reason] of [
    ['image.md', Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), 'holds binary data'],
    ['gbk.md', Buffer.from('2320bcc6bbae0a', 'hex'), 'is not UTF-8'],
    ['huge.md', 'x'.repeat(2_000_001), 'is over the limit'],
  ]) {
    await openFile(panel.page, name, content);
    await alert.getByText(`${name} ${reason}`).waitFor();
  }
  assert.match(await cardText(panel.cards), 'Keep me');
  await openFile(panel.page, 'good.md', '# Good');
  await shows(panel, 'Good');
  assert.is(await alert.count(), 0);
});

test('editing the Markdown sample renders and compares it', async () => {
  const { page } = await visit();
  const section = page.locator('#markdown-view');
  await section.getByRole('textbox', { name: 'Source' }).fill('### Cache\n\nEntries expire after **90 days**.');
  await section.locator('markdown-view').getByText('90 days').waitFor();
  await section.locator('markdown-diff .change', { hasText: '90' }).waitFor();
});

test('an edit makes a branch, and the pager leads back', async () => {
  const { page } = await visit();
  const section = page.locator('#message-edit-dialog');
  await press(section, 'Edit message');
  await section.getByRole('textbox', { name: 'Message' }).fill('Make it 50.');
  await press(section, 'Fork and send');
  await section.locator('.mine', { hasText: 'Make it 50.' }).waitFor();
  await press(section.locator('branch-notice'), 'Got it');
  await section.locator('branch-notice [role="status"]').waitFor({ state: 'detached' });
  await section.locator('[data-arrow="previous"]').click();
  await section.locator('.mine', { hasText: 'Raise the limit' }).waitFor();
  assert.equal(
    (await logged(page, 'message-edit-dialog', 4)).map(([type]) => type),
    ['branch-select', 'branch-notice-close', 'branch-submit', 'edit-request'],
  );
});

test('the clarify switch goes on and off, and a correction starts a message', async () => {
  const { page } = await visit();
  const section = page.locator('#clarify-toggle');
  await section.getByRole('switch').click();
  await section.getByRole('switch', { checked: true }).waitFor();
  await section.getByRole('switch').click();
  await section.getByRole('switch', { checked: false }).waitFor();
  await press(section, 'Use defaults');
  await press(section, 'Ask again');
  await press(section, 'Requirements');
  await press(section, 'Correct this');
  await eventually(async () => assert.match(await section.getByRole('textbox').inputValue(), /revision 2/i));
});

test('candidates that are written become memories on the host', async () => {
  const { page } = await visit();
  const section = page.locator('#review-session-button');
  await press(section, "Don't write");
  await press(section, 'Review session');
  await press(section, 'Write all');
  await logged(page, 'review-session-button', 3);
  await section.getByRole('tab', { name: 'Memories' }).click();
  await eventually(async () => assert.is(await section.locator('memory-list .row').count(), 3));
});

test('theme and language switch live, and each state passes axe', async () => {
  const panel = await visit();
  const { page } = panel;
  const colour = () => panel.root.evaluate((element) => getComputedStyle(element).color);
  await assertAccessible(page);
  const light = await colour();
  await press(page, 'Dark');
  await eventually(async () => assert.is.not(await colour(), light));

  await press(page, '中文');
  await shows(panel, '公共 API 限流方案');
  await panel.button('接受计划').waitFor();
  assert.is(await page.locator('html').getAttribute('lang'), 'zh-CN');
  await assertAccessible(page);
  await press(page, 'English');
  await shows(panel, TITLE);
});

test("it follows the browser's theme and language, and fits 360 px", async () => {
  const panel = await visit({ locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 360, height: 740 } });
  await shows(panel, '公共 API 限流方案');
  await panel.page.getByRole('button', { name: '深色', pressed: true }).waitFor();
  assert.is(await panel.page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(panel.page);
});

test('an address without the token says what to open', async () => {
  const page = await (await newContext()).newPage();
  await page.goto(`${url.origin}/#tour`);
  assert.match(await page.locator('.problem').innerText(), 'the whole address that the server printed');
});

test('a PORT that is taken is reported', async () => {
  const second = serve(url.port);
  const [printed, [code]] = await Promise.all([text(second.stderr), once(second, 'exit')]);
  assert.match(printed, `Port ${url.port} is in use`);
  assert.is(code, 1);
});

test.run();
