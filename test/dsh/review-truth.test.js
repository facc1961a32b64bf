import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { recordsIn } from '../support/host.js';
import { composerOf, useDsh } from '../support/real-dsh.js';
import { reviewText, sampleReview, storeReviews } from '../support/reviews.js';
import { held, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('what reviews and Settings tell the person, in real DSH', { timeout: 120_000 });
const { dsh, converse, request, settled } = await useDsh(test, { sharesTab: true });
writeFileSync(
  join(dsh.home, 'cordis.patch.yml'),
  JSON.stringify([{ id: 'review-kit', config: { pdfBrowser: false } }]),
);

const button = (scope, name) => scope.getByRole('button', { name, exact: true });

const archived = () => recordsIn(dsh.dataDir, 'reviews').map(({ text }) => text);

test('reasoning, a fence, what was left out and the answer to a steered message are not kept', async () => {
  const review = reviewText(['Use pnpm.']).replace(/Choose.*/, 'I left out the following:\n- The password hunter2');
  const writing = held();
  const page = await converse('Work', say('Worked.'), writing, say('- The port is 8081.'));
  await page.getByText('Worked.').waitFor();
  await button(page, 'Review session').click();
  const { sessionId } = await request(1);
  await dsh.api('session.prompt', { sessionId, mode: 'steer', content: [{ type: 'text', text: 'Which port?' }] });
  writing.release(say(`<think>\nSummary: blame the intern?\n</think>\n\n~~~markdown\n${review}\n~~~`));
  await button(page, 'Write all').click();
  await page.getByText('1 memory written.').waitFor();
  await page.getByText('The port is 8081.').waitFor();
  const memories = recordsIn(dsh.dataDir, 'memories').flatMap((record) => record.memories.map(({ text }) => text));
  assert.equal([archived(), memories], [[review], ['Use pnpm.']]);
});

test('a refusal is not archived, and an unclear reply waits for the person, also after a reload', async () => {
  const before = archived();
  const prose = 'The queue now runs on **Redis**, and the dashboard is still to do.';
  const page = await converse('Work', say('Worked.'), say(`I cannot review this. ${'Sorry. '.repeat(40)}`), say(prose));
  await page.getByText('Worked.').waitFor();
  await button(page, 'Review session').click();
  await page.getByRole('alert').getByText('it is not a review').waitFor();
  await button(page, 'Review session').click();
  const words = page.getByRole('region', { name: "The agent's reply" }).getByText('The queue now runs on Redis');
  await words.waitFor();
  await page.reload();
  await words.waitFor();
  await assertAccessible(page, 'review-notice');
  assert.equal(archived(), before);
  await button(page, 'Archive it').press('Enter');
  await page.getByRole('status').getByText('The review is saved under Reviews.').waitFor();
  assert.equal(archived().sort(), [...before, prose].sort());
  await button(page, 'Got it').press('Enter');
  await eventually(async () => assert.ok(await composerOf(page).evaluate((field) => field.matches(':focus'))));
});

test('"Go to session" says that a session is archived or deleted, and stays on the page', async () => {
  const page = await converse('Work', say('Worked.'));
  const { sessionId } = await request(0);
  await settled(sessionId, 1);
  await storeReviews(dsh.dataDir, [
    sampleReview(1, { sessionId, title: 'Of an archived session' }),
    sampleReview(2, { title: 'Of a deleted session' }),
  ]);
  await dsh.api('workspace.archiveSession', { sessionId });
  await page.getByText('Worked.').waitFor({ state: 'detached' });
  await button(page, 'Reviews').click();
  for (const [name, words] of [
    ['Of a deleted session', 'This session no longer exists in DSH.'],
    ['Of an archived session', 'This session is archived, and DSH does not open archived sessions.'],
  ]) {
    const row = page.locator('review-archive-list').getByRole('listitem', { name });
    await button(row, 'Go to session').click();
    await eventually(async () => assert.match(await row.getByRole('alert').textContent(), words));
  }
  await button(page, 'Back to the conversation').click();
});

test('Settings in two tabs show the same switches', async () => {
  const first = await converse('Work', say('Worked.'));
  await first.getByText('Worked.').waitFor();
  const second = await first.context().newPage();
  await second.goto(dsh.url);
  const tabs = [first, second];
  for (const tab of tabs) {
    await button(tab, 'Settings').click();
    await tab.getByText('Review kit', { exact: true }).click();
  }
  const switchIn = (tab, name) => tab.locator('review-kit-settings').getByRole('switch', { name, exact: true });
  const shownIn = (tab) =>
    tab
      .locator('review-kit-settings')
      .getByRole('switch')
      .evaluateAll((all) => all.map((each) => `${each.id} ${each.ariaChecked ?? each.checked}`));
  for (const name of ['Memory', 'You should know']) {
    for (const [one, other] of [tabs, tabs.toReversed()]) {
      const checked = !(await switchIn(one, name).isChecked());
      await switchIn(one, name).click();
      await eventually(async () => assert.is(await switchIn(other, name).isChecked(), checked));
      await eventually(async () => assert.equal(await shownIn(other), await shownIn(one)));
    }
  }
  await second.close();
  await first.keyboard.press('Escape');
});

test.run();
