import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { Command, stopCommands } from '../support/command.js';
import { usePages } from '../support/page.js';
import { scratch } from '../support/paths.js';
import { PNG, widthOf } from '../support/pictures.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('links to files, and pictures, in a plan');
const pages = usePages(test);
test.afterEach(stopCommands);

const LONG_FILE = Array.from({ length: 3000 }, (_, index) => `const line${index + 1} = '<b>';`).join('\n');
const PLAN = [
  '# Checkout',
  'Edit [the total](src/cart.ts#L1500-L1501), and add [the tax](src/tax.ts:2).',
  '![New checkout](./mockup.png)',
  '![Gone](gone.png) [![Badge](mockup.png)](https://example.com) ![Remote](https://example.com/a.png)',
].join('\n\n');

function fill(folder) {
  const files = { 'plans/checkout.md': PLAN, 'plans/mockup.png': PNG, 'src/cart.ts': LONG_FILE, 'src/other.ts': '1' };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

function openPlan() {
  fill(pages.site.workspace);
  return pages.panel({ sessionId: crypto.randomUUID(), path: 'plans/checkout.md' });
}

const linkIn = (panel, name) => panel.document.getByRole('link', { name, exact: true });
const linkedLines = (viewer) => viewer.locator('[aria-current]');

test('a link shows its file in the page at those lines, and keys in it do not reach the panel', async () => {
  const panel = await openPlan();
  const { page } = panel;
  await linkIn(panel, 'the total').focus();
  await page.keyboard.press('Enter');
  const viewer = page.getByRole('dialog', { name: 'cart.ts' });
  await viewer.getByText('Lines 1500–1501').waitFor();
  // One by one, since Firefox's tab crashes when its driver reads them all at once.
  const texts = await Promise.all((await linkedLines(viewer).all()).map((line) => line.textContent()));
  assert.equal(texts, ["const line1500 = '<b>';", "const line1501 = '<b>';"]);
  const [line, frame] = [await linkedLines(viewer).first().boundingBox(), await viewer.boundingBox()];
  assert.ok(line.y > frame.y && line.y < frame.y + frame.height, 'the line is in sight');
  await viewer.locator('.code-keyword').first().waitFor();
  await assertAccessible(page);
  await viewer.getByRole('button', { name: 'Show later lines' }).click();
  await viewer.getByText('line2400').waitFor();

  await page.keyboard.press('Control+Enter');
  await page.keyboard.press('Escape');
  await viewer.waitFor({ state: 'detached' });
  assert.ok(await linkIn(panel, 'the total').evaluate((link) => link.matches(':focus')));
  assert.equal([await panel.decisions(), page.context().pages().length], [[], 1]);

  await linkIn(panel, 'the tax').click();
  await page.getByRole('dialog').getByText('This file does not exist.').waitFor();
});

test("a link's words can be selected and are quoted as written", async () => {
  const panel = await openPlan();
  await panel.comment('the total', 'Round it');
  assert.is(await panel.page.getByRole('dialog').count(), 0);
  assert.is(await linkIn(panel, 'the total').getAttribute('tabindex'), '0');
  await panel.comment('New checkout', 'Too busy');
  const { comments } = await panel.decide(/^Revise plan/);
  assert.equal(
    comments.map(({ quote, lines }) => [quote, lines]),
    [
      ['the total', [3, 3]],
      ['New checkout', [5, 5]],
    ],
  );
});

test('Changes spells out the new file of a reference', async () => {
  const plan = (file) => `# Checkout\n\nEdit [the total][cart].\n\n[cart]: ${file}\n`;
  const page = await pages.open();
  const shown = await page.evaluate(
    async (properties) => {
      const view = document.body.appendChild(Object.assign(document.createElement('markdown-diff'), properties));
      await view.renderComplete;
      return Array.from(view.shadowRoot.querySelectorAll('.address > *'), (mark) => mark.textContent);
    },
    { previous: plan('src/cart.ts'), markdown: plan('src/other.ts') },
  );
  assert.equal(shown, ['src/cart.ts', 'src/other.ts']);
});

test('a picture from the workspace is drawn, a missing one says so, and none is fetched from elsewhere', async () => {
  const panel = await openPlan();
  for (const name of ['New checkout', 'Badge'])
    assert.is(await widthOf(panel.document.getByRole('img', { name })), 2, name);
  await panel.document.getByText('This file does not exist.').waitFor();
  await panel.page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await panel.document.getByText('该文件不存在').waitFor();
  await eventually(async () => {
    const fetched = await panel.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    assert.ok(fetched.every((url) => url.startsWith(pages.site.origin)));
    assert.equal(
      [fetched.filter((url) => url.includes('linked-file')).length, await panel.document.locator('img').count()],
      [3, 2],
    );
  });
  await panel.document.getByRole('img', { name: 'New checkout' }).click();
  assert.is(await widthOf(panel.page.getByRole('dialog', { name: 'mockup.png' }).getByRole('img')), 2);
});

test('with no host a file is no link, and its address is still shown', async () => {
  const panel = await pages.panel({ markdown: PLAN });
  assert.equal(await panel.document.getByRole('link').allTextContents(), ['Badge (mockup.png)', 'Remote']);
  assert.match(await panel.document.innerText(), 'the total (src/cart.ts#L1500-L1501)');
});

test("the command's page shows what its plan links to, and no other file", async () => {
  const cwd = fill(scratch());
  const run = new Command(['review', '--no-open', 'plans/checkout.md'], { cwd });
  const panel = await run.open(await pages.newContext());
  assert.is(await widthOf(panel.document.getByRole('img', { name: 'New checkout' })), 2);
  await linkIn(panel, 'the total').click();
  await linkedLines(panel.page.getByRole('dialog', { name: 'cart.ts' }))
    .getByText('line1500')
    .waitFor();
  const url = await run.url();
  const headers = { authorization: `Bearer ${url.searchParams.get('token')}` };
  for (const address of ['src/other.ts', join(cwd, 'src/other.ts')]) {
    const reply = await fetch(`${url.origin}/api/review-kit/plans/linked-file?${new URLSearchParams({ address })}`, {
      headers,
    });
    assert.is((await reply.json()).ok, false, address);
  }
});

test.run();
