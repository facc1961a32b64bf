import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { closeStores, commitAll, failureOf, sha256, testStore } from '../support/store.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('damage to a store, and its upkeep');
test.afterEach(closeStores);

const NOTHING = { snapshots: [], files: [] };
const holds = (store, content) =>
  store.verify([sha256(content)]).then(
    () => true,
    (error) => (error.code === 'CHECKPOINT_DAMAGED' ? false : Promise.reject(error)),
  );
const cacheOf = ({ folder }) =>
  join(
    folder,
    readdirSync(folder).find((name) => name.startsWith('stat-cache')),
  );

function flipFirstBytes(file) {
  const bytes = readFileSync(file);
  for (let at = 0; at < 3; at++) bytes[at] ^= 0x55;
  writeFileSync(file, bytes);
}

const DAMAGES = {
  'a removed pack': ['.pack', rmSync],
  'a removed index': ['.idx', rmSync],
  'a shortened pack': ['.pack', (file) => truncateSync(file, 2)],
  'an emptied index': ['.idx', (file) => truncateSync(file, 0)],
  'an altered pack': ['.pack', flipFirstBytes],
  'an altered index': ['.idx', flipFirstBytes],
};

test('a damaged object is an error, and the next snapshot stores it again, in any process', async () => {
  const cases = Object.entries(DAMAGES).flatMap((damage) =>
    [false, true].map((isRestarted) => [...damage, isRestarted]),
  );
  const contexts = await Promise.all(cases.map(() => testStore({ a: 'first', 'b/c': 'second' })));
  // Only a settled file is taken from the cache.
  await sleep(2100);
  for (const [index, [name, [ending, damage], isRestarted]] of cases.entries()) {
    const { project, dataDir, take, packFiles } = contexts[index];
    const id = await take();
    await sleep(20);
    damage(packFiles(ending)[0]);
    const witness = await testStore({}, { project, dataDir });
    assert.is(await holds(witness.store, 'first'), false, name);
    await witness.stores.close();
    const { store } = isRestarted ? await testStore({}, { project, dataDir }) : contexts[index];
    assert.is((await store.snapshot()).id, id, name);
    const hashes = (await store.statesIn(id, ['a', 'b/c'])).map(({ hash }) => hash);
    await store.verify(hashes);
  }
});

test('a lost snapshot is an error, never an empty tree', async () => {
  const { store, take } = await testStore({ a: 'a' });
  const id = await take();
  for (const lost of [sha256('lost'), sha256('a'), 'no hash']) {
    const calls = [
      store.compare(lost, id),
      store.compare(id, lost),
      store.compare(lost, lost),
      store.statesIn(lost, ['a']),
    ];
    for (const failure of await Promise.all(calls.map(failureOf))) assert.is(failure.code, 'CHECKPOINT_DAMAGED');
  }
});

test('a snapshot that cannot be stored fails, and the next one holds everything', async () => {
  const { store, take, write, changesSince } = await testStore({ a: 'one' });
  const id = await take();
  write({ a: 'two' });
  writeFileSync(join(store.folder, 'store.lock'), '');
  assert.is((await failureOf(take())).code, 'STORAGE_FAILED');
  rmSync(join(store.folder, 'store.lock'));
  assert.equal(await changesSince(id), ['a: file > file']);
  assert.ok(await holds(store, 'two'));
});

test('starts again after its folder is removed or cleared, and does without a damaged cache', async () => {
  const { project, dataDir, store, take, packFiles } = await testStore({ a: 'a' });
  await sleep(2100);
  const id = await take();
  writeFileSync(join(store.folder, 'record.json'), '{}');
  await (await testStore({}, { project, dataDir })).store.clear();
  assert.equal([packFiles(), await holds(store, 'a')], [[], false]);
  assert.ok(existsSync(join(store.folder, 'record.json')));
  assert.equal([await take(), await holds(store, 'a')], [id, true]);
  rmSync(dataDir, { recursive: true });
  assert.equal([await take(), await holds(store, 'a')], [id, true]);

  await (await testStore({}, { project, dataDir })).take();
  truncateSync(cacheOf(store), statSync(cacheOf(store)).size - 9);
  assert.is(await (await testStore({}, { project, dataDir })).take(), id);
});

test('saves its cache when idle', async () => {
  const { store, take } = await testStore({ a: 'a' });
  await take();
  const first = readFileSync(cacheOf(store));
  await sleep(2100);
  await take();
  await eventually(() => assert.not.equal(readFileSync(cacheOf(store)), first));
});

test('leaves the store of a newer release untouched', async () => {
  const { project, store, take, write, packFiles } = await testStore({ a: 'a' });
  await take();
  await sleep(20);
  writeFileSync(join(store.folder, 'project.json'), JSON.stringify({ version: 2, root: project }));
  write({ a: 'b' });
  const before = packFiles();
  for (const change of [take, () => store.clear(), () => store.sweep(async () => NOTHING)]) {
    assert.is((await failureOf(change())).code, 'STORAGE_NEWER_FORMAT');
  }
  assert.equal(packFiles(), before);
});

test('a sweep keeps what is reachable, and borrows nothing from git', async () => {
  const siblings = Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`many/${n}`, `sibling ${n}`]));
  const { project, store, take, write, at } = await testStore({ ...siblings, a: 'first' }, { graceMs: 0 });
  commitAll(project);
  await take();
  write({ a: 'second' });
  const kept = await take();
  write({ a: 'third' });
  await take();
  const { hash } = await store.keep(Buffer.from('pinned'));
  await store.keep(Buffer.from('loose'));
  rmSync(at('.git'), { recursive: true });
  await store.sweep(async () => ({ snapshots: [kept, sha256('lost')], files: [hash] }));
  const held = [];
  for (const content of ['first', 'second', 'third', 'pinned', 'loose']) held.push(await holds(store, content));
  assert.equal(held, [false, true, false, true, false]);
  await store.verify((await store.statesIn(kept, Object.keys(siblings))).map((state) => state.hash));
  await take();
  assert.ok(await holds(store, 'third'));
});

test('a sweep follows a folder whose object is also the content of a file', async () => {
  const { store, take, write } = await testStore({ a: 'inner' }, { graceMs: 0 });
  const first = await take();
  write({ a: await store.read(first) });
  const second = await take();
  await store.sweep(async () => ({ snapshots: [second, first], files: [first] }));
  assert.ok(await holds(store, 'inner'));
});

test('a sweep spares what was just handed out, even if it was stored long ago', async () => {
  const { store, take } = await testStore({ a: 'old', '.env': 'secret' });
  const id = await take();
  await store.keep(Buffer.from('forgotten'));
  const log = join(store.folder, 'recent.log');
  writeFileSync(log, `${readFileSync(log, 'utf8').replace(/^\d+/gm, '1')}\n17 snaps`);
  await take();
  await store.save(['.env']);
  await store.sweep(async () => NOTHING);
  assert.is((await store.statesIn(id, ['a']))[0].kind, 'file');
  assert.equal(await Promise.all(['old', 'secret', 'forgotten'].map((text) => holds(store, text))), [
    true,
    true,
    false,
  ]);
});

test('a failed mark stops the sweep and leaves nothing behind', async () => {
  const { store, take } = await testStore({ a: 'a' }, { graceMs: 0 });
  await take();
  const before = readdirSync(store.folder, { recursive: true });
  const failure = new Error('A record is damaged.');
  assert.is(await failureOf(store.sweep(() => Promise.reject(failure))), failure);
  assert.equal(readdirSync(store.folder, { recursive: true }), before);
});

test('removes the halves and the second copies that a crash leaves', async () => {
  const { store, take, packFiles } = await testStore({ a: 'a' });
  await take();
  const copy = (ending, name) => copyFileSync(packFiles(ending)[0], join(store.folder, 'packs', name + ending));
  copy('.pack', 'unindexed');
  copy('.idx', 'unpacked');
  await take();
  assert.is(packFiles().length, 2);
  for (const ending of ['.pack', '.idx']) copy(ending, 'second');
  await store.sweep(async () => NOTHING);
  assert.equal([packFiles().length, await holds(store, 'a')], [2, true]);
});

test('merges small packs, while another process goes on reading', async () => {
  const { project, dataDir, take, write, packFiles } = await testStore();
  const reader = await testStore({}, { project, dataDir });
  const ids = [];
  for (let turn = 0; turn < 140; turn++) {
    write({ a: `turn ${turn}` });
    const [id] = await Promise.all([take(), turn > 0 && reader.store.verify([sha256('turn 0')])]);
    ids.push(id);
    assert.ok(packFiles('.pack').length <= 66);
  }
  for (const [turn, id] of ids.entries()) {
    assert.is((await reader.store.statesIn(id, ['a']))[0].hash, sha256(`turn ${turn}`));
    assert.ok(await holds(reader.store, `turn ${turn}`));
  }
});

test.run();
