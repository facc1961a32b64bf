import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { recordsIn } from '../support/host.js';
import { mountPanel, usePages } from '../support/page.js';
import { cardTexts, Panel } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('a plan that is read again');
const pages = usePages(test);
const PLAN = '# Release\n\nBack up the database.\n\nDeploy on Friday afternoon.\n';
const REVISED = PLAN.replace('Friday', 'Monday');

const set = (panel, properties) =>
  panel.root.evaluate((element, values) => void Object.assign(element, values), properties);
const historyOf = (page, sessionId) =>
  page.evaluate(
    async (id) =>
      (await document.querySelector('review-kit-provider').client.get('plans/history', { sessionId: id })).plans,
    sessionId,
  );

test('no key or press sends anything or touches a draft, and the draft is there again afterwards', async () => {
  const { dataDir, workspace } = pages.site;
  const path = join(workspace, 'plan.md');
  writeFileSync(path, PLAN);
  const panel = await pages.panel({ sessionId: 'session', path });
  const { page } = panel;
  await panel.comment('Friday', 'Not before a weekend');
  await panel.decide('Revise plan');
  writeFileSync(path, REVISED);
  await panel.show(REVISED);
  await panel.comment('Back up', 'Unsent');
  await eventually(() => assert.match(JSON.stringify(recordsIn(dataDir, 'drafts')), 'Unsent'));
  const [record] = await historyOf(page, 'session');
  const stored = recordsIn(dataDir, 'plans');

  const posts = [];
  page.on(
    'request',
    (request) => request.method() === 'POST' && !request.url().includes('drafts/save') && posts.push(request.url()),
  );
  writeFileSync(path, '# Something else');
  await set(panel, { record, waiting: true });
  await panel.ready();
  await panel.root.getByText('The file has changed since.').waitFor();
  assert.match(await panel.document.innerText(), 'Monday');
  assert.match((await cardTexts(panel.earlierCards))[0], /Changed[^]*Not before a weekend/);
  assert.not.match(await panel.root.locator('.rail').innerText(), 'Unsent');
  await panel.root.locator('.header').getByText('Waiting for your review').waitFor();

  await panel.select('database');
  for (const key of ['c', 'r', 'd', 'q', 'j', 'c', 'u', 'g', 'x', 'Control+Enter']) await page.keyboard.press(key);
  await panel.root.evaluate((element) => element.addToNote('Never kept'));
  assert.is(await panel.root.getByRole('textbox').count(), 0);
  assert.is(await panel.root.getByRole('button', { name: /accept|revise|comment|send|reply/i }).count(), 0);
  await assertAccessible(page);

  await panel.root.getByRole('combobox', { name: 'Round' }).selectOption('Round 1 of 2');
  await panel.document.getByText('Friday').waitFor();
  await eventually(async () => assert.equal(await panel.highlighted(), ['Friday']));
  assert.equal([posts, (await panel.decisions()).length, recordsIn(dataDir, 'plans')], [[], 1, stored]);

  rmSync(path);
  await set(panel, { round: 0 });
  await panel.root.getByText('The file is gone.').waitFor();
  await panel.root.evaluate((element) => (element.record = undefined));
  await panel.cards.getByText('Unsent').waitFor();
  assert.is(await panel.field('Overall note').inputValue(), '');
});

test("a record alone is enough, with the agent's words, its own label and a text that is lost", async () => {
  const feedback = (note) => ({ comments: [], note });
  const record = {
    id: 'plan',
    title: 'Release',
    texts: { second: PLAN, third: REVISED },
    rounds: [
      { revision: 'lost', shownAt: 1, feedback: feedback('Too vague'), answeredAt: 2 },
      {
        revision: 'second',
        shownAt: 3,
        feedback: feedback('Why Friday?'),
        answeredAt: 4,
        answer: 'It is **quiet** then.',
      },
      { revision: 'third', shownAt: 5, said: 'Last call.', feedback: feedback(''), answeredAt: 6, label: 'Build it' },
    ],
  };
  const page = await pages.open({ viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
  const panel = await mountPanel(page, { record });
  for (const words of ['Answered “Build it”', 'Last call.', 'It is quiet then.', 'Why Friday?', 'Too vague'])
    await panel.root.locator('.rail').getByText(words).waitFor({ state: 'attached' });
  await panel.button('Changes').click();
  await panel.ready();
  assert.equal(await panel.changes.locator('.change').allTextContents(), ['Friday', 'Monday']);
  assert.is(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await assertAccessible(page);

  await panel.button('Round 1').click();
  await panel.root.getByRole('alert').getByText('The plan could not be shown').waitFor();
  await new Panel(page).cards.getByText('Too vague').waitFor();
});

test.run();
