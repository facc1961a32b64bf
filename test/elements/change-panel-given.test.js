import * as assert from 'uvu/assert';
import { linesOf, mountChanges } from '../support/change-panel.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('changes that are given as properties');
const pages = usePages(test);

const STEPS = Array.from({ length: 30 }, (_, index) => `step(${index + 1});`);
const BEFORE = linesOf(...STEPS);
const AFTER = linesOf(...STEPS.with(1, 'top();').with(27, 'bottom();'));
const FILES = [
  { path: 'a.js', before: BEFORE, after: AFTER },
  { path: 'b.js', after: 'added();\n' },
];

/** Takes each event, unless `window.refusal` is set. */
async function openWith(files, page) {
  page ??= await pages.open();
  await page.evaluate(() => {
    window.details = [];
    for (const type of ['feedback-send', 'changes-revert'])
      document.addEventListener(type, (event) => {
        window.details.push(event.detail);
        event.waitUntil(window.refusal ? Promise.reject(new Error(window.refusal)) : Promise.resolve());
      });
  });
  const panel = await mountChanges(page, { files });
  return Object.assign(panel, {
    details: () => page.evaluate(() => window.details),
    refuse: (refusal) => page.evaluate((text) => (window.refusal = text), refusal),
    async set(properties) {
      await panel.root.evaluate((element, values) => void Object.assign(element, values), properties);
      await panel.ready();
    },
  });
}

test('feedback goes out as an event, and the next files and the answer give each comment its outcome', async () => {
  const first = await openWith(FILES);
  await first.root.getByRole('img', { name: 'Lines added: 3. Lines removed: 2.' }).waitFor();
  await first.commentOn('a.js', 2, 'start();', 'Suggest replacement');
  await first.commentOn('b.js', 1, 'Needed?');
  await first.page.reload();
  const panel = await openWith(FILES, first.page);
  await panel.refuse('Offline');
  await panel.button('Send feedback (2)').click();
  await panel.root.getByText(/Your feedback is kept.*Offline/).waitFor();
  await panel.refuse('');
  await panel.send();
  const [refused, sent] = await panel.details();
  assert.is(sent.id, refused.id);
  assert.match(sent.message, '## `a.js`, line 2\n\n> top();\n\nReplace this passage with:\nstart();');
  assert.equal(await panel.outcomes(), { 'start();': 'Waiting', 'Needed?': 'Waiting' });

  const files = [{ path: 'a.js', before: AFTER, after: AFTER.replace('top', 'start') }];
  await panel.set({ files, answer: 'Renamed the call.' });
  await eventually(async () => assert.equal(await panel.outcomes(), { 'start();': 'Applied', 'Needed?': 'Unchanged' }));
  await panel.root.getByText('Renamed the call.').first().waitFor();
  await panel.gutter('b.js', 1).waitFor();
});

test('an unrelated change has a draft of its own', async () => {
  const panel = await openWith(FILES);
  await panel.commentOn('b.js', 1, 'On the first');
  await panel.set({ files: [{ path: 'other.js', after: 'other();\n' }] });
  assert.is(await panel.cards.count(), 0);
  await panel.set({ files: FILES });
  await panel.card('On the first').waitFor();
});

test('a revert and its undo say what the file should hold, and a refusal changes nothing', async () => {
  const panel = await openWith([...FILES, { path: 'new.js', formerPath: 'old.js', before: 'x\n', after: 'x\n' }]);
  const press = (path, name) => panel.file(path).getByRole('button', { name }).first().click();
  await press('a.js', /^Revert hunk/);
  await press('a.js', 'Undo revert');
  await press('b.js', 'Revert file');
  await press('new.js', 'Revert file');
  await press('old.js', 'Undo revert');
  assert.equal(JSON.parse(JSON.stringify(await panel.details())), [
    { path: 'a.js', text: linesOf(...STEPS.with(27, 'bottom();')), isUndo: false },
    { path: 'a.js', text: AFTER, isUndo: true },
    { path: 'b.js', isUndo: false },
    { path: 'old.js', text: 'x\n', fromPath: 'new.js', isUndo: false },
    { path: 'new.js', text: 'x\n', fromPath: 'old.js', isUndo: true },
  ]);
  await panel.refuse('Read-only');
  await press('a.js', 'Revert file');
  await panel.root.getByText('Nothing was reverted.').waitFor();
  await panel.gutter('a.js', 'removed line 2').waitFor();
});

test('names and code stay text', async () => {
  const path = '<img src=x>\u202Etxt.js';
  const panel = await openWith([{ path, after: '<b>bold</b>\n' }]);
  await panel.button('Comment on line 1').click();
  await panel.write('<i>mine</i>');
  assert.is(await panel.root.locator('img, b, i').count(), 0);
  assert.not.match(await panel.root.locator('.frame').first().textContent(), '\u202E');
});

test('files that are not valid are refused with the cause', async () => {
  const panel = await openWith([]);
  await panel.root.getByText('No files were changed.').waitFor();
  for (const [files, cause] of [
    ['a.js', '`files` must be an array.'],
    [[null], 'files[0] has no path.'],
    [[FILES[0], FILES[0]], 'files[1] has the path of an earlier file.'],
    [[{ path: 'a', after: 5 }], 'files[0].after must be a string.'],
  ]) {
    await panel.set({ files });
    assert.match(await panel.root.locator('.notice.error').textContent(), cause);
  }
});

test.run();
