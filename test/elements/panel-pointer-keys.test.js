import * as assert from 'uvu/assert';
import { useReviews } from '../support/change-panel.js';
import { assertFocusOn, assertScrollsBy } from '../support/keys.js';
import { usePages } from '../support/page.js';
import { Panel } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the panels under the mouse and the keys');
const pages = usePages(test);
const startReview = useReviews(test, pages);

const WRAPPED = `Wrapped ${'words that go on '.repeat(12)}to the end.`;
const TEXT = `# Title

Alpha one.

Bravo two.

- Charlie three
  - Delta four
- 回声五号

\`\`\`
echo five
fox six
\`\`\`

| Golf | Hotel |
|---|---|
| India | Juliet |

${WRAPPED}
`;

/** Each drag is from one place to another: a text on screen, and where the pointer is in relation to it. */
const DRAGS = [
  [['Alpha', 'start'], ['Bravo', 'far right'], 'Alpha one. Bravo two.'],
  [['Alpha', 'start'], ['Bravo', 'outside'], 'Alpha one. Bravo two.'],
  [['two.', 'end'], ['Alpha', 'far left'], 'Alpha one. Bravo two.'],
  [['two.', 'end'], ['Bravo', 'gutter'], 'Bravo two.'],
  [['Bravo', 'far left'], ['Delta', 'right'], 'Bravo two. Charlie three Delta four'],
  [['回声', 'far right'], ['Delta', 'gutter'], 'Delta four 回声五号'],
  [['Bravo', 'far left'], ['Charlie', 'far left'], 'Bravo two. Charlie three'],
  [['fox', 'far right'], ['echo', 'far right'], 'echo five fox six'],
  [['fox', 'start'], ['fox', 'far right'], 'fox six'],
  [['India', 'far left'], ['India', 'right'], 'India Juliet'],
  [['Alpha', 'start'], ['Bravo', 'below'], 'Alpha one. Bravo two.'],
  [['Bravo', 'below'], ['Bravo', 'above'], 'Bravo two.'],
  [['Wrapped', 'start'], ['Wrapped', 'far right'], /^Wrapped( \w+){8,35}$/],
  [['end.', 'end'], ['end.', 'far left'], /^(?!Wrapped)(\w+ ){1,35}end\.$/],
];

/** Runs in the page. */
function pointOf(container, [text, where]) {
  const walker = document.createTreeWalker(container, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(text));
  const range = new Range();
  const at = walker.currentNode.data.indexOf(text);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + text.length);
  const box = [...range.getClientRects()].find(({ width }) => width > 0);
  const { left, right } = container.getBoundingClientRect();
  const across = { start: box.left + 1, end: box.right - 1, gutter: left - 20, right: right + 10 };
  const far = { 'far left': left - 35, 'far right': right + 30, outside: innerWidth - 2 };
  const down = { above: box.top - 7, below: box.bottom + 7 };
  return [{ ...across, ...far }[where] ?? box.left + 20, down[where] ?? box.top + box.height / 2];
}

async function assertDrags({ page }, container, drags = DRAGS) {
  for (const [from, to, expected] of drags) {
    await page.keyboard.press('Escape');
    await page.mouse.move(...(await container.evaluate(pointOf, from)));
    await page.mouse.down();
    await page.mouse.move(...(await container.evaluate(pointOf, to)), { steps: 2 });
    await page.mouse.up();
    const picked = await container.evaluate((element) => {
      const view = element.getRootNode().host;
      const { start, end } = view.selectedSpan() ?? { start: 0, end: 0 };
      return view.markdown.slice(start, end).replace(/[\s|-]+/g, ' ');
    });
    if (!expected.test?.(picked)) assert.is(picked, expected, `from ${from} to ${to}: ${picked}`);
  }
}

test('a drag beside the text selects the lines that it crosses, in a plan and in its changes', async () => {
  const panel = await pages.panel({ markdown: TEXT.replace('one.', 'one') });
  await panel.show(TEXT);
  await assertDrags(panel, panel.document);
  await panel.button('Add comment').waitFor();
  await panel.show(TEXT.replace('Title', 'Heading').replace('Hotel', 'Hotel room').replace('three', 'three '));
  await panel.button('Changes').click();
  await panel.ready();
  await assertDrags(panel, panel.changes);
});

test('and in a reply', async () => {
  const page = await pages.open();
  await page.evaluate((markdown) => {
    document.querySelector('main').append(Object.assign(document.createElement('reply-review-panel'), { markdown }));
  }, TEXT);
  const panel = await new Panel(page, 'reply-review-panel').ready();
  await assertDrags(panel, panel.document);
});

test('a drag that begins on a link selects its words, and only a click follows it', async () => {
  const panel = await pages.panel({
    markdown: 'See [the last part](#end) first.\n\n' + 'More.\n\n'.repeat(60) + '# End\n',
  });
  const scrollTop = () => panel.root.locator('.scroller').evaluate((scroller) => scroller.scrollTop);
  for (const words of ['last part', 'See the']) {
    await panel.select(words, { backwards: words === 'See the' });
    await panel.button('Delete this').click();
    assert.is(await scrollTop(), 0);
  }
  await panel.document.getByRole('link').click();
  await eventually(async () => assert.ok((await scrollTop()) > 0));
  const { comments } = await panel.decide('Revise plan');
  assert.equal(
    comments.map(({ quote }) => quote),
    ['See the', 'last part'],
  );
});

test('formulas, alerts, sections and pictures are picked by a drag beside them, and by keys', async () => {
  const leaves = ['Cost is $n^2$', '$$a+b$$', 'NOTE', 'Mind it', 'Why so', 'Press <kbd>Esc</kbd> now', 'flow](a.png)'];
  const markdown = `${leaves[0]}\n\n${leaves[1]}\n\n> [!NOTE]\n> Mind it\n\n<details>\n<summary>Why so</summary>\n\n${leaves[5]}\n\n</details>\n\n![flow](a.png)\n`;
  const panel = await pages.panel({ markdown });
  await panel.document.locator('math').nth(1).waitFor();
  await assertDrags(panel, panel.document, [
    [['Cost', 'far left'], ['Cost', 'far right'], leaves[0]],
    [['Cost', 'start'], ['+', 'far right'], `${leaves[0]} ${leaves[1]}`],
    [['+', 'far right'], ['+', 'far left'], leaves[1]],
    [['Mind', 'far right'], ['Mind', 'far left'], 'Mind it'],
    [['Press', 'start'], ['Press', 'far right'], leaves[5]],
    [['Why', 'far left'], ['Why', 'right'], 'Why so'],
    [['flow', 'far left'], ['flow', 'far right'], leaves[6]],
  ]);
  await panel.document.locator('summary').click();
  await panel.page.mouse.click(...(await panel.document.evaluate(pointOf, ['Cost', 'far left'])));
  for (const leaf of leaves) {
    await panel.page.keyboard.press('j');
    await panel.page.keyboard.press('d');
    await eventually(async () => assert.is(await panel.cards.count(), leaves.indexOf(leaf) + 1));
  }
  assert.is(await panel.document.locator('details[open]').count(), 1);
  const { comments } = await panel.decide('Revise plan');
  assert.equal(
    comments.map(({ lines }) => lines[0]),
    [1, 3, 5, 6, 9, 11, 15],
  );
});

test('a comment that is being typed keeps its focus and every letter when the next round arrives', async () => {
  const panel = await pages.panel({ markdown: TEXT, sessionId: 'typing' });
  const { keyboard } = panel.page;
  await panel.startComment('Bravo', 'half');
  const { promise: mayAnswer, resolve } = withResolvers();
  await panel.page.route('**/plans/**', async (route) => {
    await mayAnswer;
    await route.continue();
  });
  await panel.root.evaluate((element, text) => (element.markdown = text), TEXT.replace('Alpha', 'Omega'));
  await keyboard.type(' jd fv');
  resolve();
  await panel.ready();
  await assertFocusOn(panel.field('Comment'));
  await keyboard.type(' done');
  assert.equal([await panel.field('Comment').inputValue(), await panel.cards.count()], ['half jd fv done', 1]);

  await keyboard.press('Escape');
  await keyboard.type('gA note');
  await panel.show(TEXT.replace('Alpha', 'Sigma'));
  await keyboard.type(' goes on');
  assert.is(await panel.field('Overall note').inputValue(), 'A note goes on');
});

test('and also when a new element takes the place of the one that it was typed in', async () => {
  const properties = { markdown: TEXT, sessionId: 'replaced', takesFocus: true };
  const panel = await pages.panel(properties);
  await panel.startComment('Bravo', 'half');
  await panel.root.evaluate((old, values) => {
    old.shadowRoot.activeElement.dispatchEvent(new Event('input', { composed: true }));
    old.replaceWith(Object.assign(document.createElement('plan-review-panel'), values));
  }, properties);
  await panel.page.keyboard.type(' jd fv');
  await assertFocusOn(panel.field('Comment'));
  assert.equal([await panel.field('Comment').inputValue(), await panel.cards.count()], ['half jd fv', 1]);
});

test('a restored comment on a change has focus and every letter, however late its lines are drawn', async () => {
  const lines = Array.from({ length: 80 }, (_, index) => `Step ${index}\n\n`).join('');
  const { review, session, open } = await startReview({ 'a.txt': 'Old\n' });
  await session.turn({ 'a.txt': lines });
  const first = await open(1);
  const { page } = first;
  await first.gutter('a.txt', 1).click();
  await first.field('Comment').fill('half');
  for (const isLate of [false, true]) {
    const { promise: mayAnswer, resolve } = withResolvers();
    await page.route('**/*content*', (route) => mayAnswer.then(() => route.continue()));
    if (!isLate) resolve();
    const mounted = review.mount(page, 1, { takesFocus: true });
    if (!isLate) await mounted;
    await assertFocusOn(first.field('Comment'));
    await page.keyboard.type(' jd');
    resolve();
    await mounted;
    await assertFocusOn(first.field('Comment'));
  }
  assert.is(await first.field('Comment').inputValue(), 'half jd jd');
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((done) => (resolve = done)), resolve };
}

test('a diagram shows its source only while it is picked, and PageDown scrolls from the toolbar', async () => {
  const diagram = '```mermaid\ngraph LR\n  Start --> Finish\n```';
  const panel = await pages.panel({ markdown: `Before\n\n${diagram}\n\n${'After\n\n'.repeat(60)}`, takesFocus: true });
  const shows = (side) => panel.document.locator(`pre[data-diagram="${side}"]`).waitFor();
  await shows('drawn');
  for (const [keys, side] of [
    [['j', 'j'], 'source'],
    [['j'], 'drawn'],
    [['k'], 'source'],
    [['Escape'], 'drawn'],
  ]) {
    for (const key of keys) await panel.page.keyboard.press(key);
    await shows(side);
  }
  await panel.button('Close').focus();
  await assertScrollsBy(panel, ['PageDown']);
});

for (const sizing of ['content', 'fixed']) {
  test(`text boxes grow to a limit and shrink again, with field-sizing: ${sizing}`, async () => {
    const panel = await pages.panel({ markdown: TEXT });
    await panel.startComment('Bravo', '');
    for (const box of [panel.field('Comment'), panel.field('Overall note')]) {
      await box.evaluate((element, value) => (element.style.fieldSizing = value), sizing);
      const assertHeight = (from, to) =>
        eventually(async () => {
          const { height } = await box.boundingBox();
          assert.ok(height >= from && height <= to, `${height}`);
        });
      await box.fill('line\n'.repeat(7));
      await assertHeight(150, 200);
      await box.fill('line\n'.repeat(200));
      await assertHeight(250, 350);
      await box.fill('line');
      await assertHeight(40, 80);
    }
  });
}

test.run();
