import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { recordsIn } from '../support/host.js';
import * as old from '../support/legacy-home.js';
import { Panel } from '../support/panel.js';
import { composerOf, send, transcriptOf, useDsh } from '../support/real-dsh.js';
import { reviewText } from '../support/reviews.js';
import { askPlanReview, call, say, textOf } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('the whole kit in real DSH', { timeout: 240_000 });
const { model, dsh, request, script, newPage, newSession, kit, settled } = await useDsh(test);

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const lastResult = ({ messages }) => JSON.parse(textOf(messages.findLast(({ role }) => role === 'tool')));
const usedSessions = async () => (await dsh.api('session.list', {})).items.filter(({ blank }) => !blank);
const waitForComposerFocus = (page) => composerOf(page).and(page.locator(':focus')).waitFor();

async function assertAbove(upper, lower) {
  const [above, below] = await Promise.all([upper.boundingBox(), lower.boundingBox()]);
  assert.ok(above.height > 0 && below.height > 0 && above.y + above.height <= below.y);
}

test('a session from before the switch goes on with its switch, record, note and approved lesson', async () => {
  model.title = 'Greenhouse rota';
  const { sessionId } = await dsh.api('session.create', { workspaceId: dsh.workspaceId });
  script(say('Rota done.'));
  await dsh.prompt(sessionId, 'Nobody works on holidays.');
  const asked = (await settled(sessionId, 1)).find(({ type }) => type === 'user/message');
  await dsh.stopOnceSaved();
  const files = old.everything(sessionId, { sourceVersion: asked.data.id });
  old.writeHome(files, dsh.home);
  const before = old.fingerprint(dsh.home, Object.keys(files));
  await dsh.start();

  const page = await newPage();
  await button(page, 'Settings').click();
  await page.getByText('Review kit', { exact: true }).click();
  const imported = page.locator('review-kit-settings .imports');
  await imported
    .getByRole('listitem')
    .filter({ hasText: /Lessons.*\s3\s/s })
    .waitFor();
  assert.match(await imported.innerText(), /checkEvery: 9[^]*Session reviews\s+2\s+dsh-thinking-review\/reviews\.json/);
  await assertAccessible(page, 'review-kit-settings');
  await page.keyboard.press('Escape');

  await button(page, 'Reviews').click();
  await page.getByRole('tab', { name: 'Memories 3 awaiting approval' }).click();
  assert.equal(recordsIn(dsh.dataDir, 'memories'), []);
  await page.getByRole('checkbox', { name: 'Remember item 1' }).check();
  await assertAccessible(page, 'reviews-page');
  await button(page, 'Write selected').click();
  await page.getByRole('button', { name: 'From the review of “Greenhouse rota”' }).waitFor();

  await page.getByRole('treeitem').getByText('Greenhouse rota').click();
  await page.locator('ysk-note').getByText('周日没有人值班。').waitFor();
  await page.getByRole('switch', { name: 'Follow-up clarification', checked: true }).waitFor();
  script(call('mood_requirements', { action: 'read' }));
  await send(page, 'continue');
  const sent = JSON.stringify((await request(0)).messages);
  for (const text of [
    '# Clarify before acting',
    'Skip public holidays in the rota',
    'Holidays come from holidays.json.',
  ])
    assert.match(sent, text);
  assert.not.match(sent, /提醒按当地时间发送|one week first|删除旧的排班表/);
  assert.equal(lastResult(await request(1)).requirements, old.oldContract(sessionId, { sourceVersion: asked.data.id }));
  assert.equal(old.fingerprint(dsh.home, Object.keys(files)), before);
  await settled(sessionId, 2);
});

test('after every feature was used and the kit removed, every session opens and goes on', async () => {
  const earlier = await usedSessions();
  model.title = 'Everything';
  await kit('observer/settings', { model: null, language: 'auto' });
  const page = await newSession();
  await page.getByRole('switch', { name: 'Follow-up clarification' }).click();
  await page.getByRole('switch', { checked: true }).waitFor();
  script(
    call('ask_user_question', { questions: [{ id: 'db', question: 'Which database?' }] }),
    call('mood_requirements', { action: 'read' }),
    (asked) =>
      call('mood_requirements', {
        ...{ action: 'record', expectedRevision: 0, sourceVersion: lastResult(asked).sourceVersion },
        requirements: { goal: 'Build the store' },
      }),
    askPlanReview('# Store\n\nUse one table.'),
    call('write', { file_path: 'store.sql', content: 'x' }),
    say('Built.'),
  );
  await send(page, 'Build the store');
  await button(page, 'Use defaults').click();
  const panel = await new Panel(page).ready();
  await panel.comment('one table', 'Call it orders');
  await panel.button('Accept with notes').click();
  await page.getByText('Built.').waitFor();

  model.reset([], [say('learn: The table has no index.')]);
  await button(page, 'You should know').click();
  await button(page, 'Check now').click();
  await page.locator('ysk-note').getByText('The table has no index.').waitFor();
  await page.keyboard.press('Escape');

  script(say(reviewText(['Tables are plural.'])), say('Indexed.'), say('Indexed twice.'));
  await button(page, 'Review session').click();
  await button(page, 'Write all').click();
  const note = page.locator('ysk-note');
  await eventually(() => assertAbove(note, page.getByText('1 memory written.')));
  await waitForComposerFocus(page);
  await send(page, 'Add an index');
  await page.getByText('Indexed.').waitFor();
  const retry = button(page.locator('[data-turn-tail="3"]'), 'Retry');
  await eventually(() => assertAbove(retry, note));
  await retry.click();
  await page.getByText('Indexed twice.').waitFor();
  script(say('Shop built.'));
  await button(page, 'Edit message').first().click();
  await page.getByRole('textbox', { name: 'Message', exact: true }).fill('Build the shop');
  await button(page, 'Fork and send').click();
  await page.getByText('Shop built.').waitFor();
  await waitForComposerFocus(page);
  for (const used of ['plans', 'clarify', 'requirements', 'observer-sessions', 'reviews', 'memories', 'branches'])
    assert.ok(readdirSync(join(dsh.dataDir, used)).length > 0, used);

  const sessions = await usedSessions();
  const logs = await Promise.all(sessions.map(({ sessionId }) => settled(sessionId)));
  assert.is(sessions.length, earlier.length + 3);
  await page.close();
  await dsh.stopOnceSaved();
  await dsh.plugin(['remove', 'dsh-review-kit']).start();

  const plain = await newPage();
  await plain.getByRole('treeitem').getByText('Everything', { exact: true }).click();
  await plain.getByText('Indexed.').waitFor();
  assert.is(await plain.locator('clarify-toggle, retry-button').count(), 0);
  for (const [index, { sessionId }] of sessions.entries()) {
    assert.equal((await settled(sessionId)).slice(0, logs[index].length), logs[index]);
    script(say('Still here.'));
    await dsh.prompt(sessionId, 'Are you there?');
    assert.match(transcriptOf(await request(0)).join('\n'), /(?:Built|Rota done|Shop built)\.[^]*Are you there\?/);
    await eventually(async () => assert.match(JSON.stringify(await settled(sessionId)), 'Still here.'));
  }
});

test.run();
