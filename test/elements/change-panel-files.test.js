import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { linesOf, useReviews } from '../support/change-panel.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('reading and reverting changes');
const pages = usePages(test);
const start = useReviews(test, pages);

const STEPS = Array.from({ length: 30 }, (_, index) => `step(${index + 1});`);
const BEFORE = linesOf(...STEPS);
const AFTER = linesOf(...STEPS.with(1, 'top();').with(27, 'bottom();'));
const namesIn = async (panel) =>
  [...(await panel.root.getByRole('tree').ariaSnapshot()).matchAll(/treeitem "(.*?)"/g)].map(([, name]) => name);

test('each scope shows its own files, with the first diff open', async () => {
  const { session, open } = await start({ 'src/a.js': BEFORE });
  await session.turn({ 'src/a.js': AFTER });
  await session.turn(async (agent) => {
    await agent.write('early.js', 'early();\n');
    await agent.approve();
    await agent.write('src/deep/er/b.js', 'late();\n');
  });
  const panel = await open(1);
  await panel.gutter('src/a.js', 2).waitFor();
  assert.equal(await namesIn(panel), ['src', 'a.js Modified']);
  await panel.choose('Since the plan was approved');
  assert.equal(await namesIn(panel), ['src/deep/er', 'b.js Added']);
  await panel.choose('Whole session');
  assert.equal((await namesIn(panel)).sort(), ['a.js Modified', 'b.js Added', 'deep/er', 'early.js Added', 'src']);
  await panel.root.getByRole('treeitem', { name: 'src', exact: true }).press('ArrowLeft');
  assert.equal((await namesIn(panel)).sort(), ['early.js Added', 'src']);
});

test('a viewed mark reaches another browser, and resets when the file changes again', async () => {
  const { review, session, open } = await start({ 'a.js': BEFORE, 'b.js': BEFORE });
  await session.turn({ 'a.js': AFTER, 'b.js': AFTER });
  const first = await open('session');
  for (const path of ['a.js', 'b.js']) await first.file(path).getByRole('checkbox', { name: 'Viewed' }).check();
  assert.is(await first.root.locator('code-diff').count(), 0);
  await eventually(async () => assert.is((await review.get('drafts', { sessionId: session.id })).entries.length, 2));

  const panel = await open('session');
  await panel.root.getByText('2 of 2 viewed').waitFor();
  await session.turn({ 'b.js': `${AFTER}more();\n` });
  await panel.root.getByText('1 of 2 viewed').waitFor();
  await panel.gutter('b.js', 31).waitFor();
  assert.equal(await namesIn(panel), ['a.js Modified, Viewed', 'b.js Modified']);
});

test("what was skipped, a turn with no checkpoint and the person's own edits are said", async () => {
  const { review, session, open } = await start({ '.gitignore': '*.log\n', 'a.js': BEFORE });
  await review.post('settings', { checkpoints: false });
  await session.turn({ 'unseen.js': 'x\n' });
  await review.post('settings', { checkpoints: true });
  await session.turn(async (agent) => {
    await agent.write('a.js', AFTER);
    await agent.shell((folder) => writeFileSync(join(folder, 'run.log'), 'ran'));
  });
  review.write('a.js', AFTER.replace('step(15);', 'mine();'));
  await session.turn({ 'a.js': `${review.read('a.js')}more();\n` });
  const panel = await open('session');
  await panel.root.getByText('Turn 1 has no checkpoint, so changes may be missing').waitFor();
  await panel.file('a.js').getByText('Edits that were made between the turns are left out.').waitFor();
  await panel.root.getByRole('treeitem', { name: 'Skipped (1)' }).click();
  await panel.root.locator('.skipped summary:focus').waitFor();
  assert.match(await panel.root.locator('.skipped li').textContent(), /run\.log\s+Added\s+Ignored files are not saved/);
  await assertAccessible(panel.page);
});

test('the skipped paths of a long change stay in sight once the files above them are drawn', async () => {
  const { session, open } = await start({ '.gitignore': '*.log\n' });
  await session.turn((agent) =>
    agent.shell((folder) => {
      for (let index = 10; index < 22; index++) writeFileSync(join(folder, `${index}.txt`), `${index}\n`.repeat(600));
      writeFileSync(join(folder, 'run.log'), 'ran');
    }),
  );
  const panel = await open(1);
  await panel.root.getByText('+7,200').waitFor();
  await panel.root.getByRole('treeitem', { name: 'Skipped (1)' }).click();
  await panel.file('21.txt').locator('code-diff').waitFor();
  await panel.ready();
  await eventually(async () => {
    const [port, list] = await Promise.all(
      ['.scroller', '.skipped'].map((part) => panel.root.locator(part).boundingBox()),
    );
    assert.ok(list.y >= port.y && list.y + list.height <= port.y + port.height + 1);
  });
});

test('a hunk and then the file are reverted, and each revert is undone, after a reload too', async () => {
  const { review, session, open } = await start({ 'a.js': BEFORE });
  await session.turn({ 'a.js': AFTER });
  const first = await open(1);
  await first.root
    .getByRole('button', { name: /^Revert hunk/ })
    .first()
    .click();
  await first.root.getByText('Partly reverted').waitFor();
  const half = linesOf(...STEPS.with(27, 'bottom();'));
  assert.is(review.read('a.js'), half);
  await first.button('Revert file').click();
  await first.file('a.js').getByText('Reverted', { exact: true }).waitFor();
  await first.root.locator('.undo-revert:focus').waitFor();
  assert.is(review.read('a.js'), BEFORE);

  await first.page.reload();
  const panel = await review.mount(first.page, 1);
  await panel.button('Undo revert').click();
  await panel.root.getByText('Partly reverted').waitFor();
  assert.is(review.read('a.js'), half);
  await panel.root.locator('.revert:focus').waitFor();
  await panel.button('Undo revert').click();
  await panel.gutter('a.js', 'removed line 2').waitFor();
  assert.is(review.read('a.js'), AFTER);
});

test('a busy folder and a later edit each refuse a revert, and say why', async () => {
  const { review, session, open } = await start({ 'a.js': BEFORE });
  await session.turn({ 'a.js': AFTER });
  const panel = await open(1);
  session.begin();
  await panel.button('Revert file').click();
  await panel.root.getByRole('alert').getByText('Nothing was reverted. An agent was working in this folder.').waitFor();
  session.end();
  await review.history.turnsOf(session.id);
  review.write('a.js', 'mine();\n');
  await panel.button('Revert file').click();
  await panel.root
    .getByRole('alert')
    .getByText('The file has been changed since, and those edits would be lost.')
    .waitFor();
  await assertAccessible(panel.page);
  assert.is(review.read('a.js'), 'mine();\n');
});

test('a file that cannot be read says so, keeps its comments, and is read again on request', async () => {
  const { review, session, open } = await start({ 'a.js': BEFORE });
  await session.turn({ 'a.js': AFTER });
  const first = await open(1);
  await first.commentOn('a.js', 2, 'Kept');
  await first.page.route('**/checkpoints/content*', (route) => route.abort());
  const panel = await review.mount(first.page, 1);
  await panel.root.getByText('This file could not be read.').waitFor();
  await panel.card('Kept').waitFor();
  await first.page.unroute('**/checkpoints/content*');
  await panel.button('Try again').click();
  await panel.root.locator('code-diff').getByText('Kept').waitFor();
  await panel.gutter('a.js', 2).waitFor();
});

test('of 500 files only those that come near are read, and any can be reached and commented on', async () => {
  const { review, session, open } = await start();
  const pathOf = (index) => `part-${String(index).padStart(3, '0')}.js`;
  await session.turn((agent) =>
    agent.shell((folder) => {
      for (let index = 0; index < 500; index++) writeFileSync(join(folder, pathOf(index)), `// ${index}\n${BEFORE}`);
    }),
  );
  const panel = await open(1);
  await panel.root.getByRole('treeitem', { name: pathOf(420) }).click();
  await panel.commentOn(pathOf(420), 1, 'Far down');
  const [port, box] = await Promise.all([
    panel.root.locator('.scroller').boundingBox(),
    panel.card('Far down').boundingBox(),
  ]);
  assert.ok(box.y > port.y && box.y + box.height < port.y + port.height);
  assert.ok(review.requests.filter((request) => request.startsWith('checkpoints/content')).length < 50);

  const reopened = await review.mount(panel.page, 1, { takesFocus: true });
  await panel.page.keyboard.press(']');
  await eventually(async () => {
    const { y } = await reopened.card('Far down').boundingBox();
    assert.ok(y > port.y && y < port.y + port.height);
  });
});

test('at 360 px nothing overflows, and the tree opens over the files', async () => {
  const { session, open } = await start();
  const long = `${'a-long-folder/'.repeat(4)}and-a-long-name.js`;
  await session.turn({ [long]: BEFORE, 'z.js': 'last();\n' });
  const panel = await open(1, { viewport: { width: 360, height: 700 } });
  await panel.button('File tree').click();
  await panel.root.getByRole('treeitem', { name: 'z.js' }).click();
  assert.is(await panel.root.getByRole('tree').count(), 0);
  await panel.gutter('z.js', 1).click();
  const overflowing = (root) =>
    [...root.shadowRoot.querySelectorAll('.header, .toolbar, .scroller, .file-head, .card')]
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
      .map(({ className }) => className);
  assert.equal(await panel.root.evaluate(overflowing), []);
  await assertAccessible(panel.page);
});

test.run();
