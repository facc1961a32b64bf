import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, readdirSync, readFileSync, statSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { scratch } from '../support/paths.js';
import { closeRestoreHosts, restoreHost, startRestoreProcess, succeeded, verdicts } from '../support/restores.js';
import { commitAll, git, sha256, statesOnDisk, writeFiles } from '../support/store.js';
import { suite } from '../support/suite.js';

const test = suite('what a restore does to files');
test.afterEach(closeRestoreHosts);

const SMALL_FILES = { store: { maxFileBytes: 1000 } };
const LARGE = 'x'.repeat(1001);

/** One turn, its restore and the undo of that, each exact. Resolves to the receipt. */
async function assertRoundTrip(rig, change) {
  const original = rig.tree();
  const turn = await rig.work(change);
  const changed = rig.tree();
  const receipt = await rig.restore(rig.before(turn));
  assert.equal(rig.tree(), original);
  await rig.undo(receipt);
  assert.equal(rig.tree(), changed);
  return receipt;
}

const packsOf = ({ dataDir }) =>
  readdirSync(join(dataDir, 'checkpoints'), { recursive: true })
    .filter((name) => name.endsWith('.pack'))
    .map((name) => join(dataDir, 'checkpoints', name));

test('edited, deleted and added files come back, and the receipt names them', async () => {
  const rig = restoreHost({ 'edited.txt': 'one', 'src/deleted.txt': 'two' });
  const receipt = await assertRoundTrip(rig, ({ write, remove }) => {
    write({ 'edited.txt': 'changed', 'new/added.txt': 'three' });
    remove('src');
  });
  assert.equal(receipt.written.toSorted(), ['edited.txt', 'src', 'src/deleted.txt']);
  assert.equal(receipt.removed.toSorted(), ['new', 'new/added.txt']);
  assert.equal([receipt.kind, receipt.kept, receipt.isUndone], ['before', [], false]);
});

test('bytes come back as they were, whatever their encoding or line endings, and no filter runs', async () => {
  const files = {
    'lf.txt': 'a\n$Id$\n',
    'crlf.txt': 'a\r\nb\r\n',
    'mixed.txt': 'a\r\nb\nc',
    'picture.png': Buffer.from('89504e470d0a1a0a00ff00fe', 'hex'),
    'gbk.c': Buffer.from('d6d0cec4', 'hex'),
    'wide.txt': Buffer.from('\uFEFF宽', 'utf16le'),
    empty: '',
  };
  const rig = restoreHost({ ...files, '.gitattributes': '* text=auto eol=crlf ident filter=mark\n' });
  const marker = join(scratch(), 'ran');
  commitAll(rig.project);
  for (const name of ['clean', 'smudge']) git(rig.project, 'config', `filter.mark.${name}`, `touch ${marker}; cat`);
  await assertRoundTrip(rig, Object.fromEntries(Object.keys(files).map((path) => [path, 'overwritten'])));
  assert.not.ok(existsSync(marker));
});

test('any name comes back as it was spelled', async () => {
  const names = [
    '说明.md',
    'two\nlines',
    'latin-\udce9.txt',
    'd\udcff/e\u0301',
    '\u00e9',
    '-rf',
    'a\\b',
    'n'.repeat(255),
  ];
  const rig = restoreHost(Object.fromEntries([...names, '__proto__'].map((name) => [name, 'original'])));
  await assertRoundTrip(rig, ({ write, remove }) => {
    write(Object.fromEntries(names.slice(2).map((name) => [name, 'changed'])));
    write({ 'new-\udc80': 'added', 'e\u0301': 'added' });
    remove(names[0], names[1], '__proto__');
  });
});

test('modes, links and empty folders come back', async () => {
  const rig = restoreHost({ key: 'k', 'run.sh': 'r', 'empty/': '', 'own/': '', 'was-file': 'f' });
  const { chmod, link } = rig.person;
  chmod('key', 0o600);
  chmod('run.sh', 0o755);
  chmod('empty', 0o2750);
  link('dangling', 'nowhere-\udce9');
  link('moved', 'key');
  await assertRoundTrip(rig, ({ write, remove }) => {
    remove('key', 'empty', 'was-file');
    rig.person.move('dangling', 'renamed');
    rig.person.move('run.sh', 'moved');
    link('was-file', 'own');
    chmod('own', 0o700);
    write({ 'also/empty/': '' });
  });
});

test('a file that became a folder comes back, and a folder that became a file', async () => {
  const rig = restoreHost({ notes: 'a file', 'lib/deep/a.js': 'a' });
  await assertRoundTrip(rig, ({ write, remove }) => {
    remove('notes', 'lib');
    write({ 'notes/deep/b.md': 'b', lib: 'a file' });
  });
});

test('read-only folders and files come back for a user who is not root', async () => {
  const rig = restoreHost({ 'closed/a': 'a', 'gone/deep/b': 'b', top: 't' });
  const { chmod, write, remove } = rig.person;
  const close = (...folders) => folders.forEach((folder) => chmod(folder, 0o555));
  const open = (...folders) => folders.forEach((folder) => chmod(folder, 0o755));
  chmod('gone/deep/b', 0o400);
  close('closed', 'gone/deep', 'gone');
  const original = rig.tree();
  await rig.work(() => {
    open('closed', 'gone', 'gone/deep');
    remove('gone');
    write({ 'closed/a': 'changed', 'closed/new': 'n', 'made/deep/c': 'c', top: 'changed' });
    close('closed', 'made/deep', 'made', '.');
  });
  const changed = rig.tree();
  await rig.close();

  const other = await startRestoreProcess(rig, { isUnprivileged: true });
  const { receipt } = succeeded(await other.restoreBefore(1));
  assert.equal(rig.tree(), original);
  succeeded(await other.call('checkpoints/undo', { restoreId: receipt.id }));
  assert.equal(rig.tree(), changed);
  assert.is(statSync(rig.project).mode & 0o777, 0o555);
});

test('a folder that the person removed is made again for a file, and goes with the undo', async () => {
  const rig = restoreHost({ 'a/b/file': 'one' });
  await rig.work(({ remove }) => remove('a/b/file'));
  rig.person.remove('a');
  const receipt = await rig.restore(rig.before(1));
  assert.is(rig.read('a/b/file'), 'one');
  await rig.undo(receipt);
  assert.equal(rig.tree(), {});
});

test('files that no dropped turn changed keep their inode and time', async () => {
  const names = Array.from({ length: 100 }, (_, index) => `file-${index}`);
  const rig = restoreHost(Object.fromEntries(names.map((name) => [name, name])));
  for (const name of names) utimesSync(rig.person.at(name), 1e9, 1e9);
  await rig.work({ 'file-1': 'kept turn' });
  const stamps = () =>
    names
      .slice(1)
      .map((name) => statSync(rig.person.at(name)))
      .map(({ ino, mtimeMs, ctimeMs }) => [ino, mtimeMs, ctimeMs]);
  const earlier = stamps();
  await rig.work({ 'file-0': 'dropped turn' });
  await rig.restore(rig.before(2));
  assert.is(rig.read('file-0'), 'file-0');
  assert.equal(stamps(), earlier);
});

test('thousands of paths are listed, restored and undone', async () => {
  const rig = restoreHost();
  const folders = Array.from({ length: 2100 }, (_, index) => [`made/${index}/`, '']);
  assert.is((await assertRoundTrip(rig, Object.fromEntries(folders))).removed.length, 2101);
});

test('a path that is ignored on either side is never deleted', async () => {
  const rig = restoreHost({ '.gitignore': '.env\nlocal.ini\n', '.env': 'SECRET=1', 'local.ini': 'mine' });
  await rig.work({ '.gitignore': 'vault/\n', 'vault/key': 'k', 'later.log': 'l' });
  rig.write('.gitignore', 'vault/\n*.log\n');
  rig.write('later.log', 'a secret');
  const shown = await rig.before(1);
  assert.equal(verdicts(shown), {
    '.gitignore': 'conflict',
    'local.ini': 'not-saved',
    vault: 'not-saved',
    'later.log': 'not-saved',
  });
  assert.is((await rig.choose(shown, ['vault'])).error.code, 'RESTORE_BLOCKED');
  await rig.restore(shown, ['.gitignore']);
  assert.equal(['.gitignore', '.env', 'vault/key', 'later.log'].map(rig.read), [
    '.env\nlocal.ini\n',
    'SECRET=1',
    'k',
    'a secret',
  ]);
  assert.is(rig.read('local.ini'), 'mine');
  assert.not.ok((await rig.get('checkpoints/content', { sessionId: rig.session.id, hash: sha256('a secret') })).ok);
});

test("an ignored file that the agent's tool wrote starts unticked, and comes back if ticked", async () => {
  const rig = restoreHost({ '.gitignore': '.env\n', '.env': 'SECRET=1' });
  await rig.session.turn({ '.env': 'SECRET=2' });
  const shown = await rig.before(1);
  assert.equal(verdicts(shown), { '.env': 'private' });
  const receipt = await rig.restore(shown, ['.env']);
  assert.is(rig.read('.env'), 'SECRET=1');
  await rig.undo(receipt);
  assert.is(rig.read('.env'), 'SECRET=2');
});

test('of a folder of output, only what is saved goes, and Undo brings it back', async () => {
  const rig = restoreHost({}, SMALL_FILES);
  await rig.work({ 'out/a.csv': 'a', 'out/b.csv': LARGE });
  rig.write('out/notes.txt', 'mine');
  const shown = await rig.before(1);
  assert.equal(verdicts(shown), { out: 'not-empty', 'out/a.csv': 'ticked', 'out/b.csv': 'not-saved' });
  const receipt = await rig.restore(shown);
  assert.equal(readdirSync(rig.person.at('out')).sort(), ['b.csv', 'notes.txt']);
  await rig.undo(receipt);
  assert.is(rig.read('out/a.csv'), 'a');
});

test('a file that is too large on either side stays, and is listed as not restorable', async () => {
  const rig = restoreHost({ 'data.db': LARGE, 'grows.txt': 'small' }, SMALL_FILES);
  await rig.work({ 'data.db': `${LARGE}more`, 'grows.txt': LARGE });
  await rig.work({ 'data.db': 'shrunk' });
  assert.equal(verdicts(await rig.before(2)), { 'data.db': 'not-saved' });
  assert.equal(verdicts(await rig.before(1)), { 'data.db': 'not-saved', 'grows.txt': 'not-saved' });
  await rig.restore(rig.before(1));
  assert.equal(['data.db', 'grows.txt'].map(rig.read), ['shrunk', LARGE]);
});

test('a pipe that stands where a file was is left alone', async () => {
  const rig = restoreHost({ a: 'one' });
  await rig.work(({ remove }) => remove('a'));
  execFileSync('mkfifo', [join(rig.project, 'a')]);
  assert.equal(verdicts(await rig.before(1)), { a: 'not-saved' });
});

test('a turn whose checkpoint failed is a gap, and no older state takes its place', async () => {
  const rig = restoreHost({ 'a.txt': 'one' }, { store: { maxFiles: 5 } });
  await rig.work({ 'a.txt': 'two' });
  rig.person.write(Object.fromEntries([1, 2, 3, 4, 5, 6].map((number) => [`many/${number}`, ''])));
  await rig.work({ 'a.txt': 'three' });
  const shown = await rig.before(2);
  assert.equal([shown.items, shown.gaps.map(({ turn, reason }) => [turn, reason])], [[], [[2, 'too-many-files']]]);
  assert.equal(verdicts(await rig.before(1)), { 'a.txt': 'conflict' });
});

test('a folder that has since grown too large for checkpoints can still be restored', async () => {
  const rig = restoreHost({ 'a.txt': 'one' }, { store: { maxFiles: 5 } });
  await rig.work({ 'a.txt': 'two' });
  rig.person.write(Object.fromEntries([1, 2, 3, 4, 5, 6].map((number) => [`many/${number}`, ''])));
  await rig.restore(rig.before(1));
  assert.is(rig.read('a.txt'), 'one');
});

test('a refused folder has nothing to restore, and says why', async () => {
  const home = scratch();
  const rig = restoreHost({ 'a.txt': 'one' }, { project: home, store: { home } });
  await rig.work({ 'a.txt': 'two' });
  const { items, gaps } = await rig.before(1);
  assert.equal([items, gaps.map(({ reason }) => reason)], [[], ['home']]);
  assert.is((await rig.get('checkpoints/busy', { sessionId: rig.session.id })).isBusy, false);
});

test('with a damaged store, a restore is refused before its first write', async () => {
  const rig = restoreHost({ 'a.txt': 'one' });
  await rig.work({ 'a.txt': 'two', 'new.txt': 'new' });
  const shown = await rig.before(1);
  const changed = rig.tree();
  for (const pack of packsOf(rig)) truncateSync(pack, 4);
  assert.is((await rig.choose(shown)).error.code, 'CHECKPOINT_DAMAGED');
  assert.equal(rig.tree(), changed);
  assert.equal(await rig.interrupted(), []);
});

test('nested repositories have their working files restored, and every .git stays as it is', async () => {
  const rig = restoreHost({ 'clone/a.txt': 'one' });
  commitAll(join(rig.project, 'clone'));
  await rig.work(({ write }) => {
    write({ 'clone/a.txt': 'two', 'scratch/b.txt': 'b' });
    git(join(rig.project, 'scratch'), 'init', '-q');
  });
  const gitFiles = () => Object.entries(rig.tree()).filter(([path]) => path.includes('/.git'));
  const earlier = gitFiles();
  const shown = await rig.before(1);
  assert.equal(verdicts(shown), { 'clone/a.txt': 'ticked', scratch: 'not-empty', 'scratch/b.txt': 'ticked' });
  await rig.restore(shown);
  assert.is(rig.read('clone/a.txt'), 'one');
  assert.equal(gitFiles(), earlier);
});

test("git's variables and hooks have no part in a restore", async () => {
  const rig = restoreHost({ 'a.txt': 'one' });
  const hooks = scratch();
  const marker = join(scratch(), 'ran');
  commitAll(rig.project);
  for (const name of ['post-checkout', 'post-index-change', 'fsmonitor']) {
    writeFiles(hooks, { [name]: `#!/bin/sh\ntouch ${marker}\n` });
    execFileSync('chmod', ['+x', join(hooks, name)]);
  }
  git(rig.project, 'config', 'core.hooksPath', hooks);
  git(rig.project, 'config', 'core.fsmonitor', join(hooks, 'fsmonitor'));
  const original = rig.tree();
  await rig.work({ 'a.txt': 'two' });
  const gitFolder = join(rig.project, '.git');
  const env = { GIT_DIR: gitFolder, GIT_INDEX_FILE: join(gitFolder, 'index'), GIT_TEMPLATE_DIR: hooks };
  succeeded(await (await startRestoreProcess(rig, { env })).restoreBefore(1));
  assert.equal(rig.tree(), original);
  assert.not.ok(existsSync(marker));
});

test('after a commit nothing starts ticked, and a restore leaves HEAD, the stash and the index alone', async () => {
  const rig = restoreHost({ 'a.txt': 'one', 'b.txt': 'one' });
  commitAll(rig.project);
  await rig.work({ 'a.txt': 'two', 'b.txt': 'two' });
  assert.is((await rig.before(1)).hasHeadMoved, false);
  git(rig.project, 'commit', '-qm', 'Later', 'a.txt');
  git(rig.project, 'add', 'b.txt');
  git(rig.project, 'stash', 'store', git(rig.project, 'stash', 'create'));
  const gitFiles = () => [...statesOnDisk(join(rig.project, '.git'))];
  const earlier = gitFiles();
  const shown = await rig.before(1);
  assert.equal([shown.hasHeadMoved, verdicts(shown)], [true, { 'a.txt': 'head-moved', 'b.txt': 'head-moved' }]);
  await rig.restore(shown, ['a.txt', 'b.txt']);
  assert.equal(['a.txt', 'b.txt'].map(rig.read), ['one', 'one']);
  assert.equal(gitFiles(), earlier);
});

test('files come back after the repository is pruned and deleted', async () => {
  const rig = restoreHost({ 'a.txt': 'one' });
  commitAll(rig.project);
  await rig.work({ 'a.txt': 'two' });
  git(rig.project, 'commit', '-qam', 'Amended', '--amend');
  git(rig.project, 'reflog', 'expire', '--expire=now', '--all');
  git(rig.project, 'prune');
  rig.person.remove('.git');
  await rig.restore(rig.before(1));
  assert.is(rig.read('a.txt'), 'one');
});

test('a link that replaced a folder or a file is replaced, and what it points to is untouched', async () => {
  const rig = restoreHost({ 'conf/app.ini': 'ours', single: 'ours' });
  const outside = scratch();
  writeFiles(outside, { 'app.ini': 'theirs' });
  const theirs = [...statesOnDisk(outside)];
  await assertRoundTrip(rig, ({ remove, link }) => {
    remove('conf', 'single');
    link('conf', outside);
    link('single', join(outside, 'app.ini'));
  });
  assert.equal([...statesOnDisk(outside)], theirs);
});

test('nothing is written through a link or a file that the person put in place of a folder', async () => {
  const rig = restoreHost({ 'conf/app.ini': 'ours', 'doc/a.md': 'ours' });
  const outside = scratch();
  await rig.work(({ remove }) => remove('conf/app.ini', 'doc/a.md'));
  const earlier = await rig.before(1);
  rig.person.remove('conf', 'doc');
  rig.person.link('conf', outside);
  rig.write('doc', 'mine');
  assert.is((await rig.choose(earlier)).error.code, 'RESTORE_STALE');
  assert.equal(verdicts(await rig.before(1)), { 'conf/app.ini': 'linked-parent', 'doc/a.md': 'blocked-parent' });
  assert.equal(readdirSync(outside), []);
});

test('a folder that replaced a file stays while it holds an ignored file', async () => {
  const rig = restoreHost({ '.gitignore': '*.log\n', notes: 'a file' });
  await rig.work(({ remove, write }) => {
    remove('notes');
    write({ 'notes/run.log': 'ignored' });
  });
  const shown = await rig.before(1);
  assert.equal(verdicts(shown), { notes: 'not-empty', 'notes/run.log': 'not-saved' });
  assert.match((await rig.choose(shown, ['notes'])).error.message, '"notes" cannot be restored: it is a folder');
  assert.is(rig.read('notes/run.log'), 'ignored');
});

test('a hard-linked file is refused, also if it was linked after the preview', async () => {
  const rig = restoreHost({ 'a.txt': 'one' });
  await rig.work({ 'a.txt': 'two' });
  const earlier = await rig.before(1);
  const twin = join(scratch(), 'twin');
  linkSync(rig.person.at('a.txt'), twin);
  assert.is((await rig.choose(earlier)).error.code, 'RESTORE_STALE');
  assert.equal(verdicts(await rig.before(1)), { 'a.txt': 'hard-link' });
  assert.equal([rig.read('a.txt'), readFileSync(twin, 'utf8')], ['two', 'two']);
});

test.run();
