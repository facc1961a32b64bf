import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { useDsh } from '../support/real-dsh.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('what reviews and Settings tell the person, in real DSH', { timeout: 120_000 });
const { model, dsh, converse, request, kit, settled } = await useDsh(test, { sharesTab: true });
writeFileSync(
  join(dsh.home, 'cordis.patch.yml'),
  JSON.stringify([{ id: 'review-kit', config: { pdfBrowser: false } }]),
);

const button = (scope, name) => scope.getByRole('button', { name, exact: true });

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
    assert.match(await row.getByRole('alert').textContent(), words);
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
  for (const name of ['Memory', 'You should know', 'Clarification']) {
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
