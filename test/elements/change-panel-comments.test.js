import { renameSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { linesOf, useReviews } from '../support/change-panel.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('commenting on changes');
const pages = usePages(test);
const start = useReviews(test, pages);

const TITLE = '# Feedback on your changes';
const moduleOf = (limit) => linesOf('// Retries', `const limit = ${limit};`, 'retry(request, limit);', 'log(secret);');
const messageOf = (...sections) => [TITLE, ...sections].join('\n\n');
const textsOf = (review) => review.sent.map(({ text }) => text);

async function changedModules() {
  const started = await start({ 'a.js': moduleOf(1), 'b.js': moduleOf(2) });
  await started.session.turn({ 'a.js': moduleOf(100), 'b.js': moduleOf(200) });
  return started;
}

test('comments on lines of either side, on a file and overall survive a reload and go as one message', async () => {
  const { review, open } = await changedModules();
  const first = await open(1);
  await first.commentOn('b.js', 4, undefined, 'Delete this');
  await first.write('');
  await first.commentOn('a.js', 2, 'const limit = 5;', 'Suggest replacement');
  await first.commentOn('a.js', 'removed line 2', 'Why did this go?', 'Ask a question');
  await first.gutter('b.js', 2).click();
  await first.gutter('b.js', 3).click({ modifiers: ['Shift'] });
  await first.write('Both lines');
  await first.file('a.js').getByRole('button', { name: 'Comment on this file' }).click();
  await first.field('Comment').fill('Split this fi');
  await first.field('Overall note').fill('Where are the tests?');

  await first.page.reload();
  const panel = await review.mount(first.page, 1);
  assert.is(await panel.field('Comment').inputValue(), 'Split this fi');
  await panel.root.getByRole('treeitem', { name: 'a.js Modified, 3 comments' }).waitFor();
  await assertAccessible(panel.page);
  await panel.send();
  assert.equal(textsOf(review), [
    messageOf(
      '## `a.js`, the whole file\n\nSplit this fi',
      '## `a.js`, line 2 (before the change)\n\n> const limit = 1;',
      'Answer this question about the passage: Why did this go?',
      '## `a.js`, line 2\n\n> const limit = 100;\n\nReplace this passage with:\nconst limit = 5;',
      '## `b.js`, lines 2-3\n\n> const limit = 200;\n> retry(request, limit);\n\nBoth lines',
      '## `b.js`, line 4\n\n> log(secret);\n\nDelete this passage.',
      '## Overall note\n\nWhere are the tests?',
    ),
  ]);
  assert.equal([await panel.cards.count(), await panel.field('Overall note').inputValue()], [0, '']);
  assert.ok(review.requests.includes('change-review/pin'));
});

test('lines and quotes are exact with a BOM, CRLF, tabs, empty lines and a lone CR', async () => {
  const { review, session, open } = await start();
  await session.turn({ 'win.c': '\uFEFFfirst\r\none\rtwo\r\n\tindented\r\n\r\nlast' });
  const panel = await open(1);
  await panel.commentOn('win.c', 1, 'First');
  await panel.commentOn('win.c', 4, 'Empty');
  await panel.commentOn('win.c', 5, 'Last');
  await panel.gutter('win.c', 3).focus();
  for (const key of ['Shift+ArrowDown', 'Enter']) await panel.page.keyboard.press(key);
  await panel.write('Range');
  await panel.send();
  assert.equal(textsOf(review), [
    messageOf(
      '## `win.c`, line 1\n\n> first\n\nFirst',
      '## `win.c`, lines 3-4\n\n```\n\tindented\n\n```\n\nRange',
      '## `win.c`, line 4\n\nEmpty',
      '## `win.c`, line 5\n\n> last\n\nLast',
    ),
  ]);
});

test('the old side of a rename goes by its old name, and the new side by the new one', async () => {
  const rest = linesOf(...Array.from({ length: 12 }, (_, index) => `step(${index});`));
  const { review, session, open } = await start({ 'old.js': moduleOf(1) + rest });
  await session.turn(async (agent) => {
    await agent.shell((folder) => renameSync(join(folder, 'old.js'), join(folder, 'new.js')));
    await agent.write('new.js', moduleOf(9) + rest);
  });
  const panel = await open(1);
  await panel.commentOn('new.js', 'removed line 2', 'Was fine');
  await panel.commentOn('new.js', 3, 'Is not');
  await panel.send();
  assert.equal(textsOf(review), [
    messageOf(
      '## `old.js`, line 2 (before the change)\n\n> const limit = 1;\n\nWas fine',
      '## `new.js`, line 3\n\n> retry(request, limit);\n\nIs not',
    ),
  ]);
  assert.is(await panel.file('new.js').locator('.card').count(), 2);
});

test('a comment on an earlier turn names its lines as they are now, or says that they are gone', async () => {
  const { review, session, open } = await changedModules();
  await session.turn({ 'a.js': `import x;\n${moduleOf(7)}` });
  const panel = await open(1);
  await panel.commentOn('a.js', 2, 'Too high');
  await panel.commentOn('a.js', 4, 'A secret');
  await panel.send();
  assert.equal(textsOf(review), [
    messageOf(
      '## `a.js`, line 2\n\n> const limit = 100;\n\nToo high',
      '(The quote and its line numbers are from an earlier version of the file.)',
      '## `a.js`, line 5\n\n> log(secret);\n\nA secret',
    ),
  ]);
});

test('a comment stays on screen with its code, and is sent, in a scope that lacks its file', async () => {
  const { review, session, open } = await changedModules();
  await session.turn({ 'c.js': 'new();\n' });
  const panel = await open(1);
  await panel.commentOn('a.js', 4, 'A secret');
  await panel.choose('Turn 2');
  await panel.file('a.js').getByText('Not changed in these turns').waitFor();
  await panel.gutter('a.js', 4).waitFor();
  await panel.card('A secret').waitFor();
  assert.is(await panel.file('b.js').count(), 0);
  await panel.send();
  assert.equal(textsOf(review), [messageOf('## `a.js`, line 4\n\n> log(secret);\n\nA secret')]);
});

test('a refused message keeps the draft, and one that was withdrawn returns to it', async () => {
  const { review, open } = await changedModules();
  const panel = await open(1);
  await panel.commentOn('a.js', 4, 'Kept');
  review.refusal = 'The queue is closed.';
  await panel.button('Send feedback (1)').click();
  await panel.root.getByText(/Your feedback is kept.*The queue is closed/).waitFor();
  review.refusal = undefined;
  await panel.send();
  assert.is(review.sent.length, 1);

  review.withdraw();
  await panel.root.getByText('Your message was withdrawn.').waitFor();
  await panel.cards.waitFor();
  assert.equal(await panel.outcomes(), {});
});

test('a private file starts collapsed and unread, and no request holds its content', async () => {
  const { review, session, open } = await start({ '.gitignore': '.env\n', '.env': 'KEY=old-secret\n' });
  await session.turn({ '.env': 'KEY=new-secret\nPORT=1\n' });
  const panel = await open(1);
  const bodies = [];
  panel.page.on('request', (request) => bodies.push(request.postData() ?? ''));
  assert.not.ok(review.requests.some((request) => request.startsWith('checkpoints/content')));
  await panel.button('Show content').click();
  await panel.gutter('.env', 2).click();
  assert.is(await panel.button('Suggest replacement').count(), 0);
  await panel.write('Use 8080');
  await panel.commentOn('.env', 'removed line 1', 'Keep it');
  await panel.send();
  await review.answer({ '.env': 'KEY=new-secret\nPORT=2-secret\n' });
  await eventually(async () => assert.is((await panel.outcomes())['Use 8080'], 'Changed'));
  await panel.card('Use 8080').getByRole('button', { name: 'Send again' }).click();
  await panel.cards.waitFor();
  await panel.send();
  assert.is(textsOf(review)[1], messageOf('## `.env`, line 2\n\nUse 8080'));
  assert.not.match([...bodies, ...textsOf(review)].join(), 'secret');
});

test('changes that arrive while a comment is typed wait for it, and leave the caret where it is', async () => {
  const { review, session, open } = await changedModules();
  const panel = await open('session');
  await panel.gutter('b.js', 4).click();
  await panel.field('Comment').pressSequentially('A sret');
  for (const key of ['ArrowLeft', 'ArrowLeft', 'ArrowLeft']) await panel.page.keyboard.press(key);
  const box = await panel.field('Comment').boundingBox();
  await session.turn({ '0.js': moduleOf(0), 'b.js': `import x;\n${moduleOf(200)}` });
  await panel.root.getByText('The files have changed.').waitFor();
  await panel.page.keyboard.type('ec');
  assert.equal(await panel.field('Comment').boundingBox(), box);
  await panel.page.keyboard.press('Control+Enter');
  await panel.file('0.js').waitFor();
  await panel.card('A secret').getByText('Line 5').waitFor();
  await panel.send();
  assert.equal(textsOf(review), [messageOf('## `b.js`, line 5\n\n> log(secret);\n\nA secret')]);
});

test('words that were typed are kept when the comment becomes a question or a suggestion', async () => {
  const { open } = await changedModules();
  const panel = await open(1);
  await panel.gutter('a.js', 2).click();
  await panel.field('Comment').fill('Why 100?');
  await panel.button('Ask a question').click();
  assert.is(await panel.field('Question').inputValue(), 'Why 100?');
  await panel.button('Suggest replacement').click();
  assert.is(await panel.field('Replacement').inputValue(), 'const limit = 100;');
  await panel.button('Save comment').click();
  await panel.root.getByText('This replacement is the same as the passage.').waitFor();
  await panel.card('Why 100?').waitFor();
});

test('the whole review works without a mouse', async () => {
  const { review, open } = await changedModules();
  const panel = await review.mount((await open(1)).page, 1, { takesFocus: true, fillsPage: true });
  const { keyboard } = panel.page;
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  const write = async (key, text) => {
    await press(key);
    await panel.root.locator('.editor textarea:focus').fill(text);
    await press('Control+Enter');
  };
  await panel.page.evaluate(() => document.addEventListener('changes-close', () => (window.wasClosed = true)));
  await press('n', 'j', 'Shift+J');
  await write('c', 'Two lines');
  await press('j', 'd');
  await panel.cards.nth(1).waitFor();
  await press('v', '.');
  await panel.file('b.js').locator('.toggle:focus').waitFor();
  await write('f', 'This file');
  await press('n', 'j');
  await write('r', 'const limit = 3;');
  await press('[');
  await panel.card('const limit = 3;').locator(':focus').waitFor();
  await press('Shift+Tab', 'Enter');
  await panel.button('Undo').waitFor();
  await press('u');
  await panel.card('const limit = 3;').waitFor();
  await press('s', 'w', 'g');
  await panel.root.locator('.overall textarea:focus').fill('Thanks');
  await press('Control+Enter');
  await panel.root.getByText('Your feedback was sent.').waitFor();
  assert.equal(textsOf(review), [
    messageOf(
      '## `a.js`, lines 2-3\n\n> const limit = 100;\n> retry(request, limit);\n\nTwo lines',
      '## `a.js`, line 4\n\n> log(secret);\n\nDelete this passage.',
      '## `b.js`, the whole file\n\nThis file',
      '## `b.js`, line 2\n\n> const limit = 200;\n\nReplace this passage with:\nconst limit = 3;',
      '## Overall note\n\nThanks',
    ),
  ]);
  await panel.root.getByText('1 of 2 viewed').waitFor();
  assert.equal(await panel.root.evaluate(({ view, hideWhitespace }) => [view, hideWhitespace]), ['split', true]);
  await press('Escape');
  assert.ok(await panel.page.evaluate(() => window.wasClosed));
});

test.run();
