import * as assert from 'uvu/assert';
import { mountChanges, useReviews } from '../support/change-panel.js';
import { numbered } from '../support/change-review.js';
import { usePages } from '../support/page.js';
import { suite } from '../support/suite.js';

const test = suite('opening changes at a line');
const pages = usePages(test);
const start = useReviews(test, pages);

const BEFORE = numbered(300);
const AFTER = numbered(300, { 5: 'top();\n', 280: 'bottom();\n' });

/** What has focus, its file and picked lines, and whether the person can see it. */
const arrival = (panel) =>
  panel.root.evaluate(async (element) => {
    await element.renderComplete;
    const root = element.shadowRoot;
    const outer = root.activeElement;
    const inner = outer.shadowRoot?.activeElement ?? outer;
    const { left, top, width, height } = inner.getBoundingClientRect();
    const isSeen = inner.contains(inner.getRootNode().elementFromPoint(left + width / 2, top + height / 2));
    const lines = outer.picked && `${outer.picked.side} ${outer.picked.first}-${outer.picked.last}`;
    return { path: outer.closest('.file')?.dataset.path, lines, isSeen };
  });

async function goTo(panel, location) {
  await panel.root.evaluate((element, value) => void (element.location = value), location);
  return arrival(panel);
}

test('a line is shown wherever it is: far down a long list, folded, removed, or in a file that is collapsed', async () => {
  const files = Array.from({ length: 400 }, (_, index) => ({
    path: `f${1000 + index}.js`,
    before: BEFORE,
    after: AFTER,
  }));
  Object.assign(files[2], { isGenerated: true });
  Object.assign(files[3], { isPrivate: true });
  Object.assign(files[200], { formerPath: 'old.js' });
  const panel = await mountChanges(await pages.open(), { files, location: { path: 'f1350.js', line: 150 } });
  assert.equal(await arrival(panel), { path: 'f1350.js', lines: 'after 150-150', isSeen: true });

  const removed = { path: 'old.js', side: 'before', line: 279, lastLine: 280 };
  assert.equal(await goTo(panel, removed), { path: 'f1200.js', lines: 'before 279-280', isSeen: true });
  await panel.root.page().keyboard.press('c');
  await panel.write('Why?');
  await panel.card('Why?').getByText('Old lines 279–280').waitFor();

  await panel.root.getByRole('treeitem', { name: /f1000/ }).click();
  await panel.file('f1000.js').getByRole('checkbox', { name: 'Viewed' }).check();
  for (const path of ['f1002.js', 'f1000.js'])
    assert.equal(await goTo(panel, { path, line: 280 }), { path, lines: 'after 280-280', isSeen: true });

  for (const location of [{ path: 'f1003.js', line: 5 }, { path: 'f1399.js', line: 999 }, { path: 'f1100.js' }])
    assert.equal(await goTo(panel, location), { path: location.path, lines: undefined, isSeen: true });
  assert.is(await panel.file('f1003.js').locator('code-diff').count(), 0, 'a private file stays closed');
});

test("from a host it waits for the turn's changes, and says when they lack the file", async () => {
  const { review, session } = await start({ 'a.js': BEFORE, 'b.js': BEFORE });
  await session.turn({ 'a.js': AFTER });
  await session.turn({ 'b.js': AFTER });
  const panel = await review.mount(await pages.open({ site: review }), 2, { location: { path: 'b.js', line: 280 } });
  assert.equal(await arrival(panel), { path: 'b.js', lines: 'after 280-280', isSeen: true });

  await goTo(panel, { path: 'a.js', line: 5 });
  const notice = panel.root.getByText('a.js is not among these changes.');
  await notice.waitFor();
  await panel.choose('Turn 1');
  await notice.waitFor({ state: 'detached' });
});

test.run();
