import { readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { recordsIn } from '../support/host.js';
import { Panel } from '../support/panel.js';
import { useDsh } from '../support/real-dsh.js';
import { askPlanReview, say } from '../support/scripted-model.js';
import { shownSettings } from '../support/settings-page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('stored data in real DSH', { timeout: 180_000 });
const { model, dsh, request, script, newPage, converse, kit, settled } = await useDsh(test);

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());
const kitFilesWith = (text) => filesIn(dsh.dataDir).filter((path) => `${path} ${readFileSync(path)}`.includes(text));

async function openSettings(page) {
  await button(page, 'Settings').click();
  await page.getByText('Review kit', { exact: true }).click();
  return page.locator('review-kit-settings');
}

/** A turn that is long enough for one check by the observer. */
async function longTurn(title) {
  script(...dsh.readingSteps(8), say('Read them all.'));
  const sessionId = await dsh.createSession(title);
  await dsh.prompt(sessionId, 'Go through the batches');
  await settled(sessionId, 1);
}

test('after its settings were cut short the kit calls no model and sends no memory, until the person decides', async () => {
  await kit('memories/save', { text: 'Deploy on Tuesdays.', project: '' });
  await kit('settings', { observer: false, memory: false });
  await dsh.stop();
  truncateSync(join(dsh.dataDir, 'settings/settings.json'), 25);
  await dsh.start();

  const page = await newPage();
  const settings = await openSettings(page);
  const { off, problems } = await shownSettings(page);
  assert.equal(Object.keys(off), ['requirements', 'memory', 'observer']);
  assert.match(off.observer, 'Off until you decide');
  assert.match(problems.join(), /A damaged file was set aside[^]*settings\.json\.damaged-/);
  await assertAccessible(page, 'review-kit-settings');
  await longTurn('Undecided');
  assert.is(model.observer.requests.length, 0);
  assert.not.match(JSON.stringify(model.requests), 'Tuesdays');

  await button(settings, 'Dismiss').click();
  for (const name of ['You should know', 'Memory']) {
    await settings.getByRole('switch', { name, exact: true }).click();
    await settings.getByRole('switch', { name, exact: true, checked: true }).waitFor();
  }
  await eventually(async () => assert.equal((await shownSettings(page)).problems, []));
  await longTurn('Decided');
  await eventually(() => assert.is(model.observer.requests.length, 1));
  assert.match(JSON.stringify(await request(0)), 'Tuesdays');
});

test('Settings lists the records of a deleted session, and deletes those alone once it is told to', async () => {
  async function reviewPlan(title) {
    model.title = title;
    const page = await converse('Plan it', askPlanReview(`# ${title}\n\nThe ${title} has one table.`));
    const panel = await new Panel(page).ready();
    await panel.comment('one table', `Unsent words on the ${title}`);
    const { sessionId } = await eventually(
      () =>
        recordsIn(dsh.dataDir, 'drafts').find((record) => JSON.stringify(record).includes(`on the ${title}`)) ??
        assert.unreachable(),
    );
    await page.close();
    return sessionId;
  }
  const [gone, archived] = [await reviewPlan('orchard'), await reviewPlan('vineyard')];
  await kit('clarify/switch', { sessionId: gone, enabled: true });
  await dsh.api('workspace.archiveSession', { sessionId: archived });
  assert.equal((await kit('gone-sessions')).sessions, []);
  await dsh.stop();
  const sessionsFolder = join(dsh.home, 'sessions');
  const log = readdirSync(sessionsFolder, { recursive: true }).find((name) => name.endsWith(gone));
  rmSync(join(sessionsFolder, log), { recursive: true });
  const before = filesIn(dsh.dataDir);
  await dsh.start();

  const page = await newPage();
  const settings = await openSettings(page);
  const row = settings.locator('.gone').getByRole('listitem');
  assert.match(await row.innerText(), new RegExp(`Plans · Drafts · Session state[^]*${gone}`));
  assert.is((await kit('gone-sessions/delete', { sessionIds: [gone, archived] })).error.code, 'SESSION_NOT_GONE');
  await button(row, 'Delete').dblclick();
  await assertAccessible(page, 'review-kit-settings');
  await page.keyboard.press('Enter');
  assert.equal(filesIn(dsh.dataDir), before);

  await button(row, 'Delete').click();
  await button(row, 'Delete permanently').click();
  await settings.getByRole('status').getByText('Deleted the records of 1 session.').waitFor();
  await eventually(async () =>
    assert.equal([kitFilesWith(gone), kitFilesWith('orchard'), await row.count()], [[], [], 0]),
  );
  assert.is(kitFilesWith('vineyard').length, 2);
});

test.run();
