import * as assert from 'uvu/assert';
import { useBrowser } from '../support/browser.js';
import { startDouble } from '../support/doubles/index.js';
import { planQuestion } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('two conversations side by side in a double of DSH 0.2');
const newContext = useBrowser(test);

async function recordGoal(runtime, agent, goal) {
  const call = { agent, signal: new AbortController().signal };
  const tool = (input) => runtime.tools.get('mood_requirements').execute(input, call);
  await runtime.prompt(agent, goal);
  const { revision, sourceVersion } = await tool({ action: 'read' });
  await tool({ action: 'record', expectedRevision: revision, sourceVersion, requirements: { goal } });
}

test('"Correct this" stays in its own conversation, whether the other shows a composer or a plan', async () => {
  const { host, page, review, errors } = await startDouble('late', await newContext(), { showsSettings: false });
  const side = host.runtime.start({ origin: 'side' });
  await recordGoal(host.runtime, host.agent, 'Build it');
  await recordGoal(host.runtime, side, 'Explain it');
  await page.evaluate((id) => window.double.showBeside(id), side.id);
  const [source, beside] = [host.agent, side].map(({ id }) => page.locator(`[data-conversation-session="${id}"]`));
  const composer = beside.getByRole('textbox', { name: 'Composer' });

  async function correctIn(area) {
    await area.locator('header').first().getByRole('button', { name: 'Requirements' }).click();
    await area.locator('header').first().getByRole('button', { name: 'Correct this' }).click();
  }
  async function assertCorrectsSide() {
    await composer.fill('');
    await correctIn(beside);
    await eventually(async () => assert.match(await composer.inputValue(), /^Correction/));
    await eventually(async () => assert.ok(await composer.evaluate((field) => field === document.activeElement)));
  }
  const planFields = () =>
    source.locator('plan-review-panel textarea').evaluateAll((fields) => fields.map(({ value }) => value).join(''));

  await assertCorrectsSide();
  await review(planQuestion('Review it', { detail: '# Plan\n\nDeploy on Friday.' }));
  await assertCorrectsSide();
  assert.is(await planFields(), '');
  await correctIn(source);
  await eventually(async () => assert.match(await planFields(), /^Correction/));
  assert.equal(errors, []);
});

test.run();
