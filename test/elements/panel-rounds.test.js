import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { generatePlan } from '../support/markdown.js';
import { usePages } from '../support/page.js';
import { cardText, cardTexts } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('panel: rounds and changes');
const pages = usePages(test);

const marks = (scope) =>
  scope
    .locator('.change')
    .evaluateAll((found) => found.map((mark) => `${mark.localName === 'ins' ? '+' : '-'}${mark.textContent}`));

async function showChanges(panel) {
  await panel.button('Changes').click();
  await panel.ready();
}

const DIFFS = [
  ['words', 'Expire after 30 days.', 'Expire after 7 days.', ['-30', '+7']],
  ['Chinese words', '部署失败时自动回滚数据库。', '部署成功时自动回滚数据库。', ['-失败', '+成功']],
  ['inside emphasis', 'Use **the old** queue here.', 'Use **the new** queue here.', ['-old', '+new']],
  [
    'several edits in a line',
    'alpha beta gamma delta epsilon zeta',
    'start alpha gamma delta other zeta end',
    ['+start ', '-beta ', '-epsilon', '+other', '+ end'],
  ],
  ['list items', '- first step\n- second\n- last step', '- first step\n- last step\n- extra', ['-second', '+extra']],
  [
    'a table cell and row',
    '|a|b|\n|-|-|\n|limit|20|\n|gone|1|',
    '|a|b|\n|-|-|\n|limit|40|',
    ['-20', '+40', '-gone\t', '-1\n'],
  ],
  ['code', '```\nlet a = 1;\nold();\nend\n```', '```\nlet a = 2;\nend\n```', ['-1', '+2', '-old();\n']],
  ['whole blocks', 'Keep.\n\nGone entirely.', 'Keep.\n\n> Fresh quote', ['-Gone entirely.', '+Fresh quote']],
  [
    'a link address beside other edits',
    'Get [it](/a.sh) on Monday.',
    'Get [it](/b.sh) on Tuesday.',
    ['-/a.sh', '+/b.sh', '-Monday', '+Tuesday'],
  ],
  [
    'a new column',
    '|env|n|\n|-|-|\n|production|3|',
    '|env|zone|n|\n|-|-|-|\n|production|eu|5|',
    ['+zone\t', '+eu\t', '-3', '+5'],
  ],
  ['front matter', '---\nowner: bob\nid: 1\n---', '---\nowner: al\nid: 1\n---', ['-bob', '+al']],
  ['line endings and wrapping', 'One two\r\nthree.\r\n', 'One\ntwo three.\n', []],
];

test('a diff marks only what changed', async () => {
  const page = await pages.open();
  await page.evaluate(() => document.body.append(document.createElement('markdown-diff')));
  const diff = page.locator('markdown-diff');
  const compare = (previous, markdown) =>
    diff.evaluate((element, texts) => Object.assign(element, texts).renderComplete, { previous, markdown });
  for (const [name, previous, markdown, expected] of DIFFS) {
    await compare(previous, markdown);
    assert.equal(await marks(diff), expected, name);
  }
  assert.match(await diff.locator('[part]').innerText(), 'Nothing changed.');
  for (const [previous, markdown] of [
    ['Drop it on Monday.', '~~Drop it~~ on Tuesday.'],
    ['- [ ] Ship', '- [x] Ship'],
    ['## Title', '### Title'],
  ]) {
    await compare(previous, markdown);
    assert.is(await diff.getByTitle('Formatting, link or checkbox changed').count(), 1, markdown);
  }
});

test('a new title is round 2 of the same plan, and any earlier round can be compared', async () => {
  const panel = await pages.panel({ markdown: '# Cache\n\nExpire after 30 days.', sessionId: 'titles' });
  assert.is(await panel.button('Changes').count(), 0);
  await panel.show('# Cache\r\n\r\nExpire after 30 days.');
  assert.is(await panel.button('Changes').count(), 0);
  await panel.show('# Caching\n\nExpire after 7 days.');
  await panel.root.getByText('Round 2').waitFor();
  await showChanges(panel);
  assert.equal(await marks(panel.changes.locator('p')), ['-30', '+7']);

  const later = await pages.panel({ markdown: '# Caching\n\nExpire after 9 days.', sessionId: 'titles' });
  await showChanges(later);
  assert.equal(await marks(later.changes), ['-7', '+9']);
  await later.root.getByRole('combobox', { name: 'Compare with' }).selectOption('Since round 1');
  await eventually(async () => assert.equal(await marks(later.changes.locator('p')), ['-30', '+9']));
});

for (const sessionId of ['three-comments', '']) {
  test(`last round's comments read changed, removed and unchanged, and one click sends one again (${sessionId ? 'host' : 'no host'})`, async () => {
    const panel = await pages.panel({
      markdown: '# Plan\n\nExpire after 30 days.\n\nDrop the users table\n\n## Later\n\nDeploy on Friday.',
      sessionId,
    });
    await panel.comment('30 days', 'Shorter');
    await panel.comment('Drop the users table', 'Never');
    await panel.comment('Friday', 'Not Friday');
    await panel.decide('Revise plan');
    await panel.show(
      '# Plan\n\nExpire after 7 days.\n\n## Later\n\nDump the usage table\n\nNew line.\n\nDeploy on Friday.',
    );

    const cards = (await cardTexts(panel.earlierCards)).map((text) => text.split(/\n+/).slice(0, 4));
    assert.equal(cards, [
      ['Changed', 'Line 3', '30 days', 'Shorter'],
      ['Removed', 'Passage not found', 'Drop the users table', 'Never'],
      ['Unchanged', 'Line 11', 'Friday', 'Not Friday'],
    ]);
    assert.equal([await panel.cards.count(), await panel.highlighted('earlier')], [0, ['7 days', 'Friday']]);
    const [marker, passage] = await Promise.all(
      [panel.root.locator('.marker.unchanged'), panel.document.getByText('Deploy on')].map((part) =>
        part.boundingBox(),
      ),
    );
    assert.ok(Math.abs(marker.y - passage.y) < 12, 'the status stands beside its passage');

    await panel.earlierCards.last().getByRole('button', { name: 'Send again' }).click();
    assert.equal((await panel.decide('Revise plan')).comments, [
      { quote: 'Friday', note: 'Not Friday', kind: 'comment', lines: [11, 11] },
    ]);
    await panel.show('Another text');
    await panel.root.getByText('Round 3').waitFor();
    await panel.decide('Accept plan');
    await panel.show('# The next plan');
    assert.equal([await panel.button('Changes').count(), await panel.earlierCards.count()], [0, 0]);
  });
}

test('unchanged sections fold, changes can be stepped through, and both take comments', async () => {
  const before = generatePlan(30_000);
  const after = before.replace('Task 3:', 'Task 3 (optional):').replace('（第 50 步）', '（第 50 步，可选）');
  const lineOf = (text) => after.slice(0, after.indexOf(text)).split('\n').length;
  const panel = await pages.panel({ markdown: before });
  await panel.show(after);
  await showChanges(panel);
  assert.not.match(await panel.changes.textContent(), 'Task 1:');
  await panel.root.getByText('2 changes').waitFor();
  await panel.button('Previous change').click();
  await panel.root.getByText('2 of 2').waitFor();
  await panel.page.keyboard.press('n');
  await panel.root.getByText('1 of 2').waitFor();

  await panel.comment('3 (optional)', 'Required', { within: panel.changes });
  await panel.changes
    .getByRole('button', { name: /unchanged blocks/ })
    .first()
    .click();
  await panel.comment('Task 1:', 'Unfolded', { within: panel.changes });
  await panel.button('Plan').click();
  await eventually(async () => assert.equal((await panel.highlighted()).slice(-2), ['Task 1:', '3 (optional)']));
  assert.equal(
    (await panel.decide('Revise plan')).comments.map(({ quote, lines }) => [quote, lines[0]]),
    [
      ['Task 1:', lineOf('Task 1:')],
      ['3 (optional)', lineOf('Task 3 ')],
    ],
  );
});

test('a long plan with every line edited is compared in slices, and a newer text or an answer can come between them', async () => {
  const before = `Deploy on Friday.\n\n${generatePlan(150_000)}`;
  const edited = (word) => `New first line.\n\n${before.replace(/(?<=[a-z.。])$/gm, ` ${word}`)}`;
  const panel = await pages.panel({ markdown: before });
  await panel.comment('Friday', 'Not Friday');
  await panel.root.evaluate(
    async (element, texts) => {
      for (const markdown of texts) {
        element.markdown = markdown;
        await new Promise(requestAnimationFrame);
      }
      element.addEventListener('plan-decision', (event) => (window.answer = event.detail));
      element.shadowRoot.querySelector('.decisions button').click();
    },
    [edited('soon'), edited('later')],
  );
  const { comments } = await (await panel.page.waitForFunction(() => window.answer)).jsonValue();
  assert.equal(comments, [{ quote: 'Friday', note: 'Not Friday', kind: 'comment', lines: [3, 3] }]);

  await panel.show(`Another line.\n\n${edited('now')}`);
  assert.match(await cardText(panel.earlierCards), /Unchanged\s+Line 5/);
  await showChanges(panel);
  assert.equal(await marks(panel.changes.locator('p').last()), ['-later', '+now']);
});

test('a selection across removed words quotes the current text', async () => {
  const panel = await pages.panel({ markdown: 'Expire after 30 days.' });
  await panel.show('Expire after 7 days.');
  await showChanges(panel);
  await panel.comment('after 307 days', 'Good', { within: panel.changes });
  assert.is((await panel.decide('Revise plan')).comments[0].quote, 'after 7 days');
});

test('a file that changed after it was shown is not accepted unawares, and unsent comments follow it', async () => {
  const path = join(pages.site.workspace, 'moving.md');
  writeFileSync(path, 'Deploy on Friday.\n\nDrop the users table');
  const panel = await pages.panel({ path, sessionId: 'moving' });
  await panel.comment('Friday', 'Monday');
  await panel.comment('Drop the users table', 'Never');
  writeFileSync(path, 'Wipe the backups.\n\nDeploy on Friday.');
  await panel.button('Accept with notes').click();
  await panel.root.getByText('The plan file changed after it was shown').waitFor();
  assert.equal(await panel.decisions(), []);
  await panel.button('Show the new version').click();
  await panel.document.getByText('Wipe the backups.').waitFor();
  assert.match(await cardText(panel.cards.last()), /Passage not found[^]*Never/);

  writeFileSync(path, 'Changed again');
  await panel.button('Accept with notes').click();
  const { comments } = await panel.decide('Accept anyway');
  assert.equal(
    comments.map(({ quote, lines }) => [quote, lines[0]]),
    [
      ['Friday', 3],
      ['Drop the users table', 3],
    ],
  );
  for (const { note } of comments) assert.match(note, /^(Monday|Never)\n\n.*earlier version/);
});

test('a file that was missing and has appeared is not accepted unseen, and its draft follows any spelling of its path', async () => {
  const panel = await pages.panel({ path: 'late.md', sessionId: 'late' });
  await panel.field('Overall note').fill('Where is it?');
  writeFileSync(join(pages.site.workspace, 'late.md'), 'Now here');
  await panel.button('Accept with notes').click();
  await panel.button('Show the new version').click();
  await panel.document.getByText('Now here').waitFor();
  await panel.comment('here', 'Good');
  const again = await pages.panel({ path: './late.md', sessionId: 'late' }, { context: panel.page.context() });
  assert.equal([await again.cards.count(), await again.field('Overall note').inputValue()], [1, 'Where is it?']);
});

test('a deletion never moves onto words that it was not about, and a card quotes what will be sent', async () => {
  const panel = await pages.panel({ markdown: '- Keep logs for 30 days\n- Drop the users table\n- Ship' });
  await panel.comment('30 days', 'Why?');
  await panel.select('Drop the users table');
  await panel.button('Delete this').click();
  await panel.show('- Keep logs for 7 days\n- Email the users\n- Ship');
  assert.equal(await cardTexts(panel.cards.locator('.quote')), ['7 days', 'Drop the users table']);
  const { comments } = await panel.decide('Revise plan');
  assert.equal(
    comments.map(({ quote }) => quote),
    ['7 days', 'Drop the users table'],
  );
  assert.match(comments[1].note, 'earlier version');
});

test('in Changes, removed words take a comment, and a selection across a fold holds what is folded', async () => {
  const middle = Array.from(
    { length: 8 },
    (_, index) => `Untouched paragraph number ${index}, long enough to be worth folding.`,
  ).join('\n\n');
  const panel = await pages.panel({ markdown: `Start today. Take a backup first.\n\n${middle}\n\nThe old ending.` });
  await panel.show(`Start today.\n\n${middle}\n\nThe new ending.`);
  await showChanges(panel);
  await panel.comment('Take a backup', 'Put this back', { within: panel.changes });
  const shown = await panel.changes.textContent();
  await panel.comment(shown.slice(0, shown.indexOf('ending')), 'All of it', { within: panel.changes });
  const { comments } = await panel.decide('Revise plan');
  const byNote = (start) => comments.find(({ note }) => note.startsWith(start));
  assert.equal([byNote('Put this back').quote, byNote('Put this back').lines], ['Take a backup', [1, 1]]);
  assert.match(byNote('All of it').quote, 'paragraph number 4');
});

test.run();
