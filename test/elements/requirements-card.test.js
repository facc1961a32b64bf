import * as assert from 'uvu/assert';
import { sampleItems, sampleRecord } from '../../demo/sections/clarify-states.ts';
import { assertAccessible } from '../support/browser.js';
import { usePages } from '../support/page.js';
import { useRequirementsHosts } from '../support/requirements-host.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('editing in the requirements card');
const pages = usePages(test);
const start = useRequirementsHosts(test);

const FIRST = { goal: 'Add search', constraints: ['Keep the API', 'No new packages'], questions: ['Fuzzy?'] };

async function recorded() {
  const rig = start();
  const session = rig.session();
  session.say('Add search');
  await session.record(FIRST);
  return { ...session, rig };
}

async function mount(page, properties) {
  await page.evaluate((values) => {
    const provider = document.createElement('review-kit-provider');
    if (values.sessionId) provider.client = new window.kit.HostClient();
    provider.append(Object.assign(document.createElement('requirements-card'), { open: true, ...values }));
    document.querySelector('main').append(provider);
  }, properties);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const field = page.getByRole('textbox');
  return {
    ...{ page, button, field },
    sees: (text) => page.getByText(text).waitFor(),
    hasFocus: (control) => eventually(async () => assert.ok(await control.evaluate((node) => node.matches(':focus')))),
    async type(opener, text) {
      await button(opener).click();
      await field.fill(text);
    },
  };
}

/** A card in a tab of its own, on the session's host. */
async function tabOn({ rig, sessionId }) {
  const page = await pages.open();
  await page.route('**/api/review-kit/**', async (route) => {
    const sent = route.request();
    const init = { method: sent.method(), headers: { 'content-type': 'application/json' }, body: sent.postData() };
    const reply = await rig.host.fetch(new Request(sent.url(), init));
    await route.fulfill({ status: reply.status, json: await reply.json() });
  });
  return mount(page, { sessionId });
}

const constraintsOf = async (session) => (await session.view()).current.constraints;

test('the keyboard edits, adds, removes and restores, and focus is never dropped', async () => {
  const session = await recorded();
  const { page, button, field, sees, hasFocus } = await tabOn(session);
  await button('Edit: Keep the API').press('Enter');
  await hasFocus(field);
  await page.keyboard.press('Escape');
  await hasFocus(button('Edit: Keep the API'));
  await page.keyboard.press('Enter');
  await hasFocus(field);
  await page.keyboard.type(' <b>as is</b>');
  await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await assertAccessible(page, 'requirements-card');
  assert.equal(await constraintsOf(session), FIRST.constraints);
  await page.keyboard.press('Enter');
  await hasFocus(button('Edit: Keep the API <b>as is</b>'));
  await sees('The agent is told before its next step');

  await button('Remove: Keep the API <b>as is</b>').press('Enter');
  await hasFocus(button('Edit: No new packages'));
  await page.getByText('Removed by you (1)').press('Enter');
  await button('Restore: Keep the API <b>as is</b>').press('Enter');
  await hasFocus(button('Edit: Keep the API <b>as is</b>'));

  await button('Add to Out of scope').press('Enter');
  await field.fill('x'.repeat(401));
  await page.keyboard.press('Enter');
  await sees('401 characters. The limit is 400.');
  await field.fill('Ranking');
  await page.keyboard.press('Enter');
  await hasFocus(button('Add to Out of scope'));
  const { constraints, outOfScope } = (await session.view()).current;
  assert.equal([constraints, outOfScope], [['No new packages', 'Keep the API <b>as is</b>'], ['Ranking']]);
});

test('a double click removes one item', async () => {
  const session = await recorded();
  const { button, sees } = await tabOn(session);
  await button('Remove: Keep the API').dblclick({ delay: 100 });
  await sees('Removed by you (1)');
  assert.equal(await constraintsOf(session), ['No new packages']);
});

test('typing goes on through a new order and a dropped item, and outlives closing, a reload and a failed save', async () => {
  const session = await recorded();
  const { page, button, field, sees, type } = await tabOn(session);
  await type('Edit: No new packages', 'Only');
  await session.record({ ...FIRST, constraints: ['No new packages', 'Be quick', 'Keep the API'] });
  await sees('Be quick');
  await page.keyboard.type(' small');
  await session.record({ goal: 'Add search' });
  await sees('no longer in the record');
  await page.keyboard.type(' packages');
  await page.keyboard.press('Escape');
  await field.waitFor({ state: 'hidden' });

  await page.reload();
  await mount(page, { sessionId: session.sessionId });
  assert.is(await field.inputValue(), 'Only small packages');
  await page.route('**/requirements/edit', (route) => route.abort(), { times: 1 });
  await button('Save').click();
  await page.getByRole('alert').getByText('Not saved.').waitFor();
  await button('Save').click();
  await field.waitFor({ state: 'detached' });
  assert.equal(await constraintsOf(session), ['Only small packages']);
  assert.not.match(await page.evaluate(() => JSON.stringify(localStorage)), 'packages');
});

test("the second of two tabs sees the first one's words before it replaces them", async () => {
  const session = await recorded();
  const [first, second] = [await tabOn(session), await tabOn(session)];
  await second.type('Edit: Keep the API', 'Second');
  await first.type('Edit: Keep the API', 'First');
  await first.button('Save').click();
  await first.sees('Your own');
  await second.button('Save').click();
  await second.sees('Save again to replace it');
  await second.sees('It now reads: “First”');
  assert.equal([await second.field.inputValue(), (await constraintsOf(session))[0]], ['Second', 'First']);
  await second.button('Save').click();
  await first.button('Edit: Second').waitFor();
});

test("the card shows the agent's goal for a later request, and one press begins that task", async () => {
  const session = await recorded();
  for (const text of ['Add search', 'Keep the API']) await session.act('confirm', text, { isConfirmed: true });
  session.say('Now fix the login');
  await session.record({ goal: 'Fix the login' });
  const { page, button, sees, hasFocus } = await tabOn(session);
  await sees('The agent now reads the goal as: “Fix the login”');
  assert.is(await page.getByText('From an earlier request').count(), 2);
  await assertAccessible(page, 'requirements-card');
  await button('New task').press('Enter');
  await sees('Removed by you (2)');
  await hasFocus(button('Edit: Fix the login'));
  assert.equal([await constraintsOf(session), await button('Same task').count()], [[], 0]);
});

test('a record alone is read-only, and with items each change is an event that can fail', async () => {
  const english = (text) => text;
  const { page, button, sees } = await mount(await pages.open(), { record: sampleRecord(english, 2), inline: true });
  await sees('You have not confirmed it');
  assert.equal((await page.getByRole('term').allInnerTexts()).slice(0, 3), ['Assumptions', 'Open questions', 'Goal']);
  assert.is(await page.getByRole('button', { name: /^Edit/ }).count(), 0);

  await page.locator('requirements-card').evaluate((card, items) => {
    card.items = items;
    card.addEventListener('requirements-change', (event) => {
      window.change = event.detail;
      event.waitUntil(Promise.reject(new Error('The disk is full.')));
    });
  }, sampleItems(english));
  await sees('The agent claims in turn 2: met.');
  await button('Edit: 100').waitFor();
  await page.getByRole('checkbox').click();
  await sees('Not saved. The disk is full.');
  const { action, item, isTicked } = await page.evaluate(() => window.change);
  assert.equal(
    [action, item.id, isTicked, await page.getByRole('checkbox').isChecked()],
    ['tick', 'acceptance-0', true, false],
  );
  await assertAccessible(page, 'requirements-card');
});

test.run();
