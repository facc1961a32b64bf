import * as assert from 'uvu/assert';
import { assertAccessible, exceptIn, NO_FIND, readClipboard } from '../support/browser.js';
import { numberedLines, useDiff } from '../support/code-diff.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('a code diff of a large file');
const { show, open } = useDiff(test);

const LINES = numberedLines(10_000);
/** Every tenth line is edited. */
const SCATTERED = {
  original: LINES.join(''),
  modified: LINES.map((line, index) => (index % 10 === 9 ? `edited ${line}` : line)).join(''),
  commentable: true,
};

const drawnLines = (diff) => diff.root.locator('.line').count();
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

test('it gets its true diff, of which only the rows near the screen are drawn', async () => {
  const diff = await show(SCATTERED);
  await diff.root.getByRole('img', { name: '1,000 lines added, 1,000 removed' }).waitFor();
  assert.ok((await drawnLines(diff)) < 400);
  await diff.page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  await diff.line(10_000).waitFor();
  assert.ok((await drawnLines(diff)) < 400);
  await assertAccessible(diff.page);
});

test('a line is revealed wherever it is, folded or not, inside a scroller too', async () => {
  const diff = await open();
  await diff.page.addStyleTag({ content: 'main { height: 500px; overflow: auto }' });
  await diff.show({ ...SCATTERED, view: 'split' });
  for (const line of [7000, 2005]) {
    assert.ok(await diff.call('revealLine', 'after', line));
    assert.ok(await isInSight(diff.line(line)));
  }
  await eventually(async () => assert.is(await diff.line(7000).count(), 0));
  assert.not.ok(await diff.call('revealLine', 'before', 10_001));
});

test('the focus and a slot outlast a scroll to the far end, and the keys lead there', async () => {
  const marks = [{ side: 'after', first: 5000, last: 5000, slot: 'card' }];
  const diff = await show({ ...SCATTERED, marks }, '<p slot="card">A comment</p>');
  await diff.call('revealLine', 'after', 3000);
  await diff.line(3000).focus();
  await diff.page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  await diff.line(10_000).waitFor();
  assert.is(await diff.focused(), 'Comment on line 3000');
  assert.ok(await diff.page.getByText('A comment').isVisible());
  await diff.press('ArrowDown');
  assert.ok(await isInSight(diff.line(3001)));
  await diff.press('Shift+End', 'Enter');
  const [{ first, last }] = await diff.events();
  assert.equal([first, last], [3001, 10_000]);
});

test('a thousand hunks make a handful of tab stops, and the arrows go from one to the next', async () => {
  const diff = await show({ ...SCATTERED, revertable: true });
  assert.ok((await diff.root.locator('button[tabindex="0"]').count()) <= 5);
  await diff.button('Revert hunk at line 10').focus();
  await diff.press(...Array(15).fill('ArrowDown'), 'ArrowUp', 'Enter');
  assert.equal((await diff.events())[0].hunks, [{ before: { start: 149, end: 150 }, after: { start: 149, end: 150 } }]);
});

exceptIn(test, NO_FIND)("the browser's Find reaches a row that is not drawn", async () => {
  const diff = await show(SCATTERED);
  await diff.page.evaluate(() => scrollTo(0, 0));
  assert.is(await diff.line(8000).count(), 0);
  assert.ok(await diff.page.evaluate(() => window.find('edited line 8000')));
  await diff.line(8000).waitFor();
});

test('a selection over rows that are not drawn copies them all', async () => {
  const diff = await show({ modified: LINES.join('') });
  await diff.call('revealLine', 'after', 300);
  await diff.root.locator('#after-300').click({ position: { x: 22, y: 10 } });
  await diff.call('revealLine', 'after', 6000);
  await diff.root.locator('#after-6000').click({ modifiers: ['Shift'] });
  await diff.press('ControlOrMeta+c');
  assert.ok((await readClipboard(diff.page)) === LINES.slice(299, 6000).join('').trimEnd());
});

test('a line of 5 MB is shown around its change, and more of it on request', async () => {
  const diff = await show({ path: 'a.js' });
  await diff.page.evaluate(() => {
    const half = 'ab(); '.repeat(420_000);
    return Object.assign(window.diff, { original: `${half}10${half}\n`, modified: `${half}25${half}\n` })
      .renderComplete;
  });
  assert.equal(await diff.root.locator('mark').allTextContents(), ['10', '25']);
  const lengths = async () => (await diff.lines()).map(({ text }) => text.length);
  assert.equal(await lengths(), [2000, 2000]);
  await diff.button('… 2,519,800 more characters').last().click();
  assert.equal(await lengths(), [2000, 22_000]);
});

test('a line full of invisible characters shows each, in few elements', async () => {
  const diff = await show({ modified: `${'a\u200b'.repeat(900)}z\n` });
  assert.equal(await diff.changes(), [`+${'a<U+200B>'.repeat(900)}z`]);
  assert.ok((await diff.root.locator('.invisible').count()) < 30);
});

test('lines that are too tangled to match are shown as replaced, and too many get a summary', async () => {
  const diff = await show({ original: 'a\nb\n'.repeat(5000), modified: 'b\nb\na\na\n'.repeat(5000) });
  assert.match((await diff.summary())[0], 'shown as replaced whole');
  await diff.set({ modified: '\n'.repeat(200_001) });
  assert.match((await diff.summary())[0], 'too large to compare');
  assert.is(await drawnLines(diff), 0);
});

test('a slow comparison gives way to a later one, and survives a move in the page', async () => {
  const diff = await show({});
  await diff.page.evaluate(async (texts) => {
    await Object.assign(window.diff, texts).updateComplete;
    await Object.assign(window.diff, { modified: `${texts.original}end\n` }).updateComplete;
    document.querySelector('main').prepend(window.diff);
    await window.diff.renderComplete;
  }, SCATTERED);
  assert.equal(await diff.changes(), ['+end']);
});

test.run();
