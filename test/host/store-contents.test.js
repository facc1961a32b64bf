import { execFileSync } from 'node:child_process';
import { chmodSync, linkSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { bytesOfPath, pathOfBytes } from '../../host/checkpoints/store/paths.ts';
import { scratch } from '../support/paths.js';
import { closeStores, commitAll, failureOf, git, sha256, statesOnDisk, testStore } from '../support/store.js';
import { suite } from '../support/suite.js';

const test = suite('what a snapshot holds');
test.afterEach(closeStores);

const ABSENT = { kind: 'absent' };
/** The store trusts a file's times only once they are two seconds old. */
const settle = () => sleep(2100);
const numbered = (count, pathOf) => Object.fromEntries(Array.from({ length: count }, (_, n) => [pathOf(n), `${n}\n`]));

/** Every path of a snapshot with its state, as its difference from an empty one. */
async function contentsOf(store, empty, id) {
  return new Map((await store.compare(empty, id)).map(({ path, after }) => [path, after]));
}

function assertSameStates(actual, expected) {
  const sorted = (states) => [...states].sort(([a], [b]) => (a < b ? -1 : 1));
  assert.equal(sorted(actual), sorted(expected));
}

test('keeps bytes as they are, whatever git is told to do with them', async () => {
  const marker = join(scratch(), 'filtered');
  const files = {
    'lf.txt': '$Id$\na\n',
    'crlf.txt': 'a\r\nb\r\n',
    'mixed.txt': '\ufeffa\r\nb\nc',
    'gbk.c': Buffer.from('c4e3bac30a', 'hex'),
    'utf-16.txt': Buffer.from('\ufeffhello', 'utf16le'),
    'picture.png': Buffer.from('89504e470d0a1a0a00ff00fe', 'hex'),
    'dense.bin': Buffer.concat(Array.from({ length: 4000 }, (_, n) => Buffer.from(sha256(String(n)), 'hex'))),
    'empty.txt': '',
  };
  const { project, store, take, write } = await testStore(files);
  commitAll(project);
  write({ '.gitattributes': '* text=auto eol=crlf ident filter=mark\n' });
  git(project, 'config', 'filter.mark.clean', `touch ${marker}`);
  const states = await store.statesIn(await take(), Object.keys(files));
  for (const [index, content] of Object.values(files).entries()) {
    assert.equal(Buffer.from(await store.read(states[index].hash)), Buffer.from(content));
  }
  assert.equal(readdirSync(join(marker, '..')), []);
});

test('keeps odd names, modes, links and empty folders', async () => {
  const { project, store, take, write, at } = await testStore();
  const empty = await take();
  const names = [
    '说明.md',
    'a\nb',
    '\udcff\udcfe/\udc80',
    '\ufffd',
    'e\u0301',
    '\u00e9',
    '😀',
    '__proto__',
    '...',
    ' ',
    'a\\b',
  ];
  write({ ...Object.fromEntries(names.map((name) => [name, name])), 'hollow/': '', 'run.sh': '', private: 'x' });
  chmodSync(at('run.sh'), 0o2755);
  chmodSync(at('private'), 0o600);
  chmodSync(at('hollow'), 0o700);
  symlinkSync(bytesOfPath('nowhere\udcff'), at('dangling'));
  symlinkSync('.', at('loop'));
  linkSync(at('private'), at('twin'));
  const before = statesOnDisk(project);
  const id = await take();
  assertSameStates(await contentsOf(store, empty, id), before);
  assert.equal(await store.statesIn(id, [...before.keys()]), [...before.values()]);
  assert.equal(await store.save([...before.keys()]), [...before.values()]);
  assertSameStates(statesOnDisk(project), before);
});

test('any bytes make a name and come back', () => {
  fc.assert(
    fc.property(fc.uint8Array(), fc.string({ unit: 'grapheme' }), (bytes, text) => {
      const name = Buffer.concat([bytes, Buffer.from(text), bytes]);
      assert.equal(bytesOfPath(pathOfBytes(name)), name);
      assert.is(pathOfBytes(Buffer.from(text)), text);
    }),
    { seed: 13, numRuns: 500 },
  );
});

test('lists what changed, parents first, when files and folders change places', async () => {
  const { take, write, at, changesSince } = await testStore({ a: 'file', 'b/c/d': 'deep', same: '', mode: '' });
  const id = await take();
  assert.is(await take(), id);
  for (const path of ['a', 'b']) rmSync(at(path), { recursive: true });
  write({ 'a/x': 'new', b: 'file' });
  chmodSync(at('mode'), 0o755);
  assert.equal(await changesSince(id), [
    'a: file > folder',
    'a/x: absent > file',
    'b: folder > file',
    'b/c: folder > absent',
    'b/c/d: file > absent',
    'mode: file > file',
  ]);
});

test('sees an edit that keeps the size and puts the time back, in a new file and in an old one', async () => {
  const { take, write, at, changesSince } = await testStore({ 'src/a': 'one', 'src/gone': '' });
  const edit = (content) => {
    write({ 'src/a': content });
    utimesSync(at('src/a'), 1000, 1000);
  };
  for (let round = 0; round < 10; round++) {
    edit(`a-${round}`);
    const id = await take();
    edit(`b-${round}`);
    assert.equal(await changesSince(id), ['src/a: file > file']);
  }
  utimesSync(at('src'), 1000, 1000);
  await settle();
  const id = await take();
  edit('new');
  renameSync(at('src/gone'), at('src/come'));
  utimesSync(at('src'), 1000, 1000);
  assert.equal(await changesSince(id), ['src/a: file > file', 'src/come: absent > file', 'src/gone: file > absent']);
});

test('sees each change among thousands of settled files, and stores little for it', async () => {
  const files = numbered(5000, (n) => `flat/${n}.txt`);
  const { project, dataDir, stores, store, take, write, at, changesSince } = await testStore();
  const empty = await take();
  write(files);
  await settle();
  for (let round = 990; round < 1000; round++) {
    const id = await take();
    write({ [`flat/${round}.txt`]: 'new\n' });
    assert.equal(await changesSince(id), [`flat/${round}.txt: file > file`]);
  }
  const bytes = await store.diskBytes();
  write({ 'flat/1.txt': 'x', 'flat/2500.txt': 'y' });
  rmSync(at('flat/4999.txt'));
  const last = await take();
  assert.ok((await store.diskBytes()) - bytes < 12_000);
  assertSameStates(await contentsOf(store, empty, last), statesOnDisk(project));

  await stores.close();
  const next = await testStore({ 'flat/989.txt': 'new\n' }, { project, dataDir });
  assert.equal(await next.changesSince(last), ['flat/989.txt: file > file']);
});

test('skips what is too large or special, and never takes it for absent', async () => {
  const large = 'x'.repeat(101);
  const { store, take, write, at } = await testStore({ db: large, fits: large.slice(1) }, { maxFileBytes: 100 });
  execFileSync('mkfifo', [at('pipe').toString()]);
  const first = await take();
  const db = { kind: 'skipped', reason: 'too-large', size: 101, modifiedAt: statSync(at('db')).mtimeMs };
  const pipe = { kind: 'skipped', reason: 'special' };
  assert.equal(await store.statesIn(first, ['db', 'pipe']), [db, pipe]);
  assert.equal(await store.save(['db', 'pipe']), [db, pipe]);
  assert.is((await store.statesIn(first, ['fits']))[0].kind, 'file');
  for (const content of [large + large, 'small']) {
    write({ db: content });
    const [change] = await store.compare(first, await take());
    assert.equal([change.path, change.before, change.after.size], ['db', db, content.length]);
  }
});

test('saves single paths, and follows no link to them', async () => {
  const outside = scratch();
  writeFileSync(join(outside, 'theirs'), 'outside');
  const files = {
    '.gitignore': 'out/\n*.log',
    'out/a': 'a',
    'b.log': 'b',
    'node_modules/c': 'c',
    d: 'd',
    '.git/HEAD': '',
  };
  const { store, at } = await testStore(files);
  symlinkSync(outside, at('link'));
  const states = await store.save(['out/a', 'b.log', 'node_modules/c', 'd']);
  assert.equal(
    states.map(({ hash, isPrivate }) => [hash, isPrivate]),
    ['a', 'b', 'c', 'd'].map((content) => [sha256(content), content === 'd' ? undefined : true]),
  );
  await store.verify(states.map(({ hash }) => hash));
  assert.equal(await store.save(['link/theirs', 'd/below', 'no/such', 'D']), [ABSENT, ABSENT, ABSENT, ABSENT]);
  for (const state of await store.save(['.git', '.git/HEAD', '.GIT/new'])) assert.is(state.kind, 'skipped');
  for (const path of ['', '../x', '/etc', 'a//b', 'a/.', 'a\0', '\ud800', '\udcc3\udca9']) {
    assert.is((await failureOf(store.save([path]))).code, 'INVALID_INPUT');
  }
});

test('answers for tens of thousands of paths, each in its place', async () => {
  const { store, take } = await testStore(numbered(7, String));
  const paths = Array.from({ length: 45_000 }, (_, n) => String(n % 7));
  const hashes = paths.map((path) => sha256(`${path}\n`));
  for (const states of [await store.statesIn(await take(), paths), await store.save(paths)]) {
    assert.ok(states.map(({ hash }) => hash).join() === hashes.join());
  }
  assert.is((await failureOf(store.verify([...hashes, sha256('lost')]))).code, 'CHECKPOINT_DAMAGED');
});

test('keeps its files private, and finds a project under any spelling and after it is gone', async () => {
  const { project, dataDir, stores, store, take } = await testStore({ a: 'a' });
  const alias = join(scratch(), 'alias');
  symlinkSync(project, alias);
  assert.is(await stores.of(`${alias}/`), store);
  assert.equal([readdirSync(dataDir), await stores.all(), await store.diskBytes()], [[], [], 0]);
  await take();
  for (const name of readdirSync(dataDir, { recursive: true })) {
    const stats = statSync(join(dataDir, name));
    assert.is(stats.mode & 0o777, stats.isDirectory() ? 0o700 : 0o600, name);
  }
  rmSync(project, { recursive: true });
  assert.is((await failureOf(take())).reason, 'no-folder');
  const [found, ...others] = await (await testStore({}, { dataDir })).stores.all();
  assert.equal([found.root, others], [project, []]);
  assert.equal(Buffer.from(await found.read(sha256('a'))), Buffer.from('a'));
});

test('after any run of changes a snapshot equals the tree, and so do all the earlier ones', async () => {
  const name = fc.constantFrom('a', 'b', 'B', '名', 'x\ny', '\udcff');
  const path = fc.array(name, { minLength: 1, maxLength: 3 });
  const kind = fc.constantFrom('file', 'file', 'folder', 'link', 'remove', 'mode', 'many');
  const turns = fc.array(fc.array(fc.tuple(kind, path, fc.uint8Array()), { maxLength: 8 }), { maxLength: 4 });
  const { project, store, take, write, at } = await testStore();
  const empty = await take();

  function apply([change, names, bytes]) {
    const target = names.join('/');
    const states = statesOnDisk(project);
    if (change === 'mode' && states.get(target)?.kind === 'file') return chmodSync(at(target), 0o600 | (bytes[0] ?? 0));
    for (let depth = 1; depth < names.length; depth++) {
      const parent = names.slice(0, depth).join('/');
      if (states.get(parent)?.kind === 'folder') continue;
      rmSync(at(parent), { force: true });
      mkdirSync(at(parent));
    }
    if (change !== 'file' || states.get(target)?.kind !== 'file') rmSync(at(target), { recursive: true, force: true });
    if (change === 'file') write({ [target]: bytes });
    if (change === 'folder') mkdirSync(at(target));
    if (change === 'link') symlinkSync(`../${bytes.length}`, at(target));
    // About as many as fit in one page of a folder.
    if (change === 'many') write(numbered(60 + bytes.length, (n) => `${target}/${n}`));
  }

  let last = { id: empty, states: new Map() };
  const property = fc.asyncProperty(turns, async (steps) => {
    for (const changes of steps) {
      changes.forEach(apply);
      const now = { id: await take(), states: statesOnDisk(project) };
      assertSameStates(await contentsOf(store, empty, now.id), now.states);
      const replayed = await contentsOf(store, empty, last.id);
      for (const { path: changed, before, after } of await store.compare(last.id, now.id)) {
        assert.equal(before, last.states.get(changed) ?? ABSENT);
        assert.not.equal(before, after);
        if (after.kind === 'absent') replayed.delete(changed);
        else replayed.set(changed, after);
      }
      assertSameStates(replayed, now.states);
      await store.verify([...now.states.values()].flatMap(({ hash }) => hash ?? []));
      last = now;
    }
  });
  await fc.assert(property, { seed: 13, numRuns: Number(process.env.RUNS ?? 40), endOnFailure: true });
});

test.run();
