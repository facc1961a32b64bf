import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmodSync, existsSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { openStores } from '../../host/checkpoints/store/index.ts';
import { capture } from '../../host/checkpoints/store/project/reading.ts';
import { scratch } from '../support/paths.js';
import { closeStores, commitAll, failureOf, git, sha256, startStoreProcess } from '../support/store.js';
import { statesOnDisk, testStore, writeFiles } from '../support/store.js';
import '../support/source-workers.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('a store among processes');
test.afterEach(closeStores);

const NOBODY = 65534;
const bulkyFiles = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`bulk/${n}`, randomBytes(40_000).toString('hex')]));
const lockOf = ({ folder }) => join(folder, 'store.lock');
const holderOf = (store) => join(lockOf(store), readdirSync(lockOf(store))[0]);

/** Resolves once a pack is being written, or else when `work` has ended. */
async function untilWriting(store, work) {
  let hasEnded = false;
  const end = () => (hasEnded = true);
  work.then(end, end);
  const isWriting = () => {
    try {
      return readdirSync(holderOf(store)).some((name) => name.endsWith('.pack'));
    } catch {
      return false;
    }
  };
  while (!hasEnded && !isWriting()) await sleep(1);
}

async function assertWhole(store, id, project) {
  const expected = [...statesOnDisk(project)].filter(([path]) => !path.split('/').includes('.git'));
  const states = await store.statesIn(
    id,
    expected.map(([path]) => path),
  );
  assert.equal(
    states,
    expected.map(([, state]) => state),
  );
  await store.verify(states.flatMap(({ hash }) => hash ?? []));
}

test('eight processes finish when the one with the lock is killed, and not before', async () => {
  const context = await testStore(bulkyFiles(20));
  const [holder, ...others] = await Promise.all(Array.from({ length: 8 }, () => startStoreProcess(context)));
  await holder.call('hold');
  const snapshots = others.map((other) => other.call('snapshot'));
  // Only the heartbeat shows that it is still at work.
  utimesSync(holderOf(context.store), 1, 1);
  assert.is(await Promise.race([...snapshots, sleep(4500, 'waiting')]), 'waiting');
  await holder.call('assertHeld');
  await holder.kill();
  const ids = new Set((await Promise.all(snapshots)).map(({ id }) => id));
  await Promise.all(others.map((other) => other.kill()));
  assert.equal([ids.size, context.packFiles('.pack').length], [1, 1]);
  await assertWhole(context.store, [...ids][0], context.project);
});

test('a paused holder keeps the lock for a while, and can change nothing once it has lost it', async () => {
  const context = await testStore({ a: 'one' });
  const paused = await startStoreProcess(context);
  await paused.call('hold');
  paused.signal('SIGSTOP');
  const holder = holderOf(context.store);
  const silentFor = (seconds) => utimesSync(holder, Date.now() / 1000 - seconds, Date.now() / 1000 - seconds);
  silentFor(15);
  const taken = context.take();
  assert.is(await Promise.race([taken, sleep(4000, 'waiting')]), 'waiting');
  silentFor(120);
  await taken;
  paused.signal('SIGCONT');
  const packs = context.packFiles();
  assert.match((await failureOf(paused.call('heldSnapshot'))).message, 'another took over');
  context.write({ a: 'two' });
  assert.match((await failureOf(paused.call('heldSnapshot'))).message, 'another took over');
  assert.is((await failureOf(paused.call('assertHeld'))).code, 'STORAGE_FAILED');
  assert.equal(context.packFiles(), packs);
  await paused.kill();
});

test('a kill in the first snapshot changes nothing in the project, and the next run removes its part', async () => {
  const library = scratch();
  writeFiles(library, { 'lib.c': '' });
  commitAll(library);
  const context = await testStore();
  const { project, store } = context;
  commitAll(project);
  git(project, 'submodule', '-q', 'add', library, 'module');
  git(project, 'clone', '-q', library, 'clone');
  context.write(bulkyFiles(400));
  const before = [...statesOnDisk(project)];
  const child = await startStoreProcess(context);
  await untilWriting(store, child.call('snapshot'));
  await child.kill();
  assert.is(context.packFiles().length, 1);
  assert.equal([...statesOnDisk(project)], before);
  await assertWhole(store, await context.take(), project);
  assert.equal([context.packFiles().length, existsSync(lockOf(store))], [2, false]);
});

test('kills during snapshots and sweeps lose nothing that was acknowledged', async () => {
  const context = await testStore(bulkyFiles(40), { graceMs: 0 });
  const { project, store } = context;
  for (let round = 0; round < 8; round++) {
    context.write(bulkyFiles(20));
    await context.take();
    context.write(bulkyFiles(10));
    const id = await context.take();
    const child = await startStoreProcess(context, { graceMs: 0 });
    const extra = round % 2 ? {} : { extra: randomBytes(2_000_000) };
    context.write(extra);
    await untilWriting(store, round % 2 ? child.call('sweep', { snapshots: [id], files: [] }) : child.call('snapshot'));
    await sleep(round * 2);
    await child.kill();
    rmSync(context.at('extra'), { force: true });
    await assertWhole(store, id, project);
  }
});

test('a write that fails gives no id, leaves no part, and spoils no later snapshot', async () => {
  const context = await testStore({ a: 'one' });
  const child = await startStoreProcess(context, { fileBlocks: 64 });
  const first = await child.call('snapshot');
  context.write({ a: 'two', large: randomBytes(100_000) });
  await sleep(2100);
  const failure = await failureOf(child.call('snapshot'));
  assert.equal([failure.code, context.packFiles().length], ['STORAGE_FAILED', 2]);
  assert.match(failure.message, 'EFBIG');
  rmSync(context.at('large'));
  const { id } = await child.call('snapshot');
  await child.kill();
  assert.is.not(id, first.id);
  await assertWhole(context.store, id, context.project);
});

test('skips what it may not read, until it may', async () => {
  const context = await testStore({ file: 'a', 'folder/a': 'b', 'listed/a': 'c', open: 'd' });
  const { project, dataDir, at } = context;
  const modes = { file: 0, folder: 0, listed: 0o444 };
  for (const folder of [dirname(project), project, dataDir]) chmodSync(folder, 0o777);
  for (const [path, mode] of Object.entries(modes)) chmodSync(at(path), mode);
  const child = await startStoreProcess(context, { uid: process.getuid() === 0 ? NOBODY : undefined });
  const kinds = async () => {
    const { id } = await child.call('snapshot');
    const states = await child.call('statesIn', id, ['file', 'folder/a', 'listed/a', 'open']);
    return states.map((state) => state.reason ?? state.kind);
  };
  const whileClosed = await kinds();
  for (const path of Object.keys(modes)) chmodSync(at(path), 0o755);
  assert.equal(whileClosed, ['unreadable', 'unreadable', 'unreadable', 'file']);
  assert.equal(await kinds(), ['file', 'file', 'file', 'file']);
  await child.kill();
});

test('reads a file again that changed after it was counted', () => {
  const folder = scratch();
  const path = join(folder, 'a');
  writeFiles(folder, { a: 'short' });
  const counted = statSync(path);
  writeFiles(folder, { a: 'much longer' });
  assert.is(capture(path, counted, 100, sha256).hash, sha256('much longer'));
  assert.is(capture(path, counted, 10, sha256).reason, 'too-large');
  rmSync(path);
  assert.equal(capture(path, counted, 100, sha256), { kind: 'absent' });
  writeFiles(folder, { 'a/': '' });
  assert.is(capture(path, counted, 100, sha256).reason, 'unstable');
});

test('skips a file that never holds still', async () => {
  const { at, kindsOf } = await testStore({ busy: Buffer.alloc(9_000_000), calm: '' });
  const program = `const file = fs.openSync(process.argv[1], 'a');
    for (const end = Date.now() + 60_000; Date.now() < end; ) fs.ftruncateSync(file, 9e6 + Math.floor(Math.random() * 1e5));`;
  const writer = spawn(process.execPath, ['-e', program, at('busy').toString()]);
  try {
    await eventually(async () => assert.equal(await kindsOf('busy', 'calm'), ['unstable', 'file']), 40_000);
  } finally {
    writer.kill('SIGKILL');
    await once(writer, 'exit');
  }
  assert.equal(await kindsOf('busy'), ['file']);
});

test('work under the lock keeps other work on that project waiting, but not reads or other projects', async () => {
  const { stores, store, take } = await testStore({ a: 'a' });
  const order = [];
  let waiting;
  await store.exclusively(async (held) => {
    waiting = take().then(() => order.push('waiting'));
    const { id } = await held.snapshot();
    await store.statesIn(id, ['a']);
    await (await stores.of(scratch())).snapshot();
    await held.exclusively((again) => again.save(['a']));
    order.push('held');
  });
  await waiting;
  assert.equal(order, ['held', 'waiting']);
});

test('closing gives up the wait for another process, and a process ends by itself without it', async () => {
  const context = await testStore({ a: 'a' });
  const child = await startStoreProcess(context);
  await child.call('snapshot');
  await child.call('hold');
  const waiting = failureOf(context.take());
  await context.stores.close();
  assert.is((await waiting).code, 'STORAGE_FAILED');
  assert.is((await failureOf(context.take())).code, 'STORAGE_FAILED');
  assert.is(await child.leave(), 0);
});

test('runs from its sources as from a bundle', async () => {
  const { project, take } = await testStore({ a: 'a' });
  const stores = openStores(scratch(), { minFreeBytes: 0 });
  assert.is((await (await stores.of(project)).snapshot()).id, await take());
  await stores.close();
});

test.run();
