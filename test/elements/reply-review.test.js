import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { commentOn } from '../support/feedback.js';
import { queueHost } from '../support/message-log.js';
import { usePages } from '../support/page.js';
import { cardTexts, Panel } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('comments on a reply');
const pages = usePages(test);
const rig = queueHost();
test.after(() => rig.host.close());

const REPLY = '# Options\n\nCache for **30 days** at the edge.\n\nDrop the old table.\n\nShip it on Friday.';
const NEXT_REPLY = '# Options\n\nFirst, measure.\n\nCache for **7 days** at the edge.\n\nShip it on Friday.';
const onEarlier = (reply) =>
  `# Feedback on your reply\n\nThis is about an earlier reply, which begins ${JSON.stringify(reply)}.`;

async function answer(route) {
  const request = route.request();
  const init = { method: request.method(), headers: { 'content-type': 'application/json' }, body: request.postData() };
  const response = await rig.host.fetch(new Request(request.url(), init));
  return { status: response.status, contentType: 'application/json', body: await response.text() };
}

/** A page in a new browser profile, whose host can send messages. */
async function openPage() {
  const page = await pages.open();
  // A held request outlives its page.
  await page.route('**/api/**', async (route) => route.fulfill(await answer(route)).catch(() => undefined));
  return page;
}

function sessionWithReplies(sessionId) {
  const session = rig.open(sessionId);
  session.converse('Options?', REPLY, 'message-1');
  session.converse('And now?', NEXT_REPLY, 'message-2');
  return session;
}

/** Adds an element to the page's one provider. */
function add(page, tag, properties) {
  return page.evaluate(
    (given) => {
      const provider = document.querySelector('review-kit-provider') ?? document.createElement('review-kit-provider');
      provider.client ??= new window.kit.HostClient();
      provider.append(Object.assign(document.createElement(given.tag), given.properties));
      if (!provider.isConnected) document.querySelector('main').append(provider);
    },
    { tag, properties },
  );
}

async function mountReply(page, sessionId, more = {}) {
  await add(page, 'reply-review-panel', { sessionId, messageId: 'message-1', ...more });
  const view = new Panel(page, 'reply-review-panel');
  return Object.assign(await view.ready(), {
    async show(messageId) {
      await view.root.evaluate((element, id) => (element.messageId = id), messageId);
      await view.ready();
    },
    async send() {
      await view.button('Send feedback').click();
      await view.root.getByText('Your feedback was sent.').waitFor();
    },
  });
}

test('comments survive a reload, go as one message, and can be sent again on a text that has changed', async () => {
  sessionWithReplies('reply');
  const page = await openPage();
  const first = await mountReply(page, 'reply');
  await first.comment('for 30 days', 'Too long');
  await first.select('Drop the old table.');
  await page.keyboard.press('d');
  await first.startComment('Friday', 'Not before a week');
  await first.field('Overall note').fill('Be brief');

  await page.reload();
  const view = await mountReply(page, 'reply');
  assert.is(await view.field('Comment').inputValue(), 'Not before a week');
  await assertAccessible(page);
  await view.send();
  assert.equal(rig.textsTo('reply'), [
    [
      onEarlier(REPLY),
      '## Line 3\n\n> for 30 days\n\nToo long',
      '## Line 5\n\n> Drop the old table.\n\nDelete this passage.',
      '## Line 7\n\n> Friday\n\nNot before a week',
      '## Overall note\n\nBe brief',
    ].join('\n\n'),
  ]);
  assert.equal([await view.cards.count(), await view.field('Overall note').inputValue()], [0, '']);

  const elsewhere = await mountReply(await openPage(), 'reply', { markdown: NEXT_REPLY });
  assert.is(await elsewhere.earlierCards.count(), 4);
  await elsewhere.earlierCards.nth(0).getByRole('button', { name: 'Send again' }).click();
  await elsewhere.cards.waitFor();
  await elsewhere.send();
  assert.is(rig.textsTo('reply')[1], `${onEarlier(NEXT_REPLY)}\n\n## Line 5\n\n> for 7 days\n\nToo long`);
  for (const { root: element } of [elsewhere, view]) await element.getByText('Sent in round 2').waitFor();
});

test('the whole review works by keys, and each comment gets its own part of the answer', async () => {
  const session = sessionWithReplies('keys');
  const page = await openPage();
  const view = await mountReply(page, 'keys', { takesFocus: true });
  for (const [keys, words] of [
    [['j', 'j', 'q'], 'Why so long?'],
    [['j', 'j', 'j', 'j', 'c'], 'Monday'],
  ]) {
    await view.root.evaluate((panel) => panel.shadowRoot.querySelector('.scroller').focus());
    for (const key of keys) await page.keyboard.press(key);
    await view.root.locator('.editor textarea:focus').fill(words);
    await page.keyboard.press('Control+Enter');
    await view.root.locator('.scroller:focus').waitFor();
  }
  await view.cards.last().getByRole('button', { name: 'Delete comment' }).press('Enter');
  await page.keyboard.press('u');
  await view.cards.nth(1).waitFor();
  await page.keyboard.press('Control+Enter');
  await view.root
    .locator('.rail')
    .getByRole('status')
    .getByText(/queue|wait/i)
    .waitFor();

  session.startTurn();
  await view.root
    .locator('.rail')
    .getByRole('status')
    .getByText(/working/i)
    .waitFor();
  session.reply('1. Line 3: the assets never change.\n2. Moved to Monday.');
  session.endTurn();
  await view.earlierCards.nth(0).getByText('the assets never change').waitFor();
  await view.earlierCards.nth(1).getByText('Moved to Monday.').waitFor();
  assert.is(await view.earlierCards.nth(0).getByText('Moved to Monday.').count(), 0);
  assert.match(await view.document.innerText(), 'Drop the old table.');
});

test('each reply has its own draft, which its button and the notice show, and the notice about plans does not', async () => {
  sessionWithReplies('apart');
  const page = await openPage();
  const draftReads = [];
  page.on('request', (request) => request.url().includes('/drafts?') && draftReads.push(request));
  for (const messageId of ['message-1', 'message-2', 'message-3'])
    await add(page, 'reply-comment-button', { sessionId: 'apart', messageId });
  await eventually(() => assert.is(draftReads.length, 1));
  const marks = () =>
    page
      .getByRole('button', { name: 'Comment on this reply', exact: true })
      .evaluateAll((buttons) => buttons.map(({ ariaDescription }) => ariaDescription));
  assert.equal([await marks(), draftReads.length], [[null, null, null], 1]);

  const view = await mountReply(page, 'apart');
  await view.comment('Friday', 'On the first');
  await eventually(async () => assert.equal(await marks(), ['Unsent feedback', null, null]));
  await view.show('message-2');
  assert.is(await view.cards.count(), 0);
  await view.button('Send feedback').click();
  await view.root.getByText('Add a comment or an overall note first').waitFor();
  await view.show('message-1');
  assert.match((await cardTexts(view.cards)).join(), 'On the first');

  await rig.post('drafts/save', { sessionId: 'apart', entries: [{ plan: 'a.md', id: 'note', at: 1, value: 'Plan' }] });
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await add(page, 'plan-draft-notice', { sessionId: 'apart' });
  await page.getByText('Your feedback on a.md was not sent.').waitFor();
  assert.equal([await page.getByRole('button', { name: 'Discard' }).count(), rig.textsTo('apart')], [1, []]);

  await add(page, 'feedback-draft-notice', { sessionId: 'apart' });
  const notice = page.locator('feedback-draft-notice');
  await notice.getByRole('button', { name: 'Discard' }).click();
  await eventually(async () => assert.equal([await marks(), await view.cards.count()], [[null, null, null], 0]));
  await notice.getByRole('button', { name: 'Undo' }).click();
  await view.cards.waitFor();
  await page.evaluate(() => addEventListener('reply-open', ({ detail }) => (window.opened = detail)));
  await notice.getByRole('button', { name: 'Open' }).click();
  assert.equal(await page.evaluate(() => window.opened), { sessionId: 'apart', messageId: 'message-1' });
});

test('a withdrawn message is no round, and its comments come back to be sent again', async () => {
  const session = sessionWithReplies('withdrawn');
  const page = await openPage();
  const view = await mountReply(page, 'withdrawn');
  await view.comment('Friday', 'Monday');
  await view.field('Overall note').fill('Be brief');
  await view.send();
  const elsewhere = await openPage();
  await Promise.all([
    elsewhere.waitForRequest('**/review-kit/changes?*'),
    add(elsewhere, 'feedback-draft-notice', { sessionId: 'withdrawn' }),
  ]);

  session.withdraw();
  await view.root.getByText(/withdrawn/).waitFor();
  await eventually(async () => assert.equal([await view.cards.count(), await view.earlierCards.count()], [1, 0]));
  assert.is(await view.field('Overall note').inputValue(), 'Be brief');
  await elsewhere.getByText('Your feedback on a reply was not sent.').waitFor();

  await view.send();
  const [first, second, ...more] = rig.textsTo('withdrawn');
  assert.equal([second, more], [first, []]);
  await view.root.getByText('Sent in round 1').waitFor();
});

async function sendAndLeave(sessionId) {
  sessionWithReplies(sessionId);
  const page = await openPage();
  const view = await mountReply(page, sessionId);
  await view.comment('Friday', 'Kept');
  const held = new Promise((resolve) => void page.route('**/feedback/send', resolve, { times: 1 }));
  await view.button('Send feedback').click();
  const route = await held;
  await view.show('message-2');
  return { view, route };
}

test('a refused message keeps the draft, even if another reply came on screen meanwhile', async () => {
  const { view, route } = await sendAndLeave('refused');
  rig.runtime.refusal = 'The queue is closed.';
  await route.fulfill(await answer(route).finally(() => (rig.runtime.refusal = undefined)));
  await view.root.getByText(/Your feedback is kept.*The queue is closed/).waitFor();

  await view.show('message-1');
  await view.send();
  assert.equal(rig.textsTo('refused'), [`${onEarlier(REPLY)}\n\n## Line 7\n\n> Friday\n\nKept`]);
});

test('word that feedback was sent does not show on the reply that has taken its place', async () => {
  const { view, route } = await sendAndLeave('late');
  await add(view.page, 'reply-comment-button', { sessionId: 'late', messageId: 'message-1' });
  await view.page.getByTitle('Unsent feedback').waitFor();
  await route.fulfill(await answer(route));
  await view.page.getByTitle('Unsent feedback').waitFor({ state: 'detached' });
  await view.ready();
  assert.equal([await view.root.getByText('Your feedback was sent.').count(), rig.textsTo('late').length], [0, 1]);
});

for (const [name, recover] of Object.entries({
  'pressing again': (view) => view.send(),
  async 'a reload'({ page }, sessionId) {
    await page.reload();
    return mountReply(page, sessionId);
  },
})) {
  test(`a message whose reply was lost is not sent twice after ${name}`, async () => {
    const sessionId = `lost ${name}`;
    sessionWithReplies(sessionId);
    const page = await openPage();
    // No notice tells the page of the round.
    await page.route('**/review-kit/changes*', () => undefined);
    const view = await mountReply(page, sessionId);
    await view.comment('Friday', 'Once');
    await view.field('Overall note').fill('Also once');
    await page.route('**/feedback/send', (route) => answer(route).then(() => route.abort()), { times: 1 });
    await view.button('Send feedback').click();
    await view.root.getByText('Sending failed').waitFor();
    assert.is(await view.cards.count(), 1);

    await recover(view, sessionId);
    await view.root.getByText('Sent in round 1').waitFor();
    await eventually(async () =>
      assert.equal([await view.cards.count(), await view.field('Overall note').inputValue()], [0, '']),
    );
    assert.is(rig.textsTo(sessionId).length, 1);
  });
}

test('from its text alone it sends an event, and keeps the draft until a listener vouches for it', async () => {
  const page = await openPage();
  const requests = [];
  page.on('request', (request) => request.url().includes('/api/') && requests.push(request.url()));
  const view = await mountReply(page, '', { messageId: '', markdown: REPLY, fillsPage: false });
  await view.comment('Friday', 'Monday');
  await view.button('Send feedback').click();
  await view.root.getByText('Your feedback is kept.').waitFor();

  await page.evaluate(() =>
    addEventListener('feedback-send', (event) => event.waitUntil(Promise.resolve((window.sent = event.detail)))),
  );
  await view.send();
  const { kind, comments, message } = await page.evaluate(() => window.sent);
  assert.equal(
    [kind, comments.map(({ text }) => text), message],
    ['reply', ['Monday'], '# Feedback on your reply\n\n## Line 7\n\n> Friday\n\nMonday'],
  );
  assert.equal([await view.cards.count(), requests], [0, []]);
});

test('a reply that is not in the session says so, and takes no feedback', async () => {
  sessionWithReplies('missing');
  const view = await mountReply(await openPage(), 'missing', { messageId: 'other' });
  await view.root.getByRole('alert').getByText('The session no longer has this reply.').waitFor();
  assert.is(await view.field('Overall note').count(), 0);
});

test('the card keeps names, code and words as text, shows what is invisible, and folds only a long list', async () => {
  const page = await openPage();
  const code = '\tif (a) {\n\n  <img src=x>\u202e';
  const comment = commentOn(code, code, '**Why?**', { document: { path: '<b>a</b>.ts', side: 'before' } });
  await add(page, 'sent-feedback', { feedback: { comments: Array(10).fill(comment), note: '# Note' } });
  const card = page.getByRole('group', { name: 'Feedback on the changes' });
  assert.is(await card.locator('blockquote').first().textContent(), '\tif (a) {\n\n  <img src=x><U+202E>');
  assert.match(await card.innerText(), /<b>a<\/b>\.ts\s+Lines 1–3 \(before the change\)[^]*\*\*Why\?\*\*[^]*# Note/);
  assert.equal([await card.locator('img, b').count(), await card.locator('blockquote').count()], [0, 8]);
  await card.getByRole('button', { name: 'Show all 10 comments' }).click();
  assert.is(await card.locator('blockquote').count(), 10);
  await assertAccessible(page);
});

test.run();
