import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { cardTexts, Panel } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('panel: a conversation with the agent');
const pages = usePages(test);
const PLAN =
  '# Release\n\nBack up the database.\n\nDeploy on Friday afternoon.\n\nKeep logs for 30 days.\n\nTell support.\n';

async function write(panel, action, field, passage, text) {
  await panel.select(passage);
  await panel.button(action).click();
  if (!field) return;
  await panel.field(field).fill(text);
  await panel.button('Save comment').click();
}
const ask = (panel, ...words) => write(panel, 'Ask a question', 'Question', ...words);

async function show(panel, properties) {
  await panel.root.evaluate((element, values) => void Object.assign(element, values), properties);
  await panel.ready();
}

const badgesOf = async (panel) => (await cardTexts(panel.earlierCards)).map((text) => text.split('\n')[0]);
const wordsOf = (card) =>
  card.locator('.words, markdown-view').evaluateAll((all) => all.map((one) => one.markdown ?? one.textContent));
const buttonsOf = (card) =>
  card
    .locator('.card-actions button')
    .allTextContents()
    .then((names) => names.map((name) => name.trim()));

test('from properties alone, a question is answered with no rewrite, and its thread goes on over rounds', async () => {
  const panel = await pages.panel({ markdown: PLAN, message: 'A first draft.' });
  const message = panel.root.locator('.cards > .answer');
  await message.getByText('A first draft.').waitFor();
  await ask(panel, 'Friday afternoon', 'Why then?');
  await ask(panel, 'support', 'Who is that?');
  await panel.decide('Revise plan');

  await show(panel, { message: '<think>Hm.</think>1. Because traffic is low.\n\nThe plan is unchanged.' });
  const [answered, ignored] = await panel.earlierCards.all();
  await answered.getByText('Because traffic is low.').waitFor();
  assert.equal(await badgesOf(panel), ['Answered', 'Unchanged']);
  assert.equal([await buttonsOf(answered), await buttonsOf(ignored)], [['Reply'], ['Send again']]);
  assert.equal(
    await panel.root
      .locator('.marker')
      .allTextContents()
      .then((all) => all.map((one) => one.trim())),
    ['Answered', 'Unchanged'],
  );
  await message.getByText('The plan is unchanged.').waitFor();
  assert.equal(await message.locator('p').allTextContents(), ['The plan is unchanged.']);

  await panel.button('Reply').click();
  await panel.page.keyboard.type('Low on "Mondays" too?');
  await assertAccessible(panel.page, 'plan-review-panel');
  await panel.page.keyboard.press('Control+Enter');
  assert.match(await answered.textContent(), /Your reply\s+Low on "Mondays" too\?/);
  assert.equal((await panel.decide('Revise plan')).comments, [
    {
      quote: 'Friday afternoon',
      note: 'Low on "Mondays" too?\n\n(This is a reply in a thread about the passage. The user had written "Why then?". You answered "Because traffic is low.".)',
      kind: 'comment',
      lines: [5, 5],
    },
  ]);

  await show(panel, { message: 'No, Monday is the peak.' });
  await panel.earlierCards.getByText('Monday is the peak').waitFor();
  const thread = ['Why then?', 'Because traffic is low.', 'Low on "Mondays" too?', 'No, Monday is the peak.'];
  assert.equal(await wordsOf(panel.earlierCards), thread);
  await panel.field('Overall note').fill('Name an owner.');
  await panel.decide('Revise plan');
  await show(panel, { markdown: `${PLAN}\nDana owns it.\n`, message: '' });
  const older = panel.root.locator('.older > .card');
  await older.getByText('Monday is the peak').waitFor();
  assert.equal(await wordsOf(older), thread);
  assert.equal([await buttonsOf(older), await message.count()], [['Reply'], 0]);
});

test('with a host, a message that comes late and a half-typed reply both survive a reload', async () => {
  const properties = { markdown: PLAN, sessionId: crypto.randomUUID() };
  const context = await pages.newContext();
  const first = await pages.panel(properties, { context });
  await ask(first, 'Friday afternoon', 'Why then?');
  await ask(first, 'support', 'Who is that?');
  await first.decide('Revise plan');
  const markdown = PLAN.replace('30', '7');
  await show(first, { markdown });
  await show(first, { message: 'Comment 2: The help desk.\n\nTraffic is low at that hour.' });
  assert.equal(await badgesOf(first), ['Asked', 'Answered']);
  await first.button('Reply').last().click();
  await first.field('Reply').fill('Which des');
  await eventually(async () => {
    const stored = await first.page.evaluate(
      (sessionId) => document.querySelector('review-kit-provider').client.get('drafts', { sessionId }),
      properties.sessionId,
    );
    assert.match(JSON.stringify(stored), 'Which des');
  });
  await first.page.close();

  const second = await pages.panel({ ...properties, markdown, takesFocus: true }, { context });
  await second.earlierCards.last().getByText('The help desk.').waitFor();
  await second.root.getByText('Traffic is low at that hour.').waitFor();
  await second.page.keyboard.type('k?');
  assert.is(await second.earlierCards.last().getByRole('textbox').inputValue(), 'Which desk?');
});

test('suggestions that were carried out read "Applied", and an earlier note counts as sent again only when it is', async () => {
  const panel = await pages.panel({ markdown: PLAN.replaceAll('\n', '\r\n') });
  await write(panel, 'Suggest replacement', 'Replacement', 'Release', 'Launch');
  await write(panel, 'Suggest replacement', 'Replacement', 'Friday', 'Monday');
  await write(panel, 'Delete this', undefined, 'Tell support.');
  await panel.field('Overall note').fill('no');
  await panel.decide('Revise plan');
  await panel.show(
    PLAN.replace('Release', 'Launch').replace('database', 'database on Monday').replace('\nTell support.\n', ''),
  );
  assert.equal((await badgesOf(panel)).slice(0, 3), ['Applied', 'Unchanged', 'Applied']);
  assert.equal(await buttonsOf(panel.earlierCards), ['Send again', 'Send again']);

  const note = panel.earlierCards.last();
  for (const typed of ['another thing', 'no more', 'not\nnow']) {
    await panel.field('Overall note').fill('');
    await panel.field('Overall note').pressSequentially(typed);
    assert.equal(await buttonsOf(note), ['Send again'], typed);
  }
  await note.getByRole('button').click();
  assert.equal(
    [await panel.field('Overall note').inputValue(), await buttonsOf(note)],
    ['not\nnow\n\nno', ['In this round']],
  );
  await panel.field('Overall note').fill('not now');
  assert.equal(await buttonsOf(note), ['Send again']);
});

test('a question in a plain comment counts as answered, and a removed item is marked between its neighbours', async () => {
  const panel = await pages.panel({ markdown: `${PLAN}\n- Build\n- Email everyone\n- Ship\n` });
  await panel.comment('Friday', 'Why then?');
  await panel.comment('30 days', 'Too long');
  await write(panel, 'Delete this', undefined, 'Email everyone');
  await panel.decide('Revise plan');
  await show(panel, {
    markdown: `${PLAN}\n- Build\n- Ship\n`,
    message: '1. It is quiet.\n2. It is the law.\n3. Done.',
  });
  await panel.earlierCards.getByText('It is the law.').waitFor();
  assert.equal(await badgesOf(panel), ['Answered', 'Unchanged', 'Applied']);
  await eventually(async () => {
    const marker = await panel.root.locator('.marker.applied[data-seam]').boundingBox();
    const next = await panel.document.getByText('Ship').boundingBox();
    assert.ok(Math.abs(marker.y + marker.height / 2 - next.y) < 6, `${marker.y} against ${next.y}`);
  });
});

test('collapsed, the panel is its header: it keeps what was typed and read, and no key decides', async () => {
  const { page, decisions } = await pages.panel({ markdown: PLAN + 'More words.\n\n'.repeat(80) });
  const panel = new Panel(page);
  const scroller = panel.root.locator('.scroller');
  await panel.startComment('Friday', 'Half a thou');
  await scroller.evaluate((element) => (element.scrollTop = 500));
  await panel.button('Expand to full window').click();
  await panel.button('Collapse the plan review').click();
  assert.ok((await panel.root.boundingBox()).height < 80);
  assert.match(await panel.root.locator('.header').innerText(), '1 unsent comment');
  await assertAccessible(page, 'plan-review-panel');
  for (const key of ['Control+Enter', 'f', 'g']) await page.keyboard.press(key);
  assert.equal([await decisions(), await panel.button('Revise plan').count()], [[], 0]);

  await page.keyboard.press('Enter');
  await panel.field('Comment').waitFor();
  await page.keyboard.type('ght');
  assert.equal(
    [await panel.field('Comment').inputValue(), await scroller.evaluate((element) => element.scrollTop)],
    ['Half a thought', 500],
  );

  await panel.button('Collapse the plan review').click();
  await show(panel, { markdown: '# Another plan' });
  assert.ok(await panel.document.isVisible());
});

test.run();
