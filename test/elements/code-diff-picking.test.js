import * as assert from 'uvu/assert';
import { numberedLines, useDiff } from '../support/code-diff.js';
import { suite } from '../support/suite.js';

const test = suite('picking lines in a code diff');
const { show } = useDiff(test);

const LINES = numberedLines(60);
/** Lines 12 and 13 are replaced, and line 40 is removed. */
const FILE = {
  path: 'a.txt',
  original: LINES.join(''),
  modified: LINES.toSpliced(39, 1).toSpliced(11, 2, 'new 12\n', 'new 13\n').join(''),
  commentable: true,
};

const ranges = async (diff) => (await diff.events()).map(({ side, first, last }) => `${side} ${first}-${last}`);

test('only the later side has the name "Comment on line 12", in either view', async () => {
  for (const view of ['unified', 'split']) {
    const diff = await show({ ...FILE, view });
    for (const line of [11, 12]) await diff.root.getByRole('button', { name: `Comment on line ${line}` }).click();
    await diff.button('Comment on removed line 12').click();
    assert.equal(await diff.events(), [
      { path: 'a.txt', side: 'after', first: 11, last: 11, text: 'line 11' },
      { path: 'a.txt', side: 'after', first: 12, last: 12, text: 'new 12' },
      { path: 'a.txt', side: 'before', first: 12, last: 12, text: 'line 12' },
    ]);
    assert.is(await diff.button('Comment on old line 11').count(), view === 'split' ? 1 : 0);
  }
  assert.is(await (await show({ ...FILE, commentable: false })).line(12).count(), 0);
});

test('a drag picks a range, up or down, on the side where it began', async () => {
  const diff = await show(FILE);
  await diff.line(11).dragTo(diff.line(14));
  assert.equal(await diff.events(), [
    { path: 'a.txt', side: 'after', first: 11, last: 14, text: 'line 11\nnew 12\nnew 13\nline 14' },
  ]);
  await diff.button('Comment on removed line 13').dragTo(diff.line(10));
  assert.equal(await ranges(diff), ['before 10-13']);
  assert.equal(await diff.get('picked'), { side: 'before', first: 10, last: 13 });
});

test('Shift and a click stretch the range, even after the pick was cleared', async () => {
  const diff = await show(FILE);
  await diff.line(12).click();
  await diff.set({ picked: undefined });
  await diff.line(15).click({ modifiers: ['Shift'] });
  await diff.line(10).click({ modifiers: ['Shift'] });
  await diff.line(11).click();
  assert.equal(await ranges(diff), ['after 12-12', 'after 12-15', 'after 10-12', 'after 11-11']);
});

test('the lines are one tab stop, from which the keys reach every line and range', async () => {
  const diff = await show(FILE);
  await diff.button('Show 8 unchanged lines').focus();
  await diff.press('Tab');
  assert.is(await diff.focused(), 'Comment on line 9');
  await diff.press('ArrowDown', 'ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowDown', 'Enter');
  await diff.press('Home', 'ArrowDown', 'ArrowDown', 'ArrowDown', 'Shift+ArrowDown', 'Shift+ArrowDown', 'Space');
  await diff.press('End', 'Enter');
  assert.equal(await ranges(diff), ['after 11-13', 'before 12-14', 'after 42-42']);
  assert.is(await diff.root.locator('.gutter[tabindex="0"]').count(), 1);
});

test('in two columns the arrows change sides, and a side is kept past a row that lacks it', async () => {
  const diff = await show({ ...FILE, view: 'split' });
  await diff.line(12).focus();
  await diff.press('ArrowLeft', 'Enter');
  await diff.line(39).focus();
  await diff.press('ArrowDown', 'Enter', 'ArrowDown', 'Enter');
  assert.equal(await ranges(diff), ['before 12-12', 'before 40-40', 'after 40-40']);
  await diff.set({ view: 'unified' });
  assert.is(await diff.focused(), 'Comment on line 40');
});

test('a parent moves the pick by line and by change, and learns of the edge', async () => {
  const diff = await show(FILE);
  const steps = [];
  for (const step of [1, 1, 1, -1, -1])
    steps.push([await diff.call('moveToChange', step), (await diff.get('picked')).first]);
  assert.equal(steps.join(' '), 'true,12 true,40 false,40 true,12 false,12');
  assert.equal(await diff.get('pickedHunks'), [{ before: { start: 11, end: 13 }, after: { start: 11, end: 13 } }]);

  await diff.show(FILE);
  assert.ok(await diff.call('movePick', -1));
  assert.not.ok(await diff.call('movePick', 1));
  assert.ok(await diff.call('movePick', -1, true));
  assert.equal(await diff.get('picked'), { side: 'after', first: 41, last: 42 });
  assert.is(await diff.focused(), 'Comment on line 41');
});

test('the focus stays near a hunk that was reverted', async () => {
  const modified = LINES.with(11, 'x\n').with(29, 'y\n').with(49, 'z\n');
  const diff = await show({ ...FILE, modified: modified.join(''), revertable: true });
  await diff.button('Revert hunk at line 30').click();
  await diff.set({ modified: modified.with(29, LINES[29]).join('') });
  assert.match(await diff.focused(), /line (?:47|50)$/);
});

const EDITOR = '<textarea slot="editor" aria-label="Comment"></textarea>';

test('a marked line is unfolded, with its slot under it, even in a file that did not change', async () => {
  const marks = [{ side: 'before', first: 25, last: 26, slot: 'editor' }];
  for (const modified of [FILE.modified, FILE.original]) {
    const diff = await show({ ...FILE, modified, marks }, EDITOR);
    const [above, editor, below] = await Promise.all(
      [diff.line(26), diff.page.getByRole('textbox'), diff.line(27)].map((one) => one.boundingBox()),
    );
    assert.ok(above.y < editor.y && editor.y < below.y);
    assert.is(await diff.root.locator('[data-mark]').count(), 2);
  }
});

test('a slotted editor keeps its focus and its keys through every change around it', async () => {
  const diff = await show({ ...FILE, marks: [{ side: 'after', first: 12, last: 12, slot: 'editor' }] }, EDITOR);
  await diff.page.getByRole('textbox').focus();
  const long = numberedLines(20_000).join('');
  for (const properties of [{ view: 'split' }, { hideWhitespace: true }, { modified: long }, { modified: 'short\n' }]) {
    await diff.set(properties);
    await diff.page.evaluate(() => new Promise(requestAnimationFrame));
    await diff.press('a', 'Home');
  }
  assert.is(await diff.page.getByRole('textbox').inputValue(), 'aaaa');
  assert.is(await diff.get('picked'), undefined);
});

test.run();
