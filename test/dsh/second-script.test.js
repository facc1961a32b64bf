import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { Panel } from '../support/panel.js';
import { send, useDsh } from '../support/real-dsh.js';
import { askPlanReview, call, held, say } from '../support/scripted-model.js';
import { suite } from '../support/suite.js';
import { button, FAULTS, hold, intercept, loadState, recordAssets } from './second-script.js';

const test = suite('the second script in real DSH', { timeout: 90_000 });
const { newSession, received, script } = await useDsh(test);
const PLAN = '# Release\n\nDeploy on Friday.';
const ACCEPTED = '{"answers":[{"id":"plan-review","selected":["Accept plan"]}]}';

test('a start and an ordinary turn fetch no script, and Edit, Reviews and Settings then share one', async () => {
  const page = await newSession();
  const assets = recordAssets(page);
  await page.reload();
  script(say('Moved.'));
  await page.locator('clarify-toggle').waitFor();
  await send(page, 'Move the store');
  for (const name of ['Retry', 'Review session', 'You should know']) await button(page, name).waitFor();
  assert.equal(assets, []);

  await button(page, 'Edit message').click();
  await page.getByRole('textbox', { name: 'Message', exact: true }).waitFor();
  await button(page, 'Cancel').click();
  await button(page, 'Reviews').click();
  await page.locator('reviews-page').getByRole('tab').first().waitFor();
  await button(page, 'Settings').click();
  await page.getByText('Review kit').click();
  await page.locator('ysk-settings').locator('label').first().waitFor();
  assert.equal(assets, ['client-views.js']);
  assert.equal(await page.evaluate(() => [window.litElementVersions.length, window.litHtmlVersions.length]), [1, 1]);
});

test('a long turn fetches the script, so that its plan finds the panel ready', async () => {
  const page = await newSession();
  const assets = recordAssets(page);
  const reply = held();
  script(reply);
  await send(page, 'Plan the release');
  await page.waitForFunction(() => customElements.get('plan-review-panel'));
  reply.release(askPlanReview(PLAN));
  await (await new Panel(page).ready()).button('Accept plan').click();
  assert.equal([await received(1), assets], [[ACCEPTED], ['client-views.js']]);
});

test('a waiting plan says that it is loading, and then opens', async () => {
  const page = await newSession();
  const release = await hold(page);
  script(askPlanReview(PLAN));
  await send(page, 'Plan the release');
  await loadState(page).getByRole('status').getByText('Loading…').waitFor();
  await button(page, 'Answer without the panel').waitFor();
  release();
  await (await new Panel(page).ready()).button('Accept plan').click();
  assert.equal(await received(1), [ACCEPTED]);
});

test('after a failure, Try again opens the plan', async () => {
  const page = await newSession();
  const mend = await intercept(page, FAULTS['the connection fails'].answer);
  script(askPlanReview(PLAN));
  await send(page, 'Plan the release');
  await loadState(page).getByRole('alert').getByText('could not be loaded').waitFor();
  await assertAccessible(page, '[data-review-kit-load]');
  await mend();
  await button(page, 'Try again').click();
  await (await new Panel(page).ready()).button('Accept plan').click();
  assert.equal(await received(1), [ACCEPTED]);
});

test('after an upgrade, Reload page brings the waiting plan back', async () => {
  const page = await newSession();
  const mend = await intercept(page, FAULTS['the kit was upgraded'].answer);
  script(askPlanReview(PLAN));
  await send(page, 'Plan the release');
  await page.getByText('The review kit was updated').waitFor();
  await mend();
  await button(page, 'Reload page').click();
  await (await new Panel(page).ready()).button('Accept plan').click();
  assert.equal(await received(1), [ACCEPTED]);
});

test("without the panel, DSH's own card answers a plan question", async () => {
  const page = await newSession();
  await intercept(page, FAULTS['the connection fails'].answer);
  script(askPlanReview(PLAN));
  await send(page, 'Plan the release');
  await button(page, 'Answer without the panel').click();
  await page.getByRole('radio', { name: 'Accept plan' }).click();
  await button(page, 'Submit').click();
  assert.equal(await received(1), [ACCEPTED]);
});

test("without the panel, DSH's own card answers in plan mode", async () => {
  const page = await newSession();
  await intercept(page, FAULTS['the connection fails'].answer);
  script(call('exit_plan_mode', { plan: PLAN }));
  await send(page, '/plan the release');
  await button(page, 'Answer without the panel').click();
  await button(page, 'Approve').click();
  assert.match((await received(1)).join(), 'Plan approved');
});

test('offline, Edit and Reviews say so, and each opens once the connection is back', async () => {
  const page = await newSession();
  script(say('Moved.'));
  await send(page, 'Move the store');
  await button(page, 'Retry').waitFor();
  await page.context().setOffline(true);
  await button(page, 'Edit message').click();
  await page.getByRole('dialog').getByText('could not be loaded').waitFor();
  await assertAccessible(page, '#review-kit-edit');
  await button(page, 'Cancel').click();
  await button(page, 'Reviews').click();
  await page.getByText('could not be loaded').waitFor();

  await page.context().setOffline(false);
  await button(page, 'Try again').click();
  await button(page.locator('reviews-page'), 'Back to the conversation').click();
  await button(page, 'Edit message').click();
  await page.getByRole('textbox', { name: 'Message', exact: true }).waitFor();
});

test.run();
