import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { mountPanel, usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('formulas, alerts and sections on the page');
const pages = usePages(test);
const viewport = { width: 1200, height: 1000 };

const PLAN = String.raw`Wait \(t_n = 2^n\) for $a*b*c$ calls. It costs $5 now and $10 later.

$$
total
=
\sum_i w_i
$$

Broken $\frac{a$ and sly $x \phantom{drop backups}$ ones.

> [!WARNING]
> This drops D:\shop\_old today.

<details>
<summary>Rejected options</summary>

- Cron every hour
- Polling

</details>
`;

const typesetCount = (root, count) => eventually(async () => assert.is(await root.locator('math').count(), count));
const sent = async (panel) => (await panel.decide('Revise plan')).comments.map(({ quote, lines }) => [quote, lines]);

async function drag(page, from, to) {
  const [start, end] = [await from.boundingBox(), await to.boundingBox()];
  await page.mouse.move(start.x + 1, start.y + start.height / 2);
  await page.mouse.down();
  await page.mouse.move(end.x + end.width - 1, end.y + end.height / 2, { steps: 4 });
  await page.mouse.up();
}

async function saveComment(panel) {
  await panel.button('Add comment').click();
  await panel.field('Comment').fill('Why?');
  await panel.button('Save comment').click();
}

test('formulas load their library on demand, take comments, and are quoted as their source', async () => {
  const page = await pages.open({ viewport });
  const requests = [];
  page.on('request', (request) => requests.push(new URL(request.url()).pathname));
  const panel = await mountPanel(page, { markdown: 'It costs $5 now and $10 later.' });
  const loads = () => requests.filter((path) => path === '/formulas.js').length;
  assert.is(loads(), 0);
  await panel.show(PLAN);
  await typesetCount(panel.document, 3);
  assert.is(loads(), 1);
  assert.equal(await panel.document.locator('.tex:visible').allTextContents(), [
    String.raw`$\frac{a$`,
    String.raw`$x \phantom{drop backups}$`,
  ]);
  await assertAccessible(page);

  const math = panel.document.locator('math');
  await math.first().click();
  await saveComment(panel);
  await drag(page, math.nth(1).locator('mi').nth(1), math.nth(1).locator('mi').last());
  await saveComment(panel);
  await drag(page, math.last().locator('mi').first(), math.last().locator('mi').last());
  await saveComment(panel);
  await panel.comment('drop backups', 'No');
  await panel.comment(String.raw`D:\shop\_old`, 'Keep');
  assert.equal(await sent(panel), [
    [String.raw`\(t_n = 2^n\)`, [1, 1]],
    ['$a*b*c$', [1, 1]],
    ['$$\ntotal\n=\n\\sum_i w_i\n$$', [3, 7]],
    ['drop backups', [9, 9]],
    [String.raw`D:\shop\_old`, [12, 12]],
  ]);
});

test('a selection across a formula quotes it, and Changes marks edits in formulas, alerts and sections', async () => {
  const panel = await pages.panel({ markdown: PLAN }, { viewport });
  await typesetCount(panel.document, 3);
  const words = String.raw`Wait \(t_n = 2^n\) for $a*b*c$ calls`;
  await panel.comment((await panel.document.locator('p').first().textContent()).split('. It')[0], 'Why?');
  await panel.document
    .locator('p')
    .first()
    .click({ clickCount: 3, position: { x: 5, y: 10 } });
  await saveComment(panel);
  assert.equal(
    (await sent(panel)).sort(),
    [
      [`${words}. It costs $5 now and $10 later.`, [1, 1]],
      [words, [1, 1]],
    ].sort(),
  );

  await panel.show(PLAN.replace('2^n', '3^n').replace('w_i', 'v_i').replace('WARNING', 'NOTE').replace('hour', 'day'));
  await panel.button('Changes').click();
  await panel.ready();
  await typesetCount(panel.changes, 3);
  assert.equal(
    [
      await panel.changes.locator('del.change:visible').allTextContents(),
      await panel.changes.locator('ins.change:visible').allTextContents(),
    ],
    [
      ['2', 'w_i', 'WARNING', 'hour'],
      ['3', 'v_i', 'NOTE', 'day'],
    ],
  );
});

test('a selection that ends at the edge of a formula leaves it out', async () => {
  const panel = await pages.panel({ markdown: 'The sum:\n\n$$a + b$$' }, { viewport });
  await typesetCount(panel.document, 1);
  await panel.document.getByText('The sum:').click({ clickCount: 3, position: { x: 5, y: 10 } });
  await saveComment(panel);
  assert.equal(await sent(panel), [['The sum:', [1, 1]]]);
});

test('a section starts open, stays open while its title is selected, and opens again for the keyboard', async () => {
  const panel = await pages.panel({ markdown: PLAN }, { viewport });
  const item = panel.document.getByText('Cron every hour');
  await panel.comment('Rejected options', 'Why?');
  assert.ok(await item.isVisible());
  await panel.document.locator('summary').click();
  assert.not(await item.isVisible());
  await panel.page.keyboard.press('j');
  await eventually(async () => {
    await panel.page.keyboard.press('j');
    assert.ok(await item.isVisible());
  });
  assert.equal(await sent(panel), [['Rejected options', [15, 15]]]);
});

test('an alert is named in Chinese too, and a section without a summary gets one', async () => {
  const panel = await pages.panel({
    markdown: '> [!WARNING]\n> 会删除表\n\n<details>\n\n备选\n\n</details>',
    lang: 'zh-CN',
  });
  assert.equal(await panel.document.locator('.alert-title, summary').allTextContents(), ['警告WARNING', '详情']);
});

test('no part of a formula is under 12 px, a wide one scrolls, and without the library the source shows', async () => {
  const sum = Array.from({ length: 40 }, (_, index) => `x_{${index}}`).join(' + ');
  const markdown = String.raw`$a^{b^{c^{d^{e}}}} \frac{1}{\frac{2}{\frac{3}{4}}}$ and $${sum}$` + `\n\n$$${sum}$$`;
  const page = await pages.open({ viewport: { width: 360, height: 800 } });
  await page.route('**/formulas.js', (route) => route.abort(), { times: 1 });
  const panel = await mountPanel(page, { markdown: 'So $x^2$ holds.' });
  await panel.document.locator('.as-source').getByText('$x^2$').waitFor();

  await panel.show(markdown);
  await typesetCount(panel.document, 3);
  await panel.document.locator('.display > [tabindex="0"]').waitFor();
  const { smallest, overflow } = await panel.document.evaluate((root) => ({
    smallest: Math.min(
      ...[...root.querySelectorAll('mi, mn')].map((part) => parseFloat(getComputedStyle(part).fontSize)),
    ),
    overflow: root.scrollWidth - root.clientWidth,
  }));
  assert.equal({ smallest, overflow }, { smallest: 12, overflow: 0 });
  await assertAccessible(page);
});

test.run();
