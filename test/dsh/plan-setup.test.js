import * as assert from 'uvu/assert';
import { Panel } from '../support/panel.js';
import { PNG, widthOf } from '../support/pictures.js';
import { useDsh } from '../support/real-dsh.js';
import { charactersIn, firstRequestSize } from '../support/request-cost.js';
import { askPlanReview, call, say, textOf } from '../support/scripted-model.js';
import { suite } from '../support/suite.js';

const test = suite('plan review with no set-up, in real DSH', { timeout: 90_000 });
const { model, dsh, converse, request, script, kit, settled } = await useDsh(test);

const systemOf = ({ messages }) => textOf(messages[0]);

async function firstRequest(agentPreset, ...steps) {
  script(...steps, say('Done.'));
  const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId, agentPreset });
  await dsh.prompt(sessionId, 'Add rate limits');
  const first = await request(0);
  await settled(sessionId, 1);
  return first;
}

test('the agent is told how and when to ask, in the same words at every step', async () => {
  const first = await firstRequest(undefined, call('glob', { pattern: '*.md' }));
  for (const words of ['"[plan-review]"', '"path: ', '"Accept plan"', '"Revise plan"', 'not for small, clear tasks'])
    assert.ok(systemOf(first).includes(words), words);
  assert.is(systemOf(model.requests[1]), systemOf(first));
  assert.match(systemOf(await firstRequest('code')), '[plan-review]');
});

test('an agent that cannot ask is not told to', async () => {
  const { tools, messages } = await firstRequest('minimal');
  assert.not(tools.some((tool) => tool.function.name === 'ask_user_question'));
  assert.not.match(JSON.stringify(messages), 'plan-review');
});

test('all features together add at most 2,800 characters to a request, and none when they are off', async () => {
  const withFeatures = await firstRequest();
  const switches = ['planReview', 'requirements', 'memory'];
  const set = (isOn) => kit('settings', Object.fromEntries(switches.map((name) => [name, isOn])));
  await set(false);
  const without = await firstRequest();
  await set(true);
  assert.not.match(JSON.stringify([without.messages, without.tools]), /plan-review|mood_requirements|session_memory/);
  const added = charactersIn(withFeatures) - charactersIn(without);
  assert.ok(added > 0 && added <= 2800, `${added} characters`);
});

test('clarification adds at most 1,700 characters more', async () => {
  const added = (await firstRequestSize(dsh, model, { isClarifying: true })) - (await firstRequestSize(dsh, model));
  assert.ok(added > 0 && added <= 1700, `${added} characters`);
});

test("a plan's picture and the file that it links to show in DSH's page", async () => {
  const cart = dsh.write('src/cart.ts', 'export const items = [];\nexport const total = 0;\n');
  dsh.write('plans/mockup.png', PNG);
  dsh.write('plans/cart.md', `# Cart\n\nEdit [cart.ts:2](${cart}:2).\n\n![New checkout](./mockup.png)\n`);
  const page = await converse('Plan the cart', askPlanReview('path: plans/cart.md'));
  const { document } = await new Panel(page).ready();
  assert.is(await widthOf(document.getByRole('img', { name: 'New checkout' })), 2);
  await document.getByRole('link', { name: 'cart.ts:2' }).click();
  const viewer = page.getByRole('dialog', { name: 'cart.ts', exact: true });
  assert.is(await viewer.locator('[aria-current]').textContent(), 'export const total = 0;');
  await page.keyboard.press('Escape');
  await viewer.waitFor({ state: 'detached' });
  assert.equal([await document.isVisible(), page.context().pages().length], [true, 1]);
});

test.run();
