import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { button, listed, rowOf, tick, useRestorePages } from '../support/restore-page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('restoring, undoing and clearing');
const { project, show, track } = useRestorePages(test);

const contents = (rig) => ['a.txt', 'b.txt', 'out/new.txt'].map(rig.read);
const CHANGES = { 'a.txt': 'two', 'b.txt': 'two', 'out/new.txt': 'new' };
const BEFORE = ['one', 'one', undefined];
const AFTER = ['two', 'two', 'new'];
const closed = (page) => page.getByRole('dialog').waitFor({ state: 'hidden' });
const confirm = (page) => button(page, 'Restore').click();

async function changedProject() {
  const rig = project({ files: { 'a.txt': 'one', 'b.txt': 'one' } });
  await rig.session.turn(CHANGES);
  return rig;
}

function showSession(rig) {
  const sessionId = rig.session.id;
  return show(rig, {
    'restore-button': { target: { kind: 'before', sessionId, turn: 1 } },
    'restore-notice': { sessionId },
    'restore-dialog': {},
  });
}

async function openDialog(rig) {
  const page = await showSession(rig);
  await button(page, 'Restore to before this turn').click();
  await tick(page, 'a.txt').waitFor();
  return page;
}

async function restored(rig) {
  const page = await openDialog(rig);
  await confirm(page);
  await closed(page);
  return page;
}

test('the dialog changes nothing until it is confirmed, and then only what is ticked', async () => {
  const rig = await changedProject();
  const page = await openDialog(rig);
  await assertAccessible(page);
  await page.keyboard.press('Escape');
  await button(page, 'Restore to before this turn').and(page.locator(':focus')).waitFor();
  assert.equal(contents(rig), AFTER);

  await page.keyboard.press('Enter');
  await tick(page, 'Restore files').uncheck();
  await page.keyboard.press('Control+Enter');
  assert.ok(await button(page, 'Restore').isDisabled());
  await tick(page, 'Restore files').check();
  await tick(page, 'b.txt').uncheck();
  await Promise.all([1, 2, 3].map(() => page.keyboard.press('Control+Enter')));
  await closed(page);
  assert.equal(contents(rig), ['one', 'two', undefined]);
  assert.not.ok(existsSync(join(rig.project, 'out')));
  assert.is(page.routes.filter((route) => route === 'checkpoints/restore').length, 1);
  await page.getByText('Restored 2 files. Kept 1 file as it was.').waitFor();
});

test('a file that changes while the dialog is open stops the restore, and is then listed as kept', async () => {
  const rig = await changedProject();
  const page = await openDialog(rig);
  rig.write('a.txt', 'mine');
  await confirm(page);
  await page.getByRole('alert').getByText('has changed since the files were listed').waitFor();
  assert.equal(contents(rig), ['mine', 'two', 'new']);
  await eventually(async () => assert.equal((await listed(page))['Kept, unless you tick it'], ['[ ] a.txt']));
  await confirm(page);
  await closed(page);
  assert.equal(contents(rig), ['mine', 'one', undefined]);
});

test('the dialog waits for an agent in the same folder', async () => {
  const rig = await changedProject();
  const other = rig.open();
  other.begin();
  const page = await openDialog(rig);
  assert.ok(await button(page, 'Restore').isDisabled());
  other.end();
  await confirm(page);
  await closed(page);
  assert.equal(contents(rig), BEFORE);
});

test('Undo restore outlives a restart, and returns everything in one click', async () => {
  const first = await changedProject();
  await (await restored(first)).close();
  assert.equal(contents(first), BEFORE);
  const rig = track(await first.restart());
  const page = await showSession(rig);
  await button(page, 'Undo restore').waitFor();
  await assertAccessible(page);
  await button(page, 'Undo restore').dblclick();
  await page.getByText('The restore was undone.').waitFor();
  assert.equal(contents(rig), AFTER);
  assert.is(await button(page, 'Undo restore').count(), 0);
  await button(page, 'Dismiss').and(page.locator(':focus')).waitFor();
});

test('an undo that would lose newer work shows its preview, and keeps that work', async () => {
  const rig = await changedProject();
  const page = await restored(rig);
  rig.write('a.txt', 'mine');
  await button(page, 'Undo restore').click();
  assert.equal(await listed(page), {
    'Comes back': ['[x] b.txt', '[x] out/new.txt'],
    'Kept, unless you tick it': ['[ ] a.txt'],
  });
  assert.equal(contents(rig), ['mine', 'one', undefined]);
  await confirm(page);
  await closed(page);
  assert.equal(contents(rig), ['mine', 'two', 'new']);
});

test("an undo lists the agent's later work as ticked, and says that it is replaced", async () => {
  const rig = await changedProject();
  const page = await restored(rig);
  await rig.session.turn({ 'a.txt': 'three' });
  await button(page, 'Undo restore').click();
  await rowOf(page, 'a.txt').getByText('This replaces later work').waitFor();
  await confirm(page);
  await closed(page);
  assert.equal(contents(rig), AFTER);
});

test('newer work that the person overwrote in an undo can be had back', async () => {
  const rig = await changedProject();
  const page = await restored(rig);
  rig.write('a.txt', 'mine');
  await button(page, 'Undo restore').click();
  await tick(page, 'a.txt').check();
  await confirm(page);
  await closed(page);
  assert.equal(contents(rig), AFTER);
  await button(page, 'Undo restore').click();
  await eventually(() => assert.equal(contents(rig), ['mine', 'one', undefined]));
});

test('an undo while an agent works says so, and works afterwards', async () => {
  const rig = await changedProject();
  const page = await restored(rig);
  rig.session.begin();
  await button(page, 'Undo restore').click();
  await page.getByRole('alert').getByText('An agent was working in this folder.').waitFor();
  rig.session.end();
  await button(page, 'Undo restore').click();
  await page.getByText('The restore was undone.').waitFor();
  assert.equal(contents(rig), AFTER);
});

/** A branch that lacks the turn which changed the files, and the target of a person who arrives at it. */
async function branchedProject() {
  const rig = project({ files: { 'a.txt': 'one', 'b.txt': 'one' } });
  await rig.session.turn();
  await rig.session.turn(CHANGES);
  const branch = rig.runtime.fork(rig.session, { turn: 2 });
  const target = { kind: 'branch', sessionId: branch.id, fromSessionId: rig.session.id };
  await eventually(async () => {
    const reply = await rig.post('checkpoints/preview', target);
    assert.ok(reply.ok, JSON.stringify(reply));
  });
  return { rig, target };
}

test("a branch's files are offered where they differ, and restored only through the dialog", async () => {
  const { rig, target } = await branchedProject();
  const page = await show(rig, { 'restore-offer': { target }, 'restore-dialog': {} });
  await page.getByText('3 files on disk are not as this branch left them.').waitFor();
  await assertAccessible(page);
  await button(page, "Use this branch's files…").click();
  await tick(page, 'a.txt').waitFor();
  assert.equal(contents(rig), AFTER);
  await confirm(page);
  await closed(page);
  assert.equal(contents(rig), BEFORE);
});

test("the person's own edits are no reason to offer a branch's files", async () => {
  const { rig, target } = await branchedProject();
  const page = await show(rig, { 'restore-offer': { target } });
  await page.getByText('as this branch left').waitFor();
  for (const path of Object.keys(CHANGES)) rig.write(path, 'mine');
  const preview = await rig.post('checkpoints/preview', target);
  assert.ok(preview.items.some(({ path }) => path === 'a.txt'));
  await page.locator('restore-offer').evaluate((offer, value) => (offer.preview = value), preview);
  await page.getByText('as this branch left').waitFor({ state: 'detached' });
});

test("Settings shows each project's disk, and clears one only once that is confirmed, also while switched off", async () => {
  const rig = await changedProject();
  await rig.post('settings', { checkpoints: false });
  const page = await show(rig, { 'review-kit-settings': {} });
  const usage = page.locator('checkpoint-usage');
  await usage.getByText(/^\s*Checkpoints use [\d.,]+ (?:B|KiB) of 5 GiB\.\s*$/).waitFor();
  assert.match(await usage.getByRole('listitem').textContent(), `${rig.project} · 1 turn`);
  await button(usage, 'Clear').press('Enter');
  await button(usage, 'Cancel').and(page.locator(':focus')).waitFor();
  await assertAccessible(page);
  await page.keyboard.press('Enter');
  await button(usage, 'Clear').and(page.locator(':focus')).waitFor();
  assert.is((await rig.get('checkpoints/usage')).projects.length, 1);

  await page.keyboard.press('Enter');
  await button(usage, 'Clear permanently').click();
  await usage.getByText('No project has checkpoints.').and(page.locator(':focus')).waitFor();
  assert.equal((await rig.get('checkpoints/usage')).projects, []);
  assert.equal(contents(rig), AFTER);
});

test('Settings says when checkpoints are paused, and no longer once there is room', async () => {
  const rig = project({ files: { 'a.txt': 'one' }, limits: { bytes: 100 } });
  const page = await show(rig, { 'checkpoint-usage': {} });
  await page.getByText('No project has checkpoints.').waitFor();
  await rig.session.turn({ 'a.txt': 'two' });
  await page.getByRole('alert').getByText('Checkpoints are paused').waitFor();
  await button(page, 'Clear').click();
  await button(page, 'Clear permanently').click();
  await page.getByText('Checkpoints are paused').waitFor({ state: 'detached' });
});

test.run();
