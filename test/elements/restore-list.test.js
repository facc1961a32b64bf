import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { assertAccessible } from '../support/browser.js';
import { button, listed, rowOf, tick, useRestorePages } from '../support/restore-page.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('restore-list');
const { project, show } = useRestorePages(test);
const KEPT = 'Kept, unless you tick it';

const before = (rig, turn = 1) => ({ kind: 'before', sessionId: rig.session.id, turn });
const showList = (rig, options) => show(rig, { 'restore-list': { target: before(rig) } }, options);
const ofList = (page, read) => page.locator('restore-list').evaluate(read);
const chosen = (page) => ofList(page, (list) => list.choice?.paths.sort());
const refresh = (page) => ofList(page, (list) => list.refresh());

/** A turn that edits, deletes, adds and touches what is not saved, after which the person edits one of its files. */
async function mixedTurn() {
  const files = { 'a.txt': 'one\n', 'gone.txt': 'old', 'both.txt': 'one', '.gitignore': '*.log', 'run.log': 'x' };
  const rig = project({ files });
  await rig.session.turn((agent) =>
    agent.shell((folder) => {
      for (const path of ['a.txt', 'both.txt', 'out/new.txt', 'run.log']) rig.write(path, 'two\n');
      rmSync(join(folder, 'gone.txt'));
    }),
  );
  rig.write('both.txt', 'mine');
  return rig;
}

test('it lists what comes back, goes, is kept and cannot be restored, each with its reason', async () => {
  const page = await showList(await mixedTurn());
  assert.equal(await listed(page), {
    'Comes back': ['[x] a.txt', '[x] gone.txt'],
    Goes: ['[x] out/new.txt'],
    [KEPT]: ['[ ] both.txt'],
    'Cannot be restored': ['[ ] run.log'],
  });
  assert.ok(await tick(page, 'Restore files').isChecked());
  assert.ok(await tick(page, 'run.log').isDisabled());
  assert.match(await rowOf(page, 'both.txt').textContent(), 'You, a program or another session changed it too.');
  assert.match(await rowOf(page, 'run.log').textContent(), 'Ignored files are not saved.');
  assert.equal(await chosen(page), ['a.txt', 'gone.txt', 'out', 'out/new.txt']);
  await assertAccessible(page);
});

test('the ticks work by keyboard, and each change is announced with the choice', async () => {
  const page = await showList(await mixedTurn());
  const announced = () => page.evaluate(() => window.events.at(-1).detail.choice?.paths.sort());
  await tick(page, 'both.txt').press('Space');
  await tick(page, 'Comes back').press('Space');
  assert.equal(await announced(), ['both.txt', 'out', 'out/new.txt']);
  await tick(page, 'Restore files').press('Space');
  assert.equal([await announced(), await chosen(page)], [undefined, undefined]);
  await page.getByText('The files stay as they are').waitFor();
  await tick(page, 'Restore files').press('Space');
  assert.equal(await announced(), ['both.txt', 'out', 'out/new.txt']);
});

test('a refresh keeps the ticks, except on a file that has changed since', async () => {
  const rig = await mixedTurn();
  const page = await showList(rig);
  await tick(page, 'both.txt').check();
  await tick(page, 'gone.txt').uncheck();
  await refresh(page);
  assert.equal(await chosen(page), ['a.txt', 'both.txt', 'out', 'out/new.txt']);
  rig.write('both.txt', 'mine, and newer');
  rig.write('a.txt', 'mine too');
  await refresh(page);
  assert.equal(await chosen(page), ['out', 'out/new.txt']);
});

test('another target starts afresh, and has no choice until its own preview has come', async () => {
  const rig = project({ files: { 'a.txt': 'one' } });
  await rig.session.turn({ 'a.txt': 'two' });
  await rig.session.turn({ 'a.txt': 'three' });
  const page = await showList(rig);
  await tick(page, 'a.txt').uncheck();
  const meanwhile = await ofList(page, async (list) => {
    list.target = { ...list.target, turn: 2 };
    const standing = [list.isSettled, list.choice];
    await list.settled();
    return standing;
  });
  assert.equal([meanwhile, await chosen(page)], [[false, undefined], ['a.txt']]);
});

test("a diff goes from now to then, and a private file's content is read only on demand", async () => {
  const rig = project({ files: { '.gitignore': '.env', '.env': 'KEY=old\n' } });
  await rig.session.turn({ '.env': 'KEY=new\n' });
  const page = await showList(rig);
  assert.equal(await listed(page), { [KEPT]: ['[ ] .env'] });
  assert.not.ok(await tick(page, 'Restore files').isChecked());
  assert.not.ok(page.routes.includes('checkpoints/content'));

  await page.route('**/checkpoints/content*', (route) => route.abort(), { times: 2 });
  await button(page, 'Diff').click();
  await page.getByRole('alert').getByText('The file could not be read.').waitFor();
  await button(page, 'Try again').click();
  await eventually(async () => {
    const lines = await page
      .locator('code-diff')
      .getByText(/KEY=(?:old|new)/)
      .allTextContents();
    assert.equal(lines, ['KEY=new', 'KEY=old']);
  });
  await assertAccessible(page);
});

test('modes and links are worded, and odd names stay visible text', async () => {
  const odd = ['<img src=x>', 'a\nb', 'exe\u202etxt.sh'];
  const rig = project({ files: { 'run.sh': 'x' } });
  chmodSync(join(rig.project, 'run.sh'), 0o600);
  symlinkSync('run.sh', join(rig.project, 'link'));
  await rig.session.turn((agent) =>
    agent.shell((folder) => {
      chmodSync(join(folder, 'run.sh'), 0o755);
      rmSync(join(folder, 'link'));
      for (const name of odd) rig.write(name, 'x');
    }),
  );
  const page = await showList(rig);
  assert.equal((await listed(page)).Goes, ['[x] <img src=x>', '[x] a<U+000A>b', '[x] exe<U+202E>txt.sh']);
  assert.match(await rowOf(page, 'run.sh').textContent(), 'Permissions 755 → 600');
  assert.match(await rowOf(page, 'link').textContent(), 'Link to run.sh');
  assert.equal(await chosen(page), [...odd, 'link', 'run.sh'].sort());
});

test('with nothing to restore the checkbox is off, and a refused folder or a gap is named', async () => {
  const talked = project();
  await talked.session.turn();
  const page = await showList(talked);
  await page.getByText('Nothing to restore').waitFor();
  assert.equal([await tick(page, 'Restore files').isChecked(), await chosen(page)], [false, undefined]);

  const remote = project();
  remote.session.isRemote = true;
  await remote.session.turn({ 'a.txt': 'x' });
  const refusal = "This folder gets no checkpoints: the session's files are on another machine.";
  await (await showList(remote)).getByText(refusal).waitFor();

  const paused = project();
  await paused.post('settings', { checkpoints: false });
  for (const content of ['x', 'y']) await paused.session.turn({ 'a.txt': content });
  await paused.post('settings', { checkpoints: true });
  await paused.session.turn({ 'b.txt': 'x' });
  const withGap = await showList(paused);
  await withGap.getByText('Turns 1–2 have no checkpoint, so their changes stay').waitFor();
  assert.equal(await chosen(withGap), ['b.txt']);
});

test('after a commit it says that HEAD has moved, and one tick takes all the files', async () => {
  const rig = project({ files: { 'a.txt': 'one', 'b.txt': 'one' } });
  const git = (...words) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...words], { cwd: rig.project });
  git('init', '-q');
  git('commit', '-q', '--allow-empty', '-m', 'First');
  await rig.session.turn({ 'a.txt': 'two', 'b.txt': 'two' });
  git('commit', '-q', '--allow-empty', '-m', 'Second');
  const page = await showList(rig);
  await page.getByText('Commits are never rewound.').waitFor();
  assert.is(await chosen(page), undefined);
  await tick(page, KEPT).check();
  assert.equal([await tick(page, 'Restore files').isChecked(), await chosen(page)], [true, ['a.txt', 'b.txt']]);
});

test('a busy folder is named, and the list follows when the agent has stopped', async () => {
  const rig = project();
  await rig.session.turn({ 'a.txt': 'x' });
  rig.session.begin();
  await rig.session.write('b.txt', 'x');
  const page = await showList(rig);
  await page.getByText('An agent is working in this folder.').waitFor();
  assert.ok(await ofList(page, (list) => list.isBusy));
  await rig.session.write('c.txt', 'x');
  rig.session.end();
  await page.getByText('An agent is working in this folder.').waitFor({ state: 'detached' });
  assert.equal(await chosen(page), ['a.txt', 'b.txt', 'c.txt']);
});

test('a failed preview is no empty list, is worded in Chinese too, and can be tried again', async () => {
  const rig = project();
  await rig.session.turn({ 'a.txt': 'x' });
  await rig.post('settings', { checkpoints: false });
  const page = await showList(rig);
  await page.getByRole('alert').getByText('“Checkpoints” is not available. Switched off in Settings.').waitFor();
  assert.is(await page.getByRole('checkbox').count(), 0);
  await page.evaluate(() => (document.documentElement.lang = 'zh-CN'));
  await page.getByRole('alert').getByText('“检查点”不可用。已在设置中关闭。').waitFor();
  await rig.post('settings', { checkpoints: true });
  await button(page, '再试一次').click();
  await tick(page, '还原文件').and(page.locator(':focus')).waitFor();
});

test('of 20,000 paths it draws a few, finds any, and chooses them all', async () => {
  const page = await show(project(), { 'restore-list': {} });
  await ofList(page, (list) => {
    const now = { kind: 'file', hash: 'x', size: 1, mode: 0o644 };
    const items = Array.from({ length: 20_000 }, (_, index) => ({
      path: `part-${index % 100}/file-${index}.txt`,
      now,
      wanted: { kind: 'absent' },
    }));
    list.preview = { id: 'many', items, gaps: [], hasHeadMoved: false, isBusy: false };
  });
  const count = () => ofList(page, (list) => list.choice.paths.length);
  await page.getByText('20,000 files').waitFor();
  assert.equal([await page.getByRole('listitem').count(), await count()], [20, 20_000]);
  await button(page, 'Show more (19,980 left)').press('Enter');
  await page.getByRole('listitem').nth(20).locator('input:focus').waitFor();

  await page.getByRole('searchbox').fill('PART-99/');
  await tick(page, 'Goes').uncheck();
  await page.getByRole('searchbox').fill('file-19999');
  await tick(page, 'part-99/file-19999.txt').check();
  await page.getByText('19,801 of 20,000 files').waitFor();
  assert.is(await count(), 19_801);
});

test('no other control has a name that holds a public one, whatever the files are called', async () => {
  const rig = project();
  await rig.session.turn({ 'Retry.ts': 'x', 'Undo restore.md': 'x', 'Fork and send': 'x' });
  const page = await show(rig, { 'restore-dialog': { target: before(rig), open: true } });
  await tick(page, 'Retry.ts').waitFor();
  assert.is(await page.getByRole('checkbox', { name: 'Restore files' }).count(), 1);
  const names = /retry|undo restore|restore files|fork and send|edit message/i;
  assert.is(await page.getByRole('button', { name: names }).count(), 0);
});

test.run();
