import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { usePages } from '../support/page.js';
import { eventually, suite } from '../support/suite.js';
import { repliesFor } from './element-samples.js';

const test = suite('elements that work together');
const pages = usePages(test);

const PLAIN = { ...repliesFor('a')['branches/preview'], uncarried: [], restore: undefined };
const REPLIES = {
  ...repliesFor('a'),
  'branches/preview': PLAIN,
  'branches/create': { sessionId: 'child' },
  'plans/history': { plans: ['a', 'b'].flatMap((word) => repliesFor(word)['plans/history'].plans) },
  'plans/revision': { markdown: 'As it was reviewed' },
  drafts: { entries: [] },
};
const RETRY = '<retry-button session-id="a" turn="1"></retry-button>';
const DIALOG = '<message-edit-dialog></message-edit-dialog>';
const provided = (markup) => `<review-kit-provider>${markup}</review-kit-provider>`;

/** A page whose providers have a host that answers from `replies`. It notes each request, and each `session-open`. */
async function open(markup, replies) {
  const page = await pages.open();
  await page.evaluate(
    ([html, byRoute]) => {
      window.heard = [];
      async function fetch(url) {
        const route = url.replace('api/review-kit/', '').split('?')[0];
        if (route === 'changes') return new Promise(() => {});
        window.heard.push(route);
        return Response.json({ ok: true, ...byRoute[route] });
      }
      document.querySelector('main').insertAdjacentHTML('beforeend', html);
      for (const provider of document.querySelectorAll('review-kit-provider'))
        provider.client = new window.kit.HostClient({ fetch });
      document.addEventListener('session-open', ({ detail }) => window.heard.push(`open ${detail.sessionId}`));
    },
    [markup, { ...REPLIES, ...replies }],
  );
  const button = (name) => page.getByRole('button', { name });
  const heard = async (pattern) => (await page.evaluate(() => window.heard)).filter((word) => pattern.test(word));
  return { page, button, heard };
}

test('Retry makes one branch, which the page is asked to open, and Edit opens the dialog', async () => {
  const edit = '<edit-message-button session-id="a" turn="1"></edit-message-button>';
  const { page, button, heard } = await open(
    provided(`${RETRY}${edit}${DIALOG}${DIALOG}<branch-notice></branch-notice>`),
    {
      'branches/preview': { ...PLAIN, steering: ['And be quick'] },
    },
  );
  await button('Retry').click();
  await page.locator('branch-notice').getByText('And be quick').waitFor();
  assert.equal(await heard(/create|open/), ['branches/create', 'open child']);
  await button('Edit').click();
  await page.getByRole('dialog').getByRole('textbox').waitFor();
  assert.is(await page.locator('message-edit-dialog[open]').count(), 1);
});

const HANDLERS = {
  'with waitUntil': 'event.waitUntil(window.work = dialog.retry(event.detail))',
  'with a copy of the detail': 'window.work = dialog.retry({ ...event.detail })',
  'once the branch is made': `window.work = new Promise((resolve) => addEventListener('session-open', resolve))
    .then(() => new Promise((resolve) => setTimeout(resolve))).then(() => dialog.retry(event.detail))`,
};
for (const [how, code] of Object.entries(HANDLERS)) {
  test(`a page that passes Retry on ${how} gets one branch`, async () => {
    const { page, button, heard } = await open(provided(RETRY + DIALOG));
    await page.evaluate(`const dialog = document.querySelector('message-edit-dialog');
      addEventListener('retry-request', (event) => { ${code} })`);
    await button('Retry').click();
    await page.evaluate(() => window.work);
    assert.equal(await heard(/preview|create/), ['branches/preview', 'branches/create']);
  });
}

test('a request that the page takes, or that comes from under another provider, is left alone', async () => {
  const { page, button, heard } = await open(provided(RETRY + DIALOG + provided(RETRY)));
  await button('Retry').last().click();
  for (const code of ['preventDefault()', 'waitUntil(Promise.resolve())', 'stopPropagation()']) {
    await page.evaluate(`document.addEventListener('retry-request', (event) => event.${code}, { once: true })`);
    await button('Retry').first().click();
  }
  assert.equal(await heard(/preview/), []);
  await button('Retry').first().click();
  await eventually(async () => assert.equal(await heard(/open/), ['open child']));
});

test('the pager asks for session-open only if nobody took branch-select', async () => {
  const { page, button, heard } = await open(provided('<branch-pager session-id="a" turn="1"></branch-pager>'));
  await page.evaluate(
    `addEventListener('branch-select', (event) => event.waitUntil(Promise.resolve()), { once: true })`,
  );
  await button('Next branch').click();
  assert.equal(await heard(/open/), []);
  await button('Next branch').click();
  assert.equal(await heard(/open/), ['open b']);
});

test('with no provider, a button opens the dialog that shares its parent', async () => {
  const pair = '<div><restore-button></restore-button><restore-dialog></restore-dialog></div>';
  const { page, button } = await open(pair + pair);
  await button(/^Restore/)
    .last()
    .click();
  await page.locator('restore-dialog').last().getByRole('dialog').waitFor();
  assert.is(await page.locator('restore-dialog[open]').count(), 1);
});

for (const [opener, name, tag, words] of [
  ['<turn-changes session-id="a" turn="2"></turn-changes>', 'Review changes', 'change-review-panel', '«a»'],
  [
    '<reply-comment-button session-id="a" message-id="m"></reply-comment-button>',
    'Comment on',
    'reply-review-panel',
    '«a»',
  ],
  ['<plans-button session-id="a"></plans-button>', 'Plans', 'plan-review-panel', 'As it was reviewed'],
]) {
  test(`a hidden ${tag} shows when asked, before the dialogs would, and gives focus back`, async () => {
    const { page, button } = await open(
      provided(`${opener}<review-kit-dialogs></review-kit-dialogs><${tag} hidden></${tag}>`),
    );
    await button(name).click();
    const panel = page.locator(`${tag}:focus-within`);
    await panel.getByText(words).first().waitFor();
    assert.is(await page.getByRole('dialog').count(), 0);
    await panel.getByRole('button', { name: /^Close/ }).click();
    await page.locator(tag).waitFor({ state: 'hidden' });
    await button(name).and(page.locator(':focus')).waitFor();
  });
}

test('Plans leads to the list and on to an empty panel, and never takes a panel that has a plan', async () => {
  const panels =
    '<plan-review-panel markdown="Under review"></plan-review-panel><plan-review-panel hidden></plan-review-panel>';
  const { page, button } = await open(
    provided(`<plans-button session-id="a"></plans-button><plan-list hidden></plan-list>${panels}`),
  );
  await button('Plans').click();
  await button('«b»').click();
  const [live, empty] = await page.locator('plan-review-panel').all();
  await empty.getByText('«b»').waitFor();
  await live.getByText('Under review').waitFor();
  await empty.evaluate((panel) => (panel.markdown = 'A new plan'));
  await empty.getByRole('button', { name: 'Accept plan' }).waitFor();
});

test('a receipt leads to its memory in a list, and the memory to its review in an archive', async () => {
  const memory = { ...REPLIES.memories.memories[0], source: { reviewId: 'r', title: 'Its review' } };
  const lists = '<memory-list></memory-list><review-archive-list></review-archive-list>';
  const { page, button, heard } = await open(
    provided(`<memory-candidates session-id="a"></memory-candidates>${lists}`),
    {
      memories: { ...REPLIES.memories, memories: [memory] },
      'reviews/item': { review: { ...REPLIES.reviews.rows[0], file: undefined } },
      'memory-candidates': {
        refusals: [],
        receipt: { reviewId: 'r', memoryIds: [memory.id], written: 1, leftOut: [] },
      },
    },
  );
  await button('Show memory').click();
  await page.locator('memory-list .marked:focus').waitFor();
  await button('Its review').click();
  await eventually(async () => assert.equal(await heard(/item/), ['reviews/item']));
});

test('a correction of the requirements goes into the note of the panel that holds them, once', async () => {
  const card = '<requirements-card slot="context" inline open session-id="a"></requirements-card>';
  const { page, button } = await open(provided(`<plan-review-panel markdown="Ship">${card}</plan-review-panel>`));
  const note = page.locator('plan-review-panel textarea:focus');
  await button('Correct this').click();
  const once = await note.inputValue();
  assert.match(once, /requirements/);
  await note.fill('');
  await page.evaluate(`addEventListener('requirements-correct', (event) =>
    document.querySelector('plan-review-panel').addToNote(event.detail.text))`);
  await button('Correct this').click();
  assert.is(await note.inputValue(), once);
});

test('a plan that is given by path reaches each next round when its file changes', async () => {
  const file = join(pages.site.workspace, 'rounds.md');
  writeFileSync(file, '# Release\n\nShip on Friday.\n\nTell the support team first.');
  const panel = await pages.panel({ sessionId: 'rounds', path: 'rounds.md' });
  for (const [round, day, next] of [
    [2, 'Friday', 'Monday'],
    [3, 'Monday', 'Tuesday'],
  ]) {
    await panel.comment(day, `Not on ${day}`);
    const { comments } = await panel.decide('Revise plan');
    assert.equal(
      comments.map(({ note }) => note),
      [`Not on ${day}`],
    );
    writeFileSync(file, readFileSync(file, 'utf8').replace(day, next));
    await panel.root.getByText(`Round ${round}`).first().waitFor();
    await panel.ready();
    assert.is(await panel.cards.count(), 0);
    await panel.earlierCards.getByText(`Not on ${day}`).waitFor();
    await panel.root
      .getByRole('button', { name: 'Plan', exact: true })
      .or(panel.root.getByRole('tab', { name: 'Plan' }))
      .click();
    // The first decision went with no `waitUntil`.
    await panel.page.evaluate(`addEventListener('plan-decision', (event) => event.waitUntil(Promise.resolve()))`);
  }
  assert.is((await panel.decide('Accept plan')).decision, 'Accept plan');
});

test('answers outlive a reload, own words replace a single choice, and Enter in an IME sends nothing', async () => {
  const options = [{ label: 'A' }, { label: 'B' }];
  const questions = [
    { id: 'one', question: 'Which?', options },
    { id: 'many', question: 'And which?', options, multiSelect: true },
    { id: 'skipped', question: 'Why?' },
  ];
  const page = await pages.open();
  const mount = () =>
    page.evaluate(
      (ask) => {
        window.answers = [];
        addEventListener('question-answer', ({ detail }) => window.answers.push(detail.answers));
        document.querySelector('main').append(Object.assign(document.createElement('agent-question'), { ask }));
      },
      { id: 'ask', callId: 'call', questions },
    );
  const [one, many] = ['Which?', 'And which?'].map((name) => page.getByRole('group', { name, exact: true }));
  await mount();
  await page.getByRole('button', { name: 'Send answers' }).click();
  await page.getByText('Choose or write an answer first.').waitFor();
  await one.getByRole('radio', { name: 'A', exact: true }).check();
  await one.getByRole('textbox').fill('Neither');
  for (const name of ['B', 'A']) await many.getByRole('checkbox', { name, exact: true }).check();
  await many.getByRole('textbox').fill('And C');
  await page.reload();
  await mount();
  await page.getByText('1 unanswered will be skipped.').waitFor();
  await many.getByRole('textbox').dispatchEvent('keydown', { key: 'Enter', ctrlKey: true, isComposing: true });
  assert.equal(await page.evaluate(() => window.answers), []);
  await many.getByRole('textbox').press('Control+Enter');
  await one.waitFor({ state: 'detached' });
  assert.equal(await page.evaluate(() => window.answers), [
    [
      { id: 'one', selected: [], custom: 'Neither' },
      { id: 'many', selected: ['A', 'B'], custom: 'And C' },
      { id: 'skipped', selected: [] },
    ],
  ]);
});

test.run();
