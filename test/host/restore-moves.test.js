import { existsSync, renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { PlayedRuntime, writeFileIn } from '../support/checkpoint-runtime.js';
import { scratch } from '../support/paths.js';
import { closeRestoreHosts, restoreHost, verdicts } from '../support/restores.js';
import { suite } from '../support/suite.js';

const test = suite('restoring what has moved, or gone out of sight');
test.afterEach(closeRestoreHosts);

const CODE = 'one\ntwo\nthree\nfour\n';
/** Lets the files' times fall behind the clock by more than a tick. */
const age = () => setTimeout(50);

test('a file that the person edited is kept under the name that a later turn gave it', async () => {
  const rig = restoreHost({ 'a.js': 'first' });
  await rig.work({ 'a.js': 'agent', 'made.js': 'made' });
  rig.person.write({ 'a.js': 'person', 'made.js': 'made, and mine' });
  await rig.work(({ move, write }) => {
    write({ 'lib/': '', 'new.js': 'unrelated' });
    move('a.js', 'b.js');
    move('made.js', 'lib/made.js');
  });
  await rig.work(({ move }) => move('b.js', 'c.js'));
  const shown = await rig.before(1);
  assert.equal(verdicts(shown), {
    'a.js': 'conflict',
    'c.js': 'only-copy',
    lib: 'only-copy',
    'lib/made.js': 'only-copy',
    'new.js': 'ticked',
  });
  await rig.restore(shown);
  assert.equal(['c.js', 'lib/made.js', 'new.js'].map(rig.read), ['person', 'made, and mine', undefined]);
  await rig.restore(rig.before(1), ['a.js', 'c.js']);
  assert.equal(['a.js', 'c.js'].map(rig.read), ['first', undefined]);
});

test('it is kept too if that turn edited it as well as moving it', async () => {
  const rig = restoreHost();
  await rig.work({ 'a.js': CODE });
  rig.write('a.js', `${CODE}mine\n`);
  await rig.work(({ remove, write }) => {
    remove('a.js');
    write({ 'b.js': `header\n${CODE}mine\n`, 'other.js': 'other\n' });
  });
  assert.equal(verdicts(await rig.before(1)), { 'b.js': 'only-copy', 'other.js': 'ticked' });
  assert.equal(verdicts(await rig.before(2)), { 'a.js': 'ticked', 'b.js': 'ticked', 'other.js': 'ticked' });
});

test('a moved file is kept if the person has since used its old name', async () => {
  const rig = restoreHost({ 'a.js': CODE });
  await rig.work(({ move }) => move('a.js', 'b.js'));
  rig.write('a.js', 'something else');
  assert.equal(verdicts(await rig.before(1)), { 'a.js': 'conflict', 'b.js': 'only-copy' });
});

test('what was moved out of an ignored path is kept, since it cannot be put back', async () => {
  const rig = restoreHost({ '.gitignore': 'vault/\n', '.env': 'KEY=1', 'vault/notes': 'notes' });
  await age();
  await rig.work(({ move, write }) => {
    move('.env', 'settings.txt');
    move('vault', 'open');
    write({ 'new.txt': 'new' });
  });
  await rig.restore(rig.before(1));
  assert.equal(['settings.txt', 'open/notes', 'new.txt'].map(rig.read), ['KEY=1', 'notes', undefined]);

  await rig.undo(await rig.restore(rig.before(1), ['settings.txt']));
  assert.is(verdicts(await rig.before(1))['settings.txt'], 'only-copy');
});

test('a file from outside the project is kept, but not one that was unpacked or moved within it', async () => {
  const rig = restoreHost({ 'a.txt': 'a' });
  const outside = writeFileIn(scratch(), 'thesis.txt', 'years of work');
  const { birthtimeMs } = statSync(outside);
  await age();
  await rig.work(({ at, move, write }) => {
    renameSync(outside, at('thesis.txt'));
    move('a.txt', 'b.txt');
    write({ 'unpacked.txt': 'old' });
    if (process.platform === 'linux') utimesSync(at('unpacked.txt'), 1e9, 1e9);
  });
  await rig.work(({ move }) => move('thesis.txt', 'final.txt'));
  const knowsBirth = birthtimeMs > 0 && statSync(rig.person.at('final.txt')).birthtimeMs === birthtimeMs;
  assert.equal(verdicts(await rig.before(1)), {
    'a.txt': 'ticked',
    'b.txt': 'ticked',
    'unpacked.txt': 'ticked',
    'final.txt': knowsBirth ? 'only-copy' : 'ticked',
  });
});

test('a folder that was ignored and then deleted does not come back empty as if restored', async () => {
  const rig = restoreHost({ 'data/a.csv': '1' });
  await rig.work({ '.gitignore': 'data/\n' });
  await rig.work(({ remove }) => remove('data'));
  assert.equal(verdicts(await rig.before(1)), { '.gitignore': 'ticked', data: 'not-saved' });
});

test('a secret that a command removed and a tool wrote again does not pass for new', async () => {
  const rig = restoreHost({ '.env': 'KEY=1' });
  await rig.session.turn(async (agent) => {
    await agent.shell(() => rig.person.remove('.env'));
    await agent.write('.env', 'KEY=');
  });
  assert.equal(verdicts(await rig.before(1)), { '.env': 'not-saved' });
});

test('a project that has moved, with or without a link to it, is refused until it is back', async () => {
  const rig = restoreHost({ 'a.txt': 'one' });
  await rig.work({ 'a.txt': 'two', 'b.txt': 'new' });
  const receipt = await rig.restore(rig.before(1), ['b.txt']);
  const shown = await rig.before(1);
  const moved = join(scratch(), 'moved');
  const refusals = async (cause) => {
    const preview = await rig.post('checkpoints/preview', { kind: 'before', sessionId: rig.session.id, turn: 1 });
    const undo = await rig.post('checkpoints/undo', { restoreId: receipt.id });
    for (const { error } of [preview, undo]) assert.match(error.words.zh, cause);
    return [preview, undo, await rig.choose(shown)].map(({ error }) => error?.code);
  };
  renameSync(rig.project, moved);
  assert.equal(await refusals('已不存在或无法打开'), Array(3).fill('CHECKPOINT_MISSING'));
  symlinkSync(moved, rig.project);
  assert.equal(await refusals('现在指向'), Array(3).fill('CHECKPOINT_MISSING'));
  assert.equal([rig.read('a.txt'), existsSync(join(moved, 'b.txt'))], ['two', false]);

  rmSync(rig.project);
  renameSync(moved, rig.project);
  await rig.restore(shown);
  assert.is(rig.read('a.txt'), 'one');
});

test('a turn that another host begins while a restore waits for the lock stops the restore', async () => {
  let beforeLock = async () => {};
  const wrap = (store) =>
    new Proxy(store, {
      get(_, name) {
        if (name === 'exclusively') return (work) => beforeLock().then(() => store.exclusively(work));
        return typeof store[name] === 'function' ? store[name].bind(store) : store[name];
      },
    });
  const wrapStores = (stores) => ({ ...stores, of: async (directory) => wrap(await stores.of(directory)) });
  const rig = restoreHost({ 'a.txt': 'one' }, { wrapStores });
  const other = restoreHost({}, { dataDir: rig.dataDir, project: rig.project, runtime: new PlayedRuntime() });
  await rig.work({ 'a.txt': 'two' });
  const shown = await rig.before(1);
  beforeLock = async () => {
    other.session.begin();
    await other.session.shell(() => rig.write('b.txt', 'theirs'));
  };
  assert.is((await rig.choose(shown)).error?.code, 'RESTORE_BUSY');
  other.session.end();
  assert.equal(verdicts(await other.before(1)), { 'b.txt': 'ticked' });
});

test.run();
