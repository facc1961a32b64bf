import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { recordsIn } from '../support/host.js';
import { mountPanel, usePages } from '../support/page.js';
import { cardText } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('panel: other browsers, and a host that fails');
const pages = usePages(test);
const markdown = '# Plan\n\nAlpha step.\n\nBeta step.\n\nGamma step.';

const recordOf = (folder, id) => recordsIn(pages.site.dataDir, folder).find(({ sessionId }) => sessionId === id);
const backedUp = (id, text) => eventually(() => assert.match(JSON.stringify(recordOf('drafts', id)), text));
const notesOf = (id) => recordOf('plans', id).rounds.map(({ feedback }) => feedback?.note);

async function cutOff({ page }) {
  await page.route('**/api/**', (route) => route.abort());
  return () => page.unroute('**/api/**');
}

test('comments and notes written apart in two browsers are all sent, and then cleared in both', async () => {
  const open = () => pages.panel({ markdown, sessionId: 'two' });
  const [left, right] = [await open(), await open()];
  await right.comment('Beta', 'theirs');
  await right.field('Overall note').fill('From the right');
  await backedUp('two', 'From the right');
  await left.comment('Alpha', 'mine');
  await left.field('Overall note').fill('From the left');
  await left.root.evaluate((panel) =>
    panel.addEventListener('plan-decision', (event) => event.waitUntil(Promise.resolve())),
  );
  const { comments, note } = await left.decide('Revise plan');
  assert.equal(
    [comments.map((comment) => comment.note), note],
    [['mine', 'theirs'], 'From the right\n\nFrom the left'],
  );

  await eventually(() => assert.ok(recordOf('drafts', 'two').entries.every(({ value }) => value === null)));
  await right.page.evaluate(() => dispatchEvent(new Event('focus')));
  await eventually(async () =>
    assert.equal([await right.cards.count(), await right.field('Overall note').inputValue()], [0, '']),
  );
});

test('Accept is refused for a comment that another browser wrote after this one opened', async () => {
  const first = await pages.panel({ markdown, sessionId: 'unseen' });
  await (await pages.panel({ markdown, sessionId: 'unseen' })).comment('Beta', 'not yet');
  await backedUp('unseen', 'not yet');
  await first.button('Accept plan').click();
  await first.root.getByText('Accepting would drop your feedback').waitFor();
  assert.equal(await first.decisions(), []);
});

test('words typed while the host is down are said to be in this browser only, and reach it when it returns', async () => {
  const panel = await pages.panel({ markdown, sessionId: 'down' });
  const reconnect = await cutOff(panel);
  await panel.comment('Alpha', 'typed in the dark');
  const warning = panel.root.getByText('only in this browser');
  await warning.waitFor();
  await assertAccessible(panel.page);
  await reconnect();
  await warning.waitFor({ state: 'detached' });
  await backedUp('down', 'typed in the dark');
});

test('a round that was shown while the host was down is recorded when it returns, with its draft', async () => {
  const page = await pages.open();
  const reconnect = await cutOff({ page });
  const panel = await mountPanel(page, { markdown, sessionId: 'shown' }, pages.site.token);
  const warning = panel.root.getByText('This round is not recorded yet');
  await warning.waitFor();
  await panel.comment('Alpha', 'kept');
  await reconnect();
  await warning.waitFor({ state: 'detached' });
  assert.equal([notesOf('shown').length, await panel.cards.count()], [1, 1]);
});

test('an answer that the host never heard of is recorded after a reload, before the next round', async () => {
  const page = await pages.open();
  const reconnect = await cutOff({ page });
  const first = await mountPanel(page, { markdown, sessionId: 'unheard' }, pages.site.token);
  await first.comment('Alpha', 'Shorter');
  await first.decide('Revise plan');
  await first.root.getByText('Your answer was sent, but its round is not recorded yet').waitFor();
  await page.reload();
  await reconnect();
  const next = await mountPanel(page, { markdown: `${markdown} More.`, sessionId: 'unheard' }, pages.site.token);
  await next.root.getByText('Round 2').waitFor();
  assert.match(await cardText(next.earlierCards), 'Shorter');
  assert.equal([await next.cards.count(), await page.evaluate(() => localStorage.length)], [0, 0]);
});

test('a round that the disk refuses is reported after the panel has gone, and is recorded once', async () => {
  const panel = await pages.panel({ markdown, sessionId: 'disk' });
  const folder = join(pages.site.dataDir, 'plans');
  renameSync(folder, `${folder}-away`);
  writeFileSync(folder, '');
  await panel.field('Overall note').fill('Add a rollback');
  await panel.decide('Revise plan');
  await panel.root.evaluate((element) =>
    element.replaceWith(Object.assign(document.createElement('plan-draft-notice'), { sessionId: 'disk' })),
  );
  const warning = panel.page.getByText('its round is not recorded yet');
  await warning.waitFor();
  rmSync(folder);
  renameSync(`${folder}-away`, folder);
  await warning.waitFor({ state: 'detached' });
  assert.equal(notesOf('disk'), ['Add a rollback']);
});

test.run();
