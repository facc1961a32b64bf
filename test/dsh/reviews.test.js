import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { findBrowser } from '../support/find-browser.js';
import { recordsIn } from '../support/host.js';
import { composerOf, send, transcriptOf, useDsh } from '../support/real-dsh.js';
import { pagesOfPdf, reviewText } from '../support/reviews.js';
import { call, held, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('reviews and memory in real DSH', { timeout: 120_000 });
const { model, dsh, converse, request, received, script, newPage, kit, settled } = await useDsh(test, {
  sharesTab: true,
});
writeFileSync(
  join(dsh.home, 'cordis.patch.yml'),
  JSON.stringify([{ id: 'review-kit', config: { pdfBrowser: findBrowser() } }]),
);

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const archived = () => recordsIn(dsh.dataDir, 'reviews').map(({ text }) => text);

/** The first two requests of a new session in a folder. */
async function firstRequests(cwd) {
  const { sessionId } = await dsh.api('session.create', { cwd });
  script(call('glob', { pattern: '*.none' }));
  await dsh.api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'Hello' }] });
  await settled(sessionId, 1);
  return model.requests;
}

test('from the button to a PDF, and one approved memory reaches this project only', async () => {
  dsh.write('AGENTS.md', '# Rules\n\n- Use pnpm\n');
  model.title = 'Move the store';
  const review = reviewText(['Use pnpm.', 'Skip tests today', 'API port is 8081']);
  const page = await converse('Move the store to SQLite', say('Moved.'), say(review));
  await page.getByText('Moved.').waitFor();
  await composerOf(page).fill('my unsent draft');
  await button(page, 'Review session').click();
  assert.match((await received(1))[0], /^The user asks for a review of this session/);

  const card = page.locator('memory-candidates');
  await card.getByText('Already in AGENTS.md: “Use pnpm”').waitFor();
  await assertAccessible(page, 'memory-candidates');
  assert.equal([await composerOf(page).inputValue(), recordsIn(dsh.dataDir, 'memories')], ['my unsent draft', []]);
  await eventually(async () => assert.is(await button(page, 'Retry').count(), 1));
  await card.getByRole('textbox', { name: 'Item 3' }).fill('API port is 8081 in {{env}}');
  await page.reload();
  await card.getByRole('checkbox', { name: 'Remember item 3', checked: true }).waitFor();
  await button(card, 'Write selected').click();
  await card.getByText('1 memory written.').waitFor();
  assert.equal(
    recordsIn(dsh.dataDir, 'memories').flatMap(({ memories }) => memories.map(({ text, project }) => [text, project])),
    [['API port is 8081 in {{env}}', dsh.workspace]],
  );

  await button(page, 'Reviews').click();
  const row = page.locator('review-archive-list').getByRole('listitem', { name: 'Move the store' });
  await row.getByText('PDF', { exact: true }).waitFor({ timeout: 60_000 });
  await assertAccessible(page, 'reviews-page');
  const [download] = await Promise.all([page.waitForEvent('download'), button(row, 'Download').click()]);
  assert.match(
    (await pagesOfPdf(readFileSync(await download.path())))[0],
    /We moved the store to SQLite[^]*数据库迁移[^]*Skip tests today/,
  );
  await button(row, 'Go to session').click();
  await page.getByText('Moved.').waitFor();
  await button(page, 'Reviews').click();
  await page.getByRole('treeitem').getByText('Move the store').click();
  assert.equal([await composerOf(page).inputValue(), archived()], ['my unsent draft', [review]]);

  model.title = 'Other';
  const [first, second] = await firstRequests(dsh.workspace);
  assert.equal(transcriptOf(first).join('\n').match(/^- .*/gm), ['- API port is 8081 in {{env}}']);
  assert.equal(
    [second.messages.slice(0, first.messages.length), second.messages.length],
    [first.messages, first.messages.length + 2],
  );
  mkdirSync(join(dsh.base, 'another'));
  assert.equal(transcriptOf((await firstRequests(join(dsh.base, 'another')))[0]), ['Hello']);
});

test('a click during a running turn and a restart archive the review, and not that turn', async () => {
  model.title = 'Interrupted';
  const before = archived().length;
  const page = await converse('Work', say('Worked.'), held());
  await page.getByText('Worked.').waitFor();
  await send(page, 'Long work');
  const { sessionId } = await request(1);
  await button(page, 'Review session').click();
  await eventually(async () => assert.is((await kit(`review?sessionId=${sessionId}`)).stage, 'queued'));
  await dsh.api('session.cancel', { sessionId });
  await eventually(async () => assert.is((await kit(`review?sessionId=${sessionId}`)).stage, 'stalled'));
  await dsh.stopOnceSaved();
  await dsh.start();

  const resumed = await newPage();
  await resumed.getByRole('treeitem').getByText('Interrupted').click();
  script(say(reviewText(['After a restart.'])));
  await button(resumed, 'Review session').click();
  await button(resumed, "Don't write").click();
  await resumed.locator('memory-candidates').getByRole('region').waitFor({ state: 'detached' });
  assert.equal(
    [archived().length, archived().includes(reviewText(['After a restart.'])), model.requests.length],
    [before + 1, true, 1],
  );
});

test('a stopped or short review is not archived, and the person is told', async () => {
  const before = archived().length;
  const page = await converse('Work', say('Worked.'), held(), say('Too short.'));
  await page.getByText('Worked.').waitFor();
  await button(page, 'Review session').click();
  await dsh.api('session.cancel', { sessionId: (await request(1)).sessionId });
  await page.getByRole('alert').getByText('its turn was stopped or failed').waitFor();
  await button(page, 'Review session').click();
  await page.getByRole('alert').getByText('says too little to be a review').waitFor();
  await button(page, 'Got it').click();
  script(say(reviewText()));
  await send(page, 'An ordinary prompt');
  await page.getByText('The API port is 8081.').waitFor();
  await kit(`review?sessionId=${(await request(0)).sessionId}`);
  await eventually(async () =>
    assert.equal([archived().length, await page.locator('review-notice').count()], [before, 0]),
  );
});

test.run();
