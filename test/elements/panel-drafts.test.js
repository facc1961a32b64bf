import * as assert from 'uvu/assert';
import { assertAccessible, readClipboard } from '../support/browser.js';
import { recordsIn } from '../support/host.js';
import { mountPanel, startSite, usePages } from '../support/page.js';
import { cardText } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('panel: drafts and failures');
const pages = usePages(test);
const markdown = '# Plan\n\nAlpha step.\n\nBeta step.\n\nGamma step.';

const backedUp = (site, sessionId, text) =>
  eventually(() =>
    assert.match(
      JSON.stringify(recordsIn(site.dataDir, 'drafts').find((record) => record.sessionId === sessionId)),
      text,
    ),
  );

test('two comments and a half-typed third survive a restart on another port, and a failed send', async () => {
  const context = await pages.newContext();
  const site = await startSite();
  const first = await pages.panel({ markdown, sessionId: 's' }, { context, site });
  await first.comment('Alpha', 'one');
  await first.comment('Beta', 'two');
  await first.startComment('Gamma', 'thr');
  await backedUp(site, 's', 'thr');
  await site.close();

  const restarted = await startSite({ dataDir: site.dataDir });
  try {
    const panel = await pages.panel({ markdown, sessionId: 's' }, { context, site: restarted });
    assert.equal([await panel.cards.count(), await panel.field('Comment').inputValue()], [3, 'thr']);
    await panel.root.evaluate((element) =>
      element.addEventListener('plan-decision', (event) =>
        event.waitUntil(Promise.reject(new Error('The question expired.'))),
      ),
    );
    await panel.button('Revise plan').click();
    await panel.root
      .getByRole('alert')
      .getByText('Sending failed. Your feedback is kept. The question expired.')
      .waitFor();
    await Promise.all([panel.button('Copied').waitFor(), panel.button('Copy as Markdown').click()]);
    assert.is(
      await readClipboard(panel.page),
      '## Line 3\n\n> Alpha\n\none\n\n## Line 5\n\n> Beta\n\ntwo\n\n## Line 7\n\n> Gamma\n\nthr',
    );
    await panel.page.reload();
    assert.is(await (await mountPanel(panel.page, { markdown, sessionId: 's' }, restarted.token)).cards.count(), 3);
    assert.is(recordsIn(site.dataDir, 'plans')[0].rounds[0].feedback, undefined);
  } finally {
    await restarted.close();
  }
});

test("two tabs keep each other's comments, and both clear only once the answer is taken", async () => {
  const context = await pages.newContext();
  const open = () => pages.panel({ markdown, sessionId: 'tabs' }, { context });
  const [left, right] = [await open(), await open()];
  await left.startComment('Alpha', 'from the left');
  await right.comment('Beta', 'from the right');
  await left.button('Save comment').click();
  await eventually(async () => assert.equal([await left.cards.count(), await right.cards.count()], [2, 2]));

  await left.root.evaluate((element) =>
    element.addEventListener('plan-decision', (event) =>
      event.waitUntil(new Promise((resolve) => (window.accept = resolve))),
    ),
  );
  assert.is((await left.decide('Revise plan')).comments.length, 2);
  await left.button('Revise plan').click({ force: true });
  await right.comment('Gamma', 'written meanwhile');
  assert.equal([await right.cards.count(), (await left.decisions()).length], [3, 1]);
  await left.page.evaluate(() => window.accept());
  await eventually(async () => assert.is(await right.cards.count(), 1));
  assert.match(await cardText((await open()).cards), 'written meanwhile');
});

test('a browser that has a draft also gets what another has written', async () => {
  const own = await pages.panel({ markdown, sessionId: 'backup' });
  await own.comment('Alpha', 'mine');
  await backedUp(pages.site, 'backup', 'mine');
  const other = await pages.panel({ markdown, sessionId: 'backup' });
  await other.comment('Beta', 'theirs');
  await backedUp(pages.site, 'backup', 'theirs');
  const again = await pages.panel({ markdown, sessionId: 'backup' }, { context: own.page.context() });
  assert.equal([await other.cards.count(), await again.cards.count()], [2, 2]);
});

test('where nothing can be stored, the panel says so and still sends', async () => {
  const init = () =>
    (IDBFactory.prototype.open = () => {
      throw new DOMException('Denied', 'SecurityError');
    });
  const panel = await pages.panel({ markdown }, { init });
  await panel.comment('Alpha', 'kept in memory');
  await panel.root.getByText('could not be stored').waitFor();
  assert.is((await panel.decide('Revise plan')).comments[0].note, 'kept in memory');
});

test('with the host down, feedback that fits is sent and notes that need the host are not', async () => {
  const panel = await pages.panel({
    markdown,
    sessionId: 'down',
    question: { id: 'q', labels: ['Accept plan', 'Revise plan'] },
  });
  await panel.page.route('**/api/**', (route) => route.fulfill({ contentType: 'text/html', body: '<html>' }));
  await panel.comment('Alpha', 'note');
  await panel.button('Accept with notes').click();
  await panel.root.getByText('Sending failed').waitFor();
  assert.equal(await panel.decisions(), []);
  assert.is((await panel.decide('Revise plan')).comments[0].note, 'note');
});

test('an unreadable plan names its path and cause, and stays answerable; an empty one says so', async () => {
  const panel = await pages.panel({ path: 'plans/gone.md', sessionId: 'gone' });
  assert.match(await panel.root.getByRole('alert').innerText(), 'plans/gone.md does not exist. PLAN_NOT_FOUND');
  await assertAccessible(panel.page);
  await panel.field('Overall note').fill('The file is missing');
  assert.is((await panel.decide('Revise plan')).note, 'The file is missing');
  await (await pages.panel({ markdown: '' })).root.getByText('This plan is empty.').waitFor();
});

test('the notice does not call feedback unsent while it is on its way, and does once sending has failed', async () => {
  const panel = await pages.panel({ markdown, path: 'docs/plan.md', sessionId: 'on-its-way' });
  const { page } = panel;
  await panel.comment('Alpha', 'note');
  await panel.root.evaluate((element) => {
    element.after(Object.assign(document.createElement('plan-draft-notice'), { sessionId: 'on-its-way' }));
    element.addEventListener('plan-decision', (event) =>
      event.waitUntil(new Promise((_, reject) => (window.fail = reject))),
    );
  });
  const unsent = page.getByText('Your feedback on plan.md was not sent.');
  await unsent.waitFor();

  await panel.decide('Revise plan');
  await panel.root.evaluate((element) => element.remove());
  assert.is(await unsent.count(), 0);
  await page.evaluate(() => window.fail(new Error('refused')));
  await unsent.waitFor();
  await page.getByRole('button', { name: 'Copy as Markdown' }).click();
  await eventually(async () => assert.is(await readClipboard(page), '## Line 3\n\n> Alpha\n\nnote'));
});

test('the notice offers an unsent draft to copy or discard, with undo', async () => {
  const panel = await pages.panel({ markdown, path: 'docs/plan.md', sessionId: 'notice' });
  await panel.startComment('Alpha', 'half');
  await panel.root.evaluate((element) =>
    element.replaceWith(Object.assign(document.createElement('plan-draft-notice'), { sessionId: 'notice' })),
  );
  const { page } = panel;
  const button = (name) => page.getByRole('button', { name });
  await page.getByText('Your feedback on plan.md was not sent.').waitFor();
  await assertAccessible(page);
  await button('Discard').click();
  assert.is(await button('Copy as Markdown').count(), 0);
  await button('Undo').click();
  await button('Copy as Markdown').click();
  await eventually(async () => assert.is(await readClipboard(page), '## Line 3\n\n> Alpha\n\nhalf'));
});

test('words that are still on their way to IndexedDB survive a reload', async () => {
  const first = await pages.panel({ markdown });
  await first.comment('Alpha', 'saved');
  // A transaction that never ends holds up every later write.
  await first.page.evaluate(async () => {
    const opening = indexedDB.open('dsh-review-kit');
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const rows = opening.result.transaction('drafts-v1', 'readwrite').objectStore('drafts-v1');
    const spin = () => (rows.count().onsuccess = spin);
    spin();
  });
  await first.startComment('Beta', 'half-typ');
  await first.page.reload();
  assert.is(await (await mountPanel(first.page, { markdown })).field('Comment').inputValue(), 'half-typ');
  assert.is(await first.page.evaluate(() => localStorage.length), 0);
});

test.run();
