import * as assert from 'uvu/assert';
import { SourceText } from '../../elements/markdown/compare/anchor.ts';
import { Placer } from '../../elements/feedback/placer.ts';
import { singleText } from '../../elements/feedback/subject.ts';
import { usePages } from '../support/page.js';
import { cardTexts } from '../support/panel.js';
import { suite } from '../support/suite.js';

const test = suite('panel: what became of a comment');
const pages = usePages(test);

async function suggest(panel, passage, replacement) {
  await panel.select(passage);
  await panel.button('Suggest replacement').click();
  await panel.root.locator('.editor textarea').fill(replacement);
  await panel.button('Save comment').click();
}

async function statuses(panel) {
  return (await cardTexts(panel.earlierCards)).map((text) => text.split('\n')[0]);
}

async function sendAllAgain(panel) {
  const offering = panel.earlierCards.filter({ hasNotText: 'Applied' });
  for (const card of await offering.all()) await card.getByRole('button', { name: 'Send again' }).click();
  return (await panel.decide('Revise plan')).comments;
}

/** The next round in a new page, which has only the host's records. */
async function nextRound(panel, sessionId, markdown) {
  // Showing it here first waits for the answer to be recorded.
  await panel.show(markdown);
  return pages.panel({ markdown, sessionId });
}

test('a passage that grew is changed, and sending it again asks for what was meant', async () => {
  const panel = await pages.panel({
    markdown:
      '# Plan\n\nTime out after 5 seconds and retry.\n\nKeep 3 copies of it.\n\nBack up first.\n\nDrop the table.',
  });
  await suggest(panel, '5 seconds', '15 seconds');
  await suggest(panel, '3 copies', '30 copies');
  await panel.comment('Back up first.', 'Then what?');
  await panel.select('Drop the table.');
  await panel.button('Delete this').click();
  await panel.decide('Revise plan');
  await panel.show(
    '# Plan\n\nTime out after 15 seconds and retry.\n\nKeep 13 copies of it.\n\nBack up first. Then verify.\n\nDrop the table. Tell the team.',
  );

  assert.equal(await statuses(panel), ['Applied', 'Changed', 'Changed', 'Changed']);
  assert.equal(
    (await sendAllAgain(panel)).map(({ quote, note }) => [quote, note.match(/\d+ \w+|Then what|Delete|earlier/g)]),
    [
      ['13 copies', ['30 copies']],
      ['Back up first. Then verify.', ['Then what']],
      ['Drop the table.', ['Delete']],
    ],
  );
});

test('a replacement and a deletion that were sent again and ignored are unchanged', async () => {
  const sessionId = 'ignored';
  const plan = (days, keys, rest) =>
    `# Plan\n\nExpire after ${days} days.\n\nRotate the ${keys} keys monthly.\n\n${rest}`;
  const first = await pages.panel({ markdown: plan(30, 'signing', 'Ship.'), sessionId });
  await suggest(first, '30 days', '7 days');
  await first.select('Rotate the signing keys monthly.');
  await first.button('Delete this').click();
  await first.decide('Revise plan');

  const second = await nextRound(first, sessionId, plan(14, 'storage', 'Ship.'));
  assert.equal(await statuses(second), ['Changed', 'Changed']);
  assert.equal(
    (await sendAllAgain(second)).map(({ quote }) => quote),
    ['14 days', 'Rotate the signing keys monthly.'],
  );

  const third = await nextRound(second, sessionId, plan(14, 'storage', 'Ship soon.'));
  assert.equal(await statuses(third), ['Unchanged', 'Unchanged']);
});

/** Two versions of a plan, and the comments on the second as the first release stored them. */
const STORED = {
  versions: [
    '# Plan\n\nExpire after 30 days.\n\nWait 5 seconds.',
    '# Plan\n\nExpire after 14 days.\n\nWait 5 seconds.',
  ],
  comments: [
    {
      id: 'a.1',
      kind: 'replace',
      text: '7 days',
      anchor: {
        version: '1a-oo2ngf-gkr4lv',
        start: 21,
        end: 28,
        quote: '30 days',
        lines: [3, 3],
        exact: '30 days',
        prefix: '# Plan\n\nExpire after ',
        suffix: '.\n\nWait 5 seconds.',
        repeated: false,
      },
      orphaned: true,
    },
    {
      id: 'b.1',
      kind: 'replace',
      text: '15 seconds',
      anchor: {
        version: '1a-1t4fu1d-1lc4qvy',
        start: 36,
        end: 45,
        quote: '5 seconds',
        lines: [5, 5],
        exact: '5 seconds',
        prefix: '# Plan\n\nExpire after 14 days.\n\nWait ',
        suffix: '.',
        repeated: false,
      },
    },
  ],
};

test('comments that the first release sent again get their true outcome', async () => {
  const earlier = STORED.versions.map((text) => new SourceText(text));
  const current = new SourceText('# Plan\n\nExpire after 14 days.\n\nWait 15 seconds.');
  const textOf = (version) => [current, ...earlier].find((text) => text.version === version);
  const placer = new Placer(singleText(current), { textOf }, {}, () => undefined);
  const sentAbout = singleText(earlier[1]);
  placer.place(STORED.comments, sentAbout);
  await placer.settled;
  assert.equal(
    placer.place(STORED.comments, sentAbout).map((placed) => [placed.status, placer.anchorToResend(placed).quote]),
    [
      ['unchanged', '14 days'],
      ['applied', '15 seconds'],
    ],
  );
});

test('a comment on struck words goes to the copy that was selected, with those words', async () => {
  const list = (second, third) => `- Build, then run the tests\n- Migrate${second}\n- Deploy, then ${third}`;
  const panel = await pages.panel({ markdown: list(', then run the tests', 'run the tests') });
  await panel.show(list('', 'wait'));
  await panel.button('Changes').click();
  await panel.ready();
  await panel.comment('run the tests', 'Second', { nth: 1, within: panel.changes });
  await panel.comment('tests', 'Third', { nth: 2, within: panel.changes });
  assert.equal(
    (await panel.decide('Revise plan')).comments.map(({ quote, lines }) => [quote, lines]),
    [
      ['run the tests', [2, 2]],
      ['tests', [3, 3]],
    ],
  );
});

test.run();
