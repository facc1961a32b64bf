import { readFileSync } from 'node:fs';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { root } from '../support/paths.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('panel: keyboard, layout and language', { timeout: 60_000 });
const pages = usePages(test);
const sample = (name) => readFileSync(`${root}/demo/plans/${name}.md`, 'utf8');

async function press(panel, keys) {
  for (const key of keys.split(' ')) await panel.page.keyboard.press(key);
}

test('a whole review works without a mouse', async () => {
  const panel = await pages.panel({ markdown: '# Plan\n\nUse the slow old queue.\n\n- one\n- two\n- three\n' });
  await press(panel, 'Tab j j ArrowRight ArrowRight ArrowRight Shift+ArrowRight');
  assert.equal(await panel.highlighted('picked'), ['slow old']);
  await panel.root.getByText('Picked: slow old').waitFor({ state: 'attached' });
  await press(panel, 'r Control+a');
  await panel.page.keyboard.type('quick');
  await press(panel, 'Control+Enter j Shift+J d ] ] Tab Shift+Tab Shift+Tab Enter u g');
  await panel.page.keyboard.type('jkc? done');
  await press(panel, 'Control+Enter');
  const [{ comments, note }] = await (
    await panel.page.waitForFunction(() => window.decisions.length && window.decisions)
  ).jsonValue();
  assert.equal(
    comments.map(({ quote, kind }) => [quote, kind]),
    [
      ['slow old', 'replace'],
      ['one\ntwo', 'delete'],
    ],
  );
  assert.equal([comments[0].note, note], ['Replace this passage with:\nquick', 'jkc? done']);
});

test('? lists the keys, and single keys do nothing while focus is outside', async () => {
  const panel = await pages.panel({ markdown: 'Text' });
  const help = panel.root.getByRole('dialog', { name: 'Keyboard shortcuts' });
  await press(panel, '? j d Control+Enter');
  assert.equal([await help.count(), await panel.cards.count(), await panel.decisions()], [0, 0, []]);
  await press(panel, 'Tab ?');
  assert.match(await help.innerText(), 'Suggest a replacement');
  await press(panel, 'Escape');
  await help.waitFor({ state: 'detached' });
});

test('full window escapes a clipping ancestor, keeps focus inside, and ends on Escape', async () => {
  const panel = await pages.panel({ markdown: 'Text' });
  await panel.page.addStyleTag({ content: 'main { transform: scale(1); overflow: hidden; width: 700px }' });
  await panel.page.evaluate(() => document.body.append(document.createElement('button')));
  await panel.button('Expand to full window').click();
  const dialog = panel.root.getByRole('dialog', { name: 'Plan review' });
  assert.equal(await dialog.boundingBox(), { x: 0, y: 0, width: 1280, height: 860 });
  for (const key of [...Array(12).fill('Tab'), ...Array(12).fill('Shift+Tab')]) {
    await press(panel, key);
    assert.is(await panel.page.evaluate(() => document.activeElement.localName), 'plan-review-panel');
  }
  await press(panel, 'Escape');
  assert.is((await panel.root.getByRole('region').boundingBox()).width, 700);
});

test('the outline shows the current section and its comment counts', async () => {
  const section = (name) => `## ${name}\n\n${name} text.\n\n${'Filler.\n\n'.repeat(30)}`;
  const panel = await pages.panel({ markdown: ['One', 'Two', 'Three'].map(section).join('') });
  const outline = panel.root.getByRole('navigation', { name: 'Outline' });
  await panel.comment('Two text', 'a');
  await outline.getByRole('button', { name: 'Two 1 comment' }).waitFor();
  await outline.getByRole('button', { name: 'Three' }).click();
  await eventually(async () => assert.is((await outline.locator('[aria-current]').innerText()).trim(), 'Three'));
  await press(panel, 'j');
  assert.equal(await panel.highlighted('picked'), ['Three']);
});

test('the language switches live, from lang or the provider, and the answer keeps its label', async () => {
  const panel = await pages.panel({ markdown: '```\ncode\n```' });
  await panel.page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await panel.button('复制代码').waitFor();
  assert.is((await panel.decide('接受计划')).decision, 'Accept plan');
  await panel.page.evaluate(() => (document.querySelector('review-kit-provider').locale = 'fr'));
  await panel.button('Copy code').waitFor();
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 1280],
  ['light', 360],
]) {
  test(`axe finds nothing in any state, and nothing overflows: ${colorScheme}, ${width} px`, async () => {
    const panel = await pages.panel(
      { markdown: sample('rate-limits') },
      { colorScheme, viewport: { width, height: 800 } },
    );
    const check = async () => {
      await panel.page.waitForTimeout(100);
      await assertAccessible(panel.page);
      const overflow = await panel.root.evaluate(({ shadowRoot }) =>
        [...shadowRoot.querySelectorAll('.frame, .header, .scroller, .cards')]
          .filter((part) => part.scrollWidth > part.clientWidth)
          .map((part) => part.className),
      );
      assert.equal(overflow, []);
    };
    await check();
    await panel.comment('30 days', 'Too long');
    await panel.comment('Friday', 'Not then');
    await panel.startComment('Drop the', 'Keep it');
    await panel.select('Remove');
    await check();
    await panel.button('Accept plan').click();
    await check();
    await panel.decide('Revise plan');
    await panel.show(sample('rate-limits.revised'));
    await panel.button('Changes').click();
    await panel.ready();
    await check();
    await press(panel, 'f ?');
    await check();
  });
}

test.run();
