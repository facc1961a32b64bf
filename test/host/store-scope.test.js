import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { Scope } from '../../host/checkpoints/store/project/scope.ts';
import { scratch } from '../support/paths.js';
import { closeStores, commitAll, failureOf, git, sha256, startStoreProcess } from '../support/store.js';
import { statesOnDisk, testStore, writeFiles } from '../support/store.js';
import { suite } from '../support/suite.js';

const test = suite('what a snapshot leaves out');
test.afterEach(closeStores);

const emptyFiles = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));

/** Checks each path's kind, or its reason for being skipped, in a new snapshot. */
async function assertKinds({ kindsOf }, expected) {
  const paths = Object.keys(expected);
  const kinds = await kindsOf(...paths);
  assert.equal(Object.fromEntries(paths.map((path, index) => [path, kinds[index]])), expected);
}

test('copies no ignored file, but shows that it changed', async () => {
  const { store, take, write, changesSince } = await testStore({
    '.gitignore': '.env\nout/',
    '.env': 'KEY=1',
    'out/a': 'a',
  });
  const id = await take();
  write({ '.env': 'KEY=22', 'out/b': 'b' });
  assert.equal(await changesSince(id), ['.env: skipped > skipped']);
  for (const content of ['KEY=1', 'KEY=22', 'a']) {
    assert.is((await failureOf(store.read(sha256(content)))).code, 'CHECKPOINT_DAMAGED');
  }
});

test('a change of the rules never makes a path look new or gone', async () => {
  const files = {
    '.gitignore': '.env\nold/\nnotes',
    '.env': 'KEY=1',
    notes: '',
    'old/a': '',
    'src/a': '',
    'src/b': '',
  };
  const context = await testStore(files);
  await sleep(2100);
  const id = await context.take();
  context.write({ '.gitignore': 'vault/\nsrc/\n.env', 'vault/key': '' });
  assert.equal(await context.changesSince(id), [
    '.gitignore: file > file',
    'notes: skipped > file',
    'old: skipped > folder',
    'src: folder > skipped',
    'vault: absent > skipped',
  ]);
  await assertKinds(context, { 'src/a': 'ignored', 'src/never': 'ignored', 'vault/key': 'ignored' });
  context.write({ '.gitignore': '' });
  await assertKinds(context, { '.env': 'secret', 'src/a': 'file', 'vault/key': 'file' });
});

test('leaves out the usual names of secrets, unless git tracks them or a rule takes them in', async () => {
  const secrets = [
    '.env',
    '.env.local',
    'app/.ENV',
    'prod.env',
    'id_rsa',
    'id_ed25519',
    'tls.key',
    'a.pem',
    '.ssh/config',
    'ruled/.env',
  ];
  const others = ['.env.example', 'id_rsa.pub', 'environment.ts', 'keys.ts', 'ruled/test.pem'];
  const context = await testStore({ ...emptyFiles(...secrets, ...others), 'ruled/.gitignore': '*.log\n!test.pem' });
  git(context.project, 'init', '-q');
  assert.equal(await context.kindsOf(...secrets), Array(secrets.length).fill('secret'));
  assert.equal(await context.kindsOf(...others), Array(others.length).fill('file'));
  git(context.project, 'add', 'a.pem');
  await assertKinds(context, { 'a.pem': 'file', 'tls.key': 'secret' });
});

test('reads ignore files as people save them', async () => {
  const rules = '说明.md\n*.log \nlast';
  const savings = [
    `\ufeff${rules}`,
    rules.replaceAll('\n', '\r\n'),
    rules.replaceAll('\n', '\r'),
    Buffer.from(`\ufeff${rules.replaceAll('\n', '\r\n')}`, 'utf16le'),
    Buffer.from(`\ufeff${rules}`, 'utf16le').swap16(),
    Buffer.concat([Buffer.from('23c4e3bac30a', 'hex'), Buffer.from(rules)]),
  ];
  const context = await testStore(emptyFiles('说明.md', 'a.log', 'A.LOG', 'last', 'Icon', 'Icon\r', '\udcc4\udce3'));
  for (const saved of savings) {
    context.write({ '.gitignore': saved });
    await assertKinds(context, { '说明.md': 'ignored', 'a.log': 'ignored', 'A.LOG': 'file', last: 'ignored' });
  }
  context.write({ '.gitignore': Buffer.from('Icon\r\r\n\xc4\xe3\n', 'latin1') });
  await assertKinds(context, { Icon: 'file', 'Icon\r': 'ignored', '\udcc4\udce3': 'ignored' });
});

test('agrees with git on any nested rules', async () => {
  const folders = ['', 'a/', 'b/', 'a/a/', 'a/b/', 'a/b/a/', 'b/x\ny/'];
  const paths = folders.flatMap((folder) => ['c', 'd.log', '[e]', '!f'].map((name) => folder + name));
  const part = fc.constantFrom(
    'a',
    'b',
    'c',
    '*',
    '**',
    '*.log',
    '?',
    '[a-c]',
    '[!a]',
    '[z-a]',
    '\\[e]',
    '\\!f',
    '[',
    '(',
  );
  const rule = fc
    .tuple(
      fc.constantFrom('', '', '!', '/', '!/'),
      fc.array(part, { minLength: 1, maxLength: 3 }),
      fc.constantFrom('', '/'),
    )
    .map(([start, parts, end]) => start + parts.join('/') + end);
  const file = fc.array(rule, { maxLength: 4 }).map((rules) => rules.join('\n'));
  const places = ['.git/info/exclude', '.gitignore', 'a/.gitignore', 'a/b/.gitignore'];
  const { project, write, kindsOf } = await testStore(emptyFiles(...paths));
  git(project, 'init', '-q');
  const property = fc.asyncProperty(fc.tuple(...places.map(() => file)), async (texts) => {
    write(Object.fromEntries(places.map((place, index) => [place, texts[index]])));
    const listed = git(project, 'ls-files', '-z', '--others', '--exclude-standard').split('\0');
    assert.equal(
      await kindsOf(...paths),
      paths.map((path) => (listed.includes(path) ? 'file' : 'ignored')),
    );
  });
  await fc.assert(property, { seed: 13, numRuns: Number(process.env.RUNS ?? 150) });
});

test('an inner file can take back a folder, and neither depth nor an endless line stops a snapshot', async () => {
  const deep = `${'d/'.repeat(400)}a`;
  const rules = { '.gitignore': `${'x'.repeat(200_000)}\nbuild/\n*.log`, 'app/.gitignore': '!build/' };
  const context = await testStore({ ...rules, ...emptyFiles('build/a', 'app/build/b/c', 'app/build/a.log', deep) });
  await assertKinds(context, {
    build: 'ignored',
    'app/build/b/c': 'file',
    'app/build/a.log': 'ignored',
    [deep]: 'file',
  });
});

test('holds what git tracks though it is ignored, and tells the commit', async () => {
  const files = emptyFiles('build/keep/说明', 'build/other', 'a.log', 'b.log', 'node_modules/a');
  const context = await testStore({ ...files, '.gitignore': 'build\n*.log' });
  const { project, store } = context;
  assert.is((await store.snapshot()).head, undefined);
  git(project, 'init', '-q');
  assert.is((await store.snapshot()).head, undefined);
  git(project, 'add', '-f', 'build/keep', 'a.log', 'node_modules');
  await assertKinds(context, {
    'build/keep/说明': 'file',
    'build/other': 'ignored',
    'a.log': 'file',
    'b.log': 'ignored',
    'node_modules/a': 'dependencies',
  });
  assert.is((await store.save(['a.log']))[0].isPrivate, undefined);
  const moves = [
    ['commit', '-qm', 'First'],
    ['commit', '-qm', 'Second', '--allow-empty'],
    ['pack-refs', '--all'],
    ['checkout', '-q', 'HEAD~'],
    ['commit', '-qm', 'Detached', '--allow-empty'],
  ];
  for (const move of moves) {
    git(project, ...move);
    assert.is((await store.snapshot()).head, git(project, 'rev-parse', 'HEAD'));
  }
  git(project, 'rm', '-q', '--cached', 'a.log');
  await assertKinds(context, { 'a.log': 'ignored' });
});

test('holds the working files of clones and submodules, each by its own rules, and no .git', async () => {
  const library = scratch();
  writeFiles(library, emptyFiles('lib.c'));
  commitAll(library);
  const context = await testStore({ '.gitignore': '*.log', ...emptyFiles('stray/.git/', 'stray/a.log') });
  const { project, store, take, write } = context;
  commitAll(project);
  const first = await take();
  git(project, 'submodule', '-q', 'add', library, 'module');
  git(project, 'clone', '-q', library, 'clone');
  git(project, 'init', '-q', 'fresh');
  write({
    '.git/modules/module/info/exclude': 'local',
    ...emptyFiles('odd/.GIT/a', 'module/local', 'clone/a.log', 'fresh/a'),
  });
  await assertKinds(context, {
    'module/lib.c': 'file',
    'module/local': 'ignored',
    'clone/a.log': 'file',
    'fresh/a': 'file',
    'stray/a.log': 'ignored',
    'module/.git': 'special',
    'odd/.GIT/a': 'special',
  });
  const paths = (await store.compare(first, await take())).map(({ path }) => path);
  assert.equal(
    paths.filter((path) => /\.git(\/|$)/i.test(path)),
    [],
  );
});

test('a linked worktree has the excludes of its repository, and history under another name is left alone', async () => {
  const main = scratch();
  const head = commitAll(main);
  writeFiles(main, { '.git/info/exclude': 'local' });
  const project = join(scratch(), 'linked');
  git(main, 'worktree', 'add', '-q', project);
  const linked = await testStore(emptyFiles('local', 'a'), { project });
  await assertKinds(linked, { local: 'ignored', a: 'file' });
  assert.is((await linked.store.snapshot()).head, head);

  const separate = await testStore();
  git(separate.project, 'init', '-q', '--separate-git-dir', '.history');
  await assertKinds(separate, { '.history/HEAD': 'special' });
});

test('a subfolder has the rules of the repository around it, unless they ignore all of it', async () => {
  const top = scratch();
  const rules = { '.gitignore': '*.log\n/apps/web/out\ntmp/\nplay/*', 'apps/.gitignore': '!keep.log' };
  writeFiles(top, { ...rules, ...emptyFiles('apps/web/tracked.log', 'tmp/deep/', 'play/') });
  const head = commitAll(top, '-f');
  const files = emptyFiles('a.log', 'keep.log', 'out/a', 'a.ts', '.env');
  const web = await testStore(files, { project: join(top, 'apps/web') });
  await assertKinds(web, {
    'a.log': 'ignored',
    'keep.log': 'file',
    'tracked.log': 'file',
    out: 'ignored',
    'a.ts': 'file',
  });
  assert.is((await web.store.snapshot()).head, head);
  for (const folder of ['tmp/deep', 'play']) {
    const ignored = await testStore(files, { project: join(top, folder) });
    await assertKinds(ignored, { 'a.ts': 'file', 'out/a': 'file', '.env': 'secret' });
    assert.is((await ignored.store.snapshot()).head, undefined);
  }
});

test('runs none of the programs that git is set to run, and writes nothing in a repository', async () => {
  const home = scratch();
  const hook = `#!/bin/sh\ntouch ${home}/ran\n`;
  const settings = `[core]\nfsmonitor=${home}/hooks/post-index-change\nhooksPath=${home}/hooks\n`;
  writeFiles(home, { 'hooks/post-index-change': hook, '.gitconfig': settings });
  chmodSync(join(home, 'hooks/post-index-change'), 0o755);
  const context = await testStore({ '.gitignore': '*.log', 'a.log': '' });
  const other = scratch();
  commitAll(other);
  const head = commitAll(context.project, '-f');
  context.write({ '.git/config': settings });
  const before = [context.project, other].map((folder) => [...statesOnDisk(folder)]);
  const env = { HOME: home, GIT_DIR: join(other, '.git'), GIT_INDEX_FILE: join(other, '.git/index') };
  const child = await startStoreProcess(context, { env });
  const snapshot = await child.call('snapshot');
  await child.kill();
  assert.equal([snapshot.head, (await context.store.statesIn(snapshot.id, ['a.log']))[0].kind], [head, 'file']);
  assert.not.ok(existsSync(join(home, 'ran')));
  assert.equal(
    [context.project, other].map((folder) => [...statesOnDisk(folder)]),
    before,
  );
});

test('works without git, and with one that hangs', async () => {
  const context = await testStore({ '.gitignore': '*.log', 'a.log': '', a: '' });
  commitAll(context.project, '-f');
  const hanging = scratch();
  writeFiles(hanging, { git: '#!/bin/sh\ncase "$*" in *ls-files*) exec /bin/sleep 600;; esac\nexit 1\n' });
  chmodSync(join(hanging, 'git'), 0o755);
  for (const PATH of [scratch(), hanging]) {
    const child = await startStoreProcess(context, { env: { PATH } });
    const { id, head } = await child.call('snapshot');
    await child.kill();
    const states = await context.store.statesIn(id, ['a', 'a.log']);
    assert.equal([head, states.map(({ kind }) => kind)], [undefined, ['file', 'skipped']]);
  }
});

test('leaves out the data of the kit and its runtime, and other mounts', async () => {
  const project = scratch();
  const alias = join(scratch(), 'alias');
  symlinkSync(project, alias);
  const options = { project, dataDir: join(alias, 'data/kit'), runtimeFolders: [join(project, 'runtime')] };
  const context = await testStore(emptyFiles('runtime/log', 'data/own'), options);
  await assertKinds(context, { 'data/kit/checkpoints': 'kit-data', 'runtime/log': 'kit-data', 'data/own': 'file' });
  assert.is(await context.take(), await context.take());
  assert.equal(await context.store.save(['runtime/log']), [{ kind: 'skipped', reason: 'kit-data' }]);

  const scope = new Scope({ root: project, dataFolders: [] }, new Map());
  const barriers = [0, 1].map((step) =>
    scope.barrierAt(join(project, 'data'), statSync(project).dev + step, scope.rules),
  );
  assert.equal(barriers, [undefined, 'other-mount']);
});

test('refuses a home, what holds it, and what is no project', async () => {
  const home = join(scratch(), 'people/me');
  writeFiles(home, emptyFiles('work/.git/hooks/', 'file'));
  const { stores, dataDir } = await testStore({}, { home });
  symlinkSync(home, join(home, 'work/up'));
  const reasonFor = async (folder) => (await failureOf(stores.of(folder))).reason;
  for (const folder of [home, dirname(home), '/', join(home, 'work/up')]) assert.is(await reasonFor(folder), 'home');
  for (const folder of [join(home, 'none'), join(home, 'file'), join(home, 'work/.git/hooks'), dataDir, '', '.']) {
    assert.is(await reasonFor(folder), 'no-folder');
  }
  assert.is((await stores.of(join(home, 'work'))).root, join(home, 'work'));
  assert.equal(readdirSync(dataDir), []);
});

test('counts before it stores, and refuses a project past a limit until it is within it', async () => {
  const files = { '.gitignore': 'out', 'out/a': 'x'.repeat(1000), a: 'x'.repeat(47), b: 'y'.repeat(50), z: 'z' };
  const refusals = { 'too-many-files': { maxFiles: 3 }, 'too-large': { maxBytes: 100 } };
  for (const [reason, limits] of Object.entries(refusals)) {
    const { take, packFiles, at, kindsOf } = await testStore(files, limits);
    assert.is((await failureOf(take())).reason, reason);
    assert.equal(packFiles(), []);
    rmSync(at('z'));
    assert.equal(await kindsOf('a', 'b'), ['file', 'file']);
  }
  const hollow = await testStore(emptyFiles('a/b/c/d/e/f/g/'), { maxFiles: 3 });
  assert.is((await failureOf(hollow.take())).reason, 'too-many-files');

  const full = await testStore(files, { minFreeBytes: Infinity });
  assert.is((await failureOf(full.take())).reason, 'disk-full');
  assert.equal(full.packFiles(), []);
  assert.is(
    (await full.store.save(['z']))[0].hash,
    sha256('z'),
    'A restore must still be able to save what it replaces',
  );
});

test.run();
