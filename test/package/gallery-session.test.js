import * as assert from 'uvu/assert';
import { assertAccessible, useBrowser } from '../support/browser.js';
import { cardText } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';
import { Demo } from './demo-page.js';
import { useStaticGallery } from './gallery-server.js';

const test = suite("the gallery's playable session, from a plain file server", { timeout: 180_000 });
const newContext = useBrowser(test);
const url = useStaticGallery(test);
const TITLE = 'Rate limits for the public API';
const GATEWAY = 'src/gateway.ts';

/** Under a name that is not loopback's, a page has no secure context. The file server stands in for that name as a proxy. */
async function visit(options) {
  const page = await (await newContext({ proxy: { server: url.origin }, ...options })).newPage();
  const site = `http://gallery.test${url.pathname}`;
  const demo = new Demo(page, site);
  await page.goto(site);
  await demo.plan.ready();
  return demo;
}

const showsPlan = (demo, name) => demo.plan.document.getByRole('heading', { name, exact: true }).waitFor();

test('the whole loop', async () => {
  const demo = await visit();
  const { page, plan, changes, dock } = demo;
  assert.is(await page.evaluate('isSecureContext'), false);
  await page.getByText('Scripted agent').waitFor();
  await demo.transcript.getByRole('button', { name: 'Retry', exact: true }).first().waitFor();
  await demo.transcript.getByText('1 file changed').waitFor();
  await plan.root.locator('svg').getByText('Gateway').waitFor();
  await assertAccessible(page);

  await plan.comment('every request is refused', 'Fail open');
  await plan.button('Revise plan').click();
  await plan.document.getByText('an alert is raised').waitFor();
  await plan.earlierCards.filter({ hasText: 'Fail open' }).getByText('It now says').waitFor();
  assert.match(await demo.modelInput(), /every request is refused\\",\\"note\\":\\"Fail open/);
  assert.is(await demo.file('src/limits/bucket.ts'), undefined);

  await plan.button('Accept plan').click();
  await demo.replied('The old throttle is gone.');
  assert.match(await demo.file('src/limits/bucket.ts'), 'An outage of Redis must not take the API down.');
  assert.is(await demo.file('src/throttle.ts'), undefined);

  await page
    .locator('review-kit-toolbar')
    .getByRole('button', { name: /^Requirements/ })
    .click();
  await page
    .locator('requirements-card')
    .getByRole('checkbox', { name: /The old throttle is gone/ })
    .check();
  await page.locator('.guide li', { hasText: 'Requirements' }).getByRole('img', { name: 'Done:' }).waitFor();
  await page.keyboard.press('Escape');

  await demo.press('Learn more', dock);
  await dock.getByText('Slow requests, such as exports').waitFor();
  await assertAccessible(page);

  await demo.transcript
    .getByRole('button', { name: /^Review changes/ })
    .nth(1)
    .click();
  await changes.commentOn(GATEWAY, 22, 'Why so short?');
  await changes.send();
  await page.keyboard.press('Escape');
  await demo.replied('the timeout is 30 seconds again');
  const input = await demo.modelInput();
  assert.match(input, /`src\/gateway.ts`, line 22\s+> export const TIMEOUT_MS = 5_000;\s+Why so short\?/);
  assert.match(input, /ticked off by the user\):\n- The old throttle is gone/);
  assert.match(await demo.file(GATEWAY), 'TIMEOUT_MS = 30_000');

  await page.getByRole('switch', { name: /clarif/i }).click();
  await page.getByRole('switch', { name: /clarif/i, checked: true }).waitFor();
  await demo.press('Tell refused clients when to try again.');
  await dock.getByText('10 seconds').click();
  assert.not.match(await demo.file(GATEWAY), 'Retry-After');
  await demo.press('Send answer', dock);
  await demo.replied('now carries');
  assert.match(await demo.modelInput(), /"selected":\["10 seconds"\][^]*# Clarify before acting/);
  assert.match(await demo.file(GATEWAY), "'Retry-After': '10'");

  await demo.press('Edit message');
  const dialog = page.locator('message-edit-dialog');
  await dialog.getByRole('textbox', { name: 'Message' }).fill('Remember that refusals need no header.');
  await dialog.getByRole('checkbox', { name: 'Restore files' }).check();
  await demo.press('Fork and send', dialog);
  await demo.replied('I proposed that as a memory.');
  assert.not.match(await demo.modelInput(), 'Tell refused clients');
  assert.not.match(await demo.file(GATEWAY), 'Retry-After');
  await demo.press('Undo restore');
  await eventually(async () => assert.match(await demo.file(GATEWAY), 'Retry-After'));
  await demo.press('Write all', dock);
  await dock.getByText('1 memory written.').last().waitFor();

  await demo.press('Review session');
  await demo.replied('Candidate long-term memories');
  await dock.getByText('From the review of').waitFor();
  await demo.press('Write all', dock);
  await dock.getByText('3 memories written').last().waitFor();
  await page.getByText('That is the whole loop.').waitFor();
  await demo.press('Reviews');
  await page.locator('reviews-page').getByRole('searchbox').first().fill('sliding wind');
  await page.getByText('1 review and 1 plan match').last().waitFor();

  await page.reload();
  await demo.replied('Candidate long-term memories');
  await demo.press('New session');
  await page.getByText('A new session in the same project.').waitFor();
  await demo.send('Hello');
  await demo.transcript.getByText('I am a script').waitFor();
  assert.match(await demo.modelInput(), /Refusals need no header/);
  assert.match(await demo.modelInput(), /with a token bucket in Redis/);

  await demo.press('Start over');
  await plan.document.getByText('every request is refused').waitFor();
  assert.match(await demo.file(GATEWAY), 'throttle(account.key)');
  assert.not.match(await demo.modelInput(), 'Refusals need no header');
  assert.equal(demo.faults, []);
});

test('a reload keeps the theme, the language, the waiting plan and its draft', async () => {
  const demo = await visit();
  const { page, plan } = demo;
  await demo.press('Dark');
  await demo.press('中文');
  await showsPlan(demo, '公共 API 限流方案');
  await (await plan.ready()).select('拒绝所有请求');
  await plan.button('添加批注').click();
  await plan.field('批注').fill('应当放行');
  await plan.button('保存批注').click();

  await page.reload();
  await page.getByRole('button', { name: '深色', pressed: true }).waitFor();
  assert.match(await cardText((await plan.ready()).cards), '应当放行');
  await assertAccessible(page);
  await plan.button('修改计划').click();
  await plan.document.getByText('放行所有请求并触发告警').waitFor();
  await (await plan.ready()).button('接受计划').click();
  await demo.replied('旧的限流器已移除');
  await demo.dock.getByText('从 30 秒改成了 5 秒').waitFor();

  // The host counts what follows a reload as a turn of its own, which has no message.
  const lastReply = demo.transcript.locator('review-kit-message').last();
  await demo.press('重试', lastReply);
  const dialog = page.locator('message-edit-dialog');
  await dialog.getByText('src/limits/bucket.ts').first().waitFor();
  await dialog.getByRole('radio', { checked: true }).waitFor();
  assert.equal(demo.faults, []);
});

test('at 360 px, Retry on the first turn makes a branch, and the other pages need no server either', async () => {
  const demo = await visit({ viewport: { width: 360, height: 740 } });
  const { page } = demo;
  await showsPlan(demo, TITLE);
  assert.is(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(page);

  await demo.transcript.getByRole('button', { name: 'Retry', exact: true }).first().click();
  await page.locator('message-edit-dialog').getByText('test/flood.test.ts').waitFor();
  assert.is(await demo.plan.root.count(), 1);
  await demo.press('Fork and send');
  await demo.dock.getByText('Restored 1 file').last().waitFor();
  await demo.plan.root.waitFor({ state: 'detached' });
  await demo.replied('never refuses a request');
  assert.not.match(await demo.modelInput(), 'Plan a fix');
  await page.locator('[data-arrow="previous"]').first().click();
  await demo.replied('Stopped');
  await demo.press('Plan a fix, and let me review it first.');
  await showsPlan(demo, TITLE);

  await page.getByRole('link', { name: 'Tour' }).click();
  await page.getByRole('heading', { name: TITLE, exact: true }).waitFor();
  await demo.press('Write all');
  await page.getByRole('tab', { name: 'Memories' }).click();
  await eventually(async () => assert.is(await page.locator('memory-list .row').count(), 3));
  await page.getByRole('link', { name: 'Elements' }).click();
  await page.getByRole('table', { name: 'Properties', exact: true }).waitFor();
  assert.equal(demo.faults, []);
});

test.run();
