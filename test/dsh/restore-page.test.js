import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { openSession } from '../support/dsh-page.js';
import { composerOf, send, useDsh } from '../support/real-dsh.js';
import { button, listed, tick } from '../support/restore-page.js';
import { call, fail, held, say } from '../support/scripted-model.js';
import { eventually, suite } from '../support/suite.js';

const test = suite("checkpoints in real DSH's page", { timeout: 120_000 });
const { dsh, script, converse, request, newPage, received, kit, settled } = await useDsh(test, { sharesTab: true });
const RESTORE = 'Restore to before this turn';
const OFFER = "Use this branch's files…";

const shell = (command) => call('bash', { command, description: 'Change files' });
const read = (name) => (existsSync(join(dsh.workspace, name)) ? readFileSync(join(dsh.workspace, name), 'utf8') : null);
const dialogOf = (page) => page.locator('restore-dialog').getByRole('dialog');
const cardOf = (page) => page.locator('restore-notice');

async function play(sessionId, turns) {
  for (const [index, steps] of turns.entries()) {
    script(...steps);
    await dsh.prompt(sessionId, `prompt ${index + 1}`);
    await settled(sessionId, index + 1);
  }
  script();
}

/** A session with one turn for each list of steps, and a page that shows it. */
async function session(title, ...turns) {
  const sessionId = await dsh.createSession(title);
  await play(sessionId, turns);
  return { sessionId, page: await openSession(await newPage(), title) };
}

async function confirm(page) {
  await button(dialogOf(page), 'Restore').click();
  await dialogOf(page).waitFor({ state: 'detached' });
}

test('files go back to before any turn with no branch, the agent is told, and Undo outlives a reload', async () => {
  await kit('settings', { branches: false });
  dsh.write('kept.txt', 'one');
  const { page } = await session(
    'In place',
    [shell('printf first > a.txt'), say('answer 1')],
    [shell('printf second > a.txt; printf two > kept.txt; printf new > new.txt'), fail()],
    [say('answer 3')],
  );
  dsh.write('kept.txt', 'mine');
  await page.getByText('answer 3').waitFor();
  await eventually(async () => assert.is(await button(page, RESTORE).count(), 2, 'the last turn changed nothing'));
  await button(page, RESTORE).last().click();
  assert.equal(await listed(page), {
    'Comes back': ['[x] a.txt'],
    Goes: ['[x] new.txt'],
    'Kept, unless you tick it': ['[ ] kept.txt'],
  });
  await assertAccessible(page, 'restore-dialog');
  await confirm(page);
  assert.equal(['a.txt', 'kept.txt', 'new.txt'].map(read), ['first', 'mine', null]);
  await composerOf(page).and(page.locator(':focus')).waitFor();

  script(say('answer 4'));
  await send(page, 'Go on');
  const note = (await received(0)).find((text) => text.includes('Files were restored'));
  for (const words of ['before turn 2', 'a.txt', 'new.txt', 'kept.txt']) assert.match(note, words);
  await page.getByText('answer 4').waitFor();

  await page.reload();
  await button(cardOf(page), 'Undo restore').waitFor();
  await eventually(async () => assert.is(await button(page, 'Undo restore').count(), 1));
  await button(page, 'Undo restore').click();
  await page.getByText('The restore was undone.').waitFor();
  assert.equal(['a.txt', 'kept.txt', 'new.txt'].map(read), ['second', 'mine', 'new']);
  await kit('settings', { branches: true });
});

test("moving between branches offers each one's files, and Undo stays within reach once its card has gone", async () => {
  const { page } = await session('Original', [shell('printf original > b.txt'), say('first answer')]);
  await button(page, 'Retry').click();
  await tick(page, 'b.txt').waitFor();
  script(shell('printf branch > c.txt'), say('second answer'));
  await button(page, 'Fork and send').click();
  await page.getByText('second answer').waitFor();
  await button(cardOf(page), 'Dismiss').click();
  assert.is(await button(page, OFFER).count(), 0);
  assert.equal(['b.txt', 'c.txt'].map(read), [null, 'branch']);
  await button(page.locator('restore-button'), 'Undo restore').click();
  assert.equal(await listed(page), { 'Comes back': ['[x] b.txt'] });
  await button(dialogOf(page), 'Cancel').click();

  await button(page, 'Previous branch').click();
  await page.getByText('2 files on disk are not as this branch left them.').waitFor();
  assert.equal(['b.txt', 'c.txt'].map(read), [null, 'branch']);
  await button(page, OFFER).click();
  await confirm(page);
  assert.equal(['b.txt', 'c.txt'].map(read), ['original', null]);
  await button(cardOf(page), 'Undo restore').waitFor();
  await eventually(async () => assert.is(await button(page, OFFER).count(), 0));

  await button(page, 'Next branch').click();
  await button(page, OFFER).click();
  await confirm(page);
  assert.equal(['b.txt', 'c.txt'].map(read), [null, 'branch']);

  // By DSH's own list, past an unrelated session. The offer has the place of the card of the earlier restore.
  await openSession(page, 'In place');
  await page.getByText('answer 4').waitFor();
  await openSession(page, 'Original');
  await button(page, OFFER).waitFor();
  await eventually(async () => assert.is(await cardOf(page).count(), 0));
  await button(page.locator('restore-offer'), 'Dismiss').click();
  await button(cardOf(page), 'Undo restore').waitFor();
});

test('a turn that was stopped while it waited for the model can be restored too', async () => {
  const waiting = held();
  const page = await converse('Start', shell('printf half > stopped.txt'), waiting);
  await request(1);
  await page.getByRole('button', { name: /^Stop/ }).click();
  await button(page, RESTORE).click();
  await tick(page, 'stopped.txt').waitFor();
  await confirm(page);
  assert.is(read('stopped.txt'), null);
  waiting.release(say('Too late.'));
});

test('a refused folder says so once', async () => {
  const { workspace } = await dsh.api('workspace.create', { path: dsh.base });
  const { sessionId } = await dsh.api('session.create', { workspaceId: workspace.workspaceId });
  await dsh.api('session.rename', { sessionId, title: 'At home' });
  await play(
    sessionId,
    [1, 2].map((turn) => [shell(`printf ${turn} > home.txt`), say(`answer ${turn}`)]),
  );
  const page = await newPage();
  const folder = page.getByRole('treeitem', { expanded: false });
  await eventually(async () => {
    if (await folder.count()) await folder.first().click();
    assert.ok(await page.getByRole('treeitem').getByText('At home', { exact: true }).isVisible());
  });
  await openSession(page, 'At home');
  await page.getByText('This folder gets no checkpoints: the folder is your home folder').waitFor();
  await page.getByText('answer 2').waitFor();
  await eventually(async () =>
    assert.equal([await page.locator('checkpoint-gap').count(), await button(page, RESTORE).count()], [1, 0]),
  );
});

test('after a kill in mid-restore the next start offers Finish or Undo, even with checkpoints off', async () => {
  const count = 1500;
  const folder = join(dsh.workspace, 'many');
  for (let index = 0; index < count; index++) dsh.write(`many/${index}.txt`, `file ${index}`);
  const sessionId = await dsh.createSession('Cut short');
  await play(sessionId, [[shell('rm many/*'), say('Removed.')]]);
  const { id, items } = await kit('checkpoints/preview', { kind: 'before', sessionId, turn: 1 });
  const restoring = kit('checkpoints/restore', { previewId: id, paths: items.map(({ path }) => path) });
  const hasEnded = restoring.then(
    () => true,
    () => false,
  );
  await eventually(() => assert.ok(readdirSync(folder).length > 0));
  await dsh.stop('SIGKILL');
  assert.not.ok(await hasEnded);

  await dsh.start();
  await kit('settings', { checkpoints: false });
  const page = await newPage();
  const offer = page.locator('restore-recovery');
  await offer.getByText('It was changing 1,500 files').waitFor();
  await button(offer, 'Undo').waitFor();
  await assertAccessible(page, 'restore-recovery');
  assert.ok(readdirSync(folder).length < count);
  await button(offer, 'Finish').click();
  await offer.getByText('The restore is finished.').waitFor({ timeout: 60_000 });
  assert.equal([readdirSync(folder).length, read('many/1499.txt')], [count, 'file 1499']);
  await button(offer, 'Dismiss').click();
  await kit('settings', { checkpoints: true });
});

test("Settings clears a project's checkpoints, and its turns then say so once", async () => {
  rmSync(join(dsh.workspace, 'many'), { recursive: true, force: true });
  const { page } = await session(
    'Cleared',
    ...[1, 2].map((turn) => [shell(`printf ${turn} > d.txt`), say(`answer ${turn}`)]),
  );
  await button(page, RESTORE).first().waitFor();
  await button(page, 'Settings').click();
  await page.getByText('Review kit').click();
  const row = page.locator('checkpoint-usage').getByRole('listitem').filter({ hasText: dsh.workspace });
  await button(row, 'Clear').click();
  await button(row, 'Clear permanently').click();
  await page.getByText('Cleared the checkpoints of workspace.').waitFor();
  await page.keyboard.press('Escape');
  await page.getByText("The 2 turns up to here have no checkpoint: the project's checkpoints were cleared.").waitFor();
  await eventually(async () => assert.equal([await button(page, RESTORE).count(), read('d.txt')], [0, '2']));
});

test.run();
