import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { startDouble } from '../support/doubles/index.js';
import { Panel } from '../support/panel.js';
import { eventually, suite } from '../support/suite.js';
import { button, FAULTS, intercept, loadState, recordAssets } from './second-script.js';

const test = suite('review of changes and replies in doubles of DSH 0.2');
const newContext = useBrowser(test);

async function start(generation) {
  const context = await newContext();
  const assets = recordAssets(context);
  const double = await startDouble(generation, context, { showsSettings: false });
  const { runtime, agent, sessionDirectory } = double.host;
  return {
    ...double,
    assets,
    /** A turn whose shell command writes a file. */
    change(name, content) {
      const write = () => (writeFileSync(join(sessionDirectory, name), content), 'Written.');
      runtime.script = [[['bash', { command: `write ${name}` }]], write];
      return runtime.prompt(agent, `Write ${name}`);
    },
  };
}

for (const generation of ['early', 'late']) {
  test(`${generation}: each turn that changed files has a row, from one request, and only a button under DSH's card`, async () => {
    const { page, host, change, open, assets, errors } = await start(generation);
    await host.runtime.prompt(host.agent, 'Hello');
    await button(page, 'Comment on this reply').waitFor();
    assert.is(await button(page, 'Changes').count(), 0);
    await change('a.txt', 'one\ntwo\n');
    await change('a.txt', 'one\n');
    const rows = page.locator('turn-changes');
    const counts = () => rows.locator('[part="summary"]').filter({ visible: true }).allInnerTexts();
    const expected = ['1 file changed\n+2', '1 file changed\n−1'];
    await eventually(async () => assert.equal(await counts(), expected));

    const requests = [];
    page.on('request', (request) => requests.push(new URL(request.url()).pathname.split('/review-kit/')[1]));
    await open();
    await button(page, 'Changes').waitFor();
    await eventually(async () => assert.equal(await counts(), expected));
    // StrictMode and the first update notice make a page read every route again, so the one read for the Review button is the measure.
    const readsOf = (wanted) => requests.filter((route) => route?.startsWith(wanted)).length;
    await eventually(() => assert.is(readsOf('change-review'), readsOf('review')));
    assert.equal([readsOf('feedback'), assets], [0, []]);

    await page.evaluate(() => window.double.showChangedFiles([3]));
    await page.getByText('Stock changed files').waitFor();
    await eventually(async () =>
      assert.equal([await counts(), await button(page, 'Review changes').count()], [[expected[0]], 2]),
    );
    await button(page, 'Review changes').last().click();
    await page.locator('change-review-panel').getByText('two', { exact: true }).waitFor();
    await page.keyboard.press('Escape');
    await button(page, 'Review changes').last().and(page.locator(':focus')).waitFor();
    assert.equal(errors, []);
  });

  test(`${generation}: feedback on a reply reaches the agent, and shows as a card that keeps Edit`, async () => {
    const { page, host, errors } = await start(generation);
    host.runtime.script = ['Ship it on Friday.'];
    await host.runtime.prompt(host.agent, 'When?');
    await page.getByRole('textbox', { name: 'Composer' }).fill('Half a thought');
    await button(page, 'Comment on this reply').click();
    const panel = await new Panel(page, 'reply-review-panel').ready();
    await panel.comment('Friday', 'Monday');
    await panel.button('Send feedback').click();
    await panel.root.locator('.answer').getByText('Done.').waitFor();
    assert.is(host.agent.sent.at(-1).messages.at(-1), '# Feedback on your reply\n\n## Line 1\n\n> Friday\n\nMonday');
    await page.mouse.click(2, 2);
    await panel.root.waitFor({ state: 'detached' });

    const row = page.locator('[data-chat-flow-kind="user"]').last();
    await row.getByRole('group', { name: 'Feedback on a reply' }).getByText('Monday').waitFor();
    await eventually(async () =>
      assert.equal(
        [await row.getByText('# Feedback').isVisible(), await button(row, 'Edit message').isVisible()],
        [false, true],
      ),
    );
    assert.equal([await page.getByRole('textbox', { name: 'Composer' }).inputValue(), errors], ['Half a thought', []]);
    await host.kit('settings', { changeReview: false });
    await row.getByText('# Feedback').waitFor();
    await eventually(async () => assert.ok(await button(row, 'Edit message').isVisible()));
  });
}

test('a panel whose script does not come says so, and Try again opens it', async () => {
  const { page, host } = await start('late');
  await host.runtime.prompt(host.agent, 'Hello');
  const [{ answer, words }] = Object.values(FAULTS);
  const mend = await intercept(page, answer);
  await button(page, 'Comment on this reply').click();
  await loadState(page).getByRole('alert').getByText(words).waitFor();
  await mend();
  await button(page, 'Try again').click();
  await new Panel(page, 'reply-review-panel').document.getByText('Done.').waitFor();
});

test.run();
