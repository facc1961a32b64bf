import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { linesOf, useReviews } from '../support/change-panel.js';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('what became of comments on changes');
const pages = usePages(test);
const start = useReviews(test, pages);

const LINES = [
  'const limit = 100;',
  'const delay = 5;',
  'log(secret);',
  'trace(request);',
  'retry(request);',
  'done();',
];
const FIRST = linesOf(...LINES);
const SECOND = linesOf('import x;', 'const limit = 7;', 'const delay = 5;', 'retry(request, limit);', 'done();');
const hasOutcomes = (panel, expected) => eventually(async () => assert.equal(await panel.outcomes(), expected));

test('each comment stands beside its code with its outcome and its answer, whichever turns are shown', async () => {
  const { review, session, open } = await start();
  await session.turn({ 'a.js': FIRST, 'b.js': 'untouched();\n' });
  const panel = await open(1);
  await panel.commentOn('a.js', 1, 'const limit = 7;', 'Suggest replacement');
  await panel.commentOn('a.js', 2, 'const delay = 9;', 'Suggest replacement');
  await panel.commentOn('a.js', 3, 'No secrets', 'Delete this');
  await panel.commentOn('a.js', 4, 'Noisy');
  await panel.commentOn('a.js', 5, 'Bound it');
  await panel.commentOn('b.js', 1, 'Needed?', 'Ask a question');
  await panel.send();
  const expected = {
    'const limit = 7;': 'Applied',
    'const delay = 9;': 'Unchanged',
    'No secrets': 'Applied',
    Noisy: 'Removed',
    'Bound it': 'Changed',
    'Needed?': 'Unchanged',
  };
  assert.equal(new Set(Object.values(await panel.outcomes())), new Set(['Waiting']));
  assert.is(await panel.root.getByRole('button', { name: /again|Resend|Resolve/ }).count(), 0);

  await review.answer(
    { 'a.js': SECOND },
    '- `a.js`, line 5: bounded by the limit.\n- `b.js`, line 1: the tests call it.',
  );
  await hasOutcomes(panel, expected);
  await panel.card('Bound it').locator('.now').getByText('retry(request, limit);').waitFor();
  for (const scope of [2, 'session', 'since-review', 1]) {
    const opened = await review.mount(panel.page, scope);
    await hasOutcomes(opened, expected);
    await opened
      .card('Bound it')
      .getByText(scope === 1 ? 'Line 5' : 'Line 4', { exact: true })
      .waitFor();
    await opened.card('Needed?').getByText('the tests call it.').waitFor();
    await opened.gutter('b.js', 1).waitFor();
  }
  await assertAccessible(panel.page);
});

test('an ignored comment is sent again in one click, and none resolves itself in a third round', async () => {
  const { review, session, open } = await start();
  await session.turn({ 'a.js': FIRST });
  const panel = await open('session');
  await panel.commentOn('a.js', 2, 'Too short');
  await panel.commentOn('a.js', 5, 'Bound it');
  await panel.send();
  await review.answer({ 'a.js': SECOND });
  await panel.button('Resend 1 unchanged').click();
  await hasOutcomes(panel, { 'Too short': 'Waiting', 'Bound it': 'Changed' });
  assert.is(review.sent[1].text, '# Feedback on your changes\n\n## `a.js`, line 3\n\n> const delay = 5;\n\nToo short');

  await review.answer({}, 'I would rather not.');
  await hasOutcomes(panel, { 'Too short': 'Unchanged', 'Bound it': 'Changed' });
  await panel.card('Too short').getByText('I would rather not.').waitFor();
  await panel.card('Bound it').getByRole('button', { name: 'Resolve' }).click();
  await hasOutcomes(panel, { 'Too short': 'Unchanged' });
  await eventually(async () =>
    assert.match(JSON.stringify(await review.get('drafts', { sessionId: session.id })), 'resolved'),
  );

  const elsewhere = await open(2);
  await hasOutcomes(elsewhere, { 'Too short': 'Unchanged' });
  await elsewhere.root.getByRole('checkbox', { name: 'Show resolved (1)' }).check();
  await elsewhere.card('Bound it').getByRole('button', { name: 'Reopen' }).waitFor();
});

test('comments follow files that are renamed, changed back or deleted', async () => {
  const { review, session, open } = await start({ 'back.js': 'original();\nkept();\n' });
  await session.turn({ 'back.js': 'altered(1);\nkept();\n', 'gone.js': 'temporary();\n', 'moved.js': FIRST });
  const panel = await open(1);
  await panel.commentOn('back.js', 'removed line 1', 'Bring it back');
  await panel.commentOn('back.js', 2, 'Fine');
  await panel.commentOn('gone.js', 1, 'Pointless');
  await panel.commentOn('moved.js', 2, 'Stays');
  await panel.commentOn('moved.js', 1, 'Lower');
  await panel.file('gone.js').getByRole('button', { name: 'Comment on this file' }).click();
  await panel.write('Drop the file');
  await panel.send();
  await review.answer(async (agent) => {
    await agent.shell((folder) => rmSync(join(folder, 'gone.js')));
    await agent.shell((folder) => renameSync(join(folder, 'moved.js'), join(folder, 'there.js')));
    await agent.write('there.js', FIRST.replace('100', '10'));
    await agent.write('back.js', 'original();\nkept();\n');
  });
  const expected = {
    'Bring it back': 'Changed',
    Fine: 'Unchanged',
    Pointless: 'Removed',
    'Drop the file': 'Removed',
    Stays: 'Unchanged',
    Lower: 'Changed',
  };
  for (const scope of [1, 2, 'session']) await hasOutcomes(await review.mount(panel.page, scope), expected);
  await panel.gutter('gone.js', 1).waitFor();
  await panel.card('Stays').getByRole('button', { name: 'Send again' }).click();
  await panel.cards.waitFor();
  await panel.send();
  assert.match(review.sent[1].text, '## `there.js`, line 2\n\n> const delay = 5;');
  await review.answer({});
  await hasOutcomes(await review.mount(panel.page, 'session'), expected);
});

test('a comment that is queued behind a turn is waiting, whatever that turn does', async () => {
  const { review, session, open } = await start();
  await session.turn({ 'a.js': FIRST });
  const panel = await open(1);
  await panel.commentOn('a.js', 2, 'Too short');
  session.begin('Something else');
  await panel.send();
  await panel.root.getByText('Queued behind the turn that is running.').waitFor();
  await session.write('c.js', 'other();\n');
  session.end();
  await panel.root.getByRole('option', { name: 'Turn 2' }).waitFor({ state: 'attached' });
  assert.equal(await panel.outcomes(), { 'Too short': 'Waiting' });
  await review.answer({ 'a.js': FIRST.replace('5', '50') });
  await hasOutcomes(panel, { 'Too short': 'Changed' });
});

test('a comment does not look ignored while the changes of its turn wait for an open editor', async () => {
  const { review, session, open } = await start();
  await session.turn({ 'a.js': FIRST });
  const panel = await open('session');
  await panel.commentOn('a.js', 5, 'Bound it');
  await panel.send();
  await panel.gutter('a.js', 1).click();
  await review.answer({ 'a.js': SECOND }, 'It is bounded now.');
  await panel.root.getByText('The files have changed.').waitFor();
  await panel.root.getByText('It is bounded now.').waitFor();
  await panel.ready();
  assert.equal(await panel.outcomes(), { 'Bound it': 'Waiting' });
  await panel.button('Cancel').click();
  await hasOutcomes(panel, { 'Bound it': 'Changed' });
  assert.is(await panel.root.getByText('Your feedback was sent.').count(), 0);
});

test.run();
