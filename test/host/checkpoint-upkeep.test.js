import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { MAX_TEXT_BYTES } from '../../host/contract/checkpoints/turns.ts';
import { changesOf, checkpointSuite, controlledStores, turnsOf } from '../support/checkpoint-checks.js';
import { scratch } from '../support/paths.js';
import { eventually } from '../support/suite.js';

const { test, start } = checkpointSuite("pruning, clearing and reading a project's checkpoints");
const DAY_MS = 86_400_000;
const files = { 'a.txt': 'one' };
const store = { graceMs: 0 };
const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

const recordFileOf = (rig, session = rig.session) => join(rig.dataDir, 'checkpoint-turns', `${session.id}.json`);
const usageOf = (rig) => rig.get('checkpoints/usage');
const problemsOf = async (rig) => (await rig.get('status')).problems.join('\n');
const isStored = (rig, hash) =>
  rig.history.read(rig.session.id, hash).then(
    () => true,
    () => false,
  );

async function hashAfter(rig, turn, session = rig.session) {
  const { paths } = await rig.history.changesOf(session.id, { turn }, turn);
  return paths[0].steps[0].after.hash;
}

/** Moves turns into the past, by their numbers. */
function age(rig, daysByTurn) {
  const record = JSON.parse(readFileSync(recordFileOf(rig), 'utf8'));
  for (const turn of record.data.turns) turn.at -= (daysByTurn[turn.turn] ?? 0) * DAY_MS;
  writeFileSync(recordFileOf(rig), JSON.stringify(record));
}

/** A new host, in which a turn of another project has made pruning run to its end. */
async function pruned(before, limits) {
  const rig = await before.restart({ limits });
  rmSync(join(rig.dataDir, 'checkpoint-state'), { recursive: true, force: true });
  let { cursor } = await rig.get('changes');
  const other = rig.open(scratch());
  other.begin();
  other.end();
  for (let isOver = false; !isOver;) {
    const notice = await rig.get('changes', { after: cursor });
    isOver = notice.topics.includes('checkpoints') && !notice.sessions.checkpoints;
    cursor = notice.cursor;
  }
  return rig;
}

/** Turns that each leave a file which the next one's snapshots do not hold. */
async function separateTurns(rig, count, contentOf = (turn) => `turn ${turn}`) {
  for (let turn = 1; turn <= count; turn++) {
    await rig.session.turn({ 'a.txt': contentOf(turn) });
    rig.write('a.txt', 'one');
  }
}

test('a session keeps its newest turns and its pinned ones, and says which were pruned', async () => {
  let rig = start({ files, store, limits: { turnsPerSession: 2 } });
  await separateTurns(rig, 2);
  const [first, second] = [await hashAfter(rig, 1), await hashAfter(rig, 2)];
  await rig.history.pin(rig.session.id, [1]);
  await rig.session.turn();
  await separateTurns(rig, 2, (turn) => `later ${turn}`);
  assert.equal(await turnsOf(rig), [1, 'pruned', 0, 1, 1]);
  rig = await pruned(rig);
  assert.equal([await isStored(rig, first), await isStored(rig, second)], [true, false]);
  assert.equal(await changesOf(rig), ['a.txt: one > turn 1, one > later 1, one > later 2']);
});

test('turns go after thirty days, though not what a branch or a private file still needs', async () => {
  let rig = start({ files: { ...files, '.env': 'KEY=1' }, store });
  await separateTurns(rig, 1);
  const branch = rig.runtime.fork(rig.session);
  await separateTurns(rig, 1, () => 'unshared');
  await rig.session.turn({ '.env': 'KEY=2' });
  const unshared = await hashAfter(rig, 2);
  age(rig, { 1: 31, 2: 31, 3: 29 });
  rig = await pruned(rig);
  assert.equal([await turnsOf(rig), await isStored(rig, unshared)], [['pruned', 'pruned', 1], false]);
  assert.equal(await changesOf(rig), ['.env: private KEY=1 > private KEY=2']);
  assert.equal(await changesOf(rig, { session: branch }), ['a.txt: one > turn 1']);
});

test('past the disk budget the oldest turns go, and no more than need to', async () => {
  let rig = start({ files, store });
  await separateTurns(rig, 4, () => randomBytes(100_000));
  age(rig, { 1: 5, 2: 4, 3: 3, 4: 2 });
  rig = await pruned(rig, { bytes: 270_000 });
  assert.equal([await turnsOf(rig), (await usageOf(rig)).isPaused], [['pruned', 'pruned', 1, 1], false]);
});

test('if pins fill the budget, checkpoints pause visibly until the project is cleared', async () => {
  let rig = start({ files, store });
  await separateTurns(rig, 1, () => randomBytes(100_000));
  await rig.history.pin(rig.session.id, [1]);
  age(rig, { 1: 40 });
  rig = await pruned(rig, { bytes: 50_000 });
  const { isPaused, maxBytes } = await usageOf(rig);
  assert.equal([isPaused, maxBytes], [true, 50_000]);
  await rig.session.turn({ 'a.txt': 'paused' });
  assert.equal([await turnsOf(rig), rig.read('a.txt')], [[1, 'store-full'], 'paused']);

  assert.is((await rig.post('checkpoints/clear', { root: rig.project })).status, 200);
  await rig.session.turn({ 'a.txt': 'again' });
  assert.equal([await turnsOf(rig), (await usageOf(rig)).isPaused], [['cleared', 'store-full', 1], false]);
});

test('a damaged record keeps its whole turns, and it or a newer one stops the sweep', async () => {
  const damages = [
    [(text) => text.slice(0, text.lastIndexOf('"after"')), 'was damaged', [1, 'failed']],
    [() => '\0\0\0', 'was damaged', ['failed', 'failed']],
    [(text) => text.replace('"version":1', '"version":99'), 'cannot be read'],
  ];
  for (const [damage, problem, expected] of damages) {
    let rig = start({ files, store });
    await separateTurns(rig, 2);
    const hash = await hashAfter(rig, 2);
    writeFileSync(recordFileOf(rig), damage(readFileSync(recordFileOf(rig), 'utf8')));
    rig = await pruned(await pruned(rig));
    await eventually(async () => assert.match(await problemsOf(rig), new RegExp(`not removed: .*${problem}`)));
    assert.is(String(await rig.history.read(rig.open().id, hash).then(Buffer.from)), 'turn 2');
    if (expected) assert.equal(await turnsOf(rig), expected);
  }
});

test("a deleted session's record goes with it, and its objects at the next sweep", async () => {
  let rig = start({ files, store });
  const gone = rig.open();
  await gone.turn({ 'a.txt': 'gone' });
  const hash = await hashAfter(rig, 1, gone);
  rig.write('a.txt', 'one');
  await rig.session.turn({ 'a.txt': 'kept' });
  rig.runtime.sessions.delete(gone.id);
  assert.is((await rig.get('gone-sessions')).sessions[0].sessionId, gone.id);
  await rig.post('gone-sessions/delete', { sessionIds: [gone.id] });
  assert.not.ok(existsSync(recordFileOf(rig, gone)));
  rig = await pruned(rig);
  assert.equal([await isStored(rig, hash), await changesOf(rig)], [false, ['a.txt: one > kept']]);
});

test('a turn says why it has no checkpoint even where nothing can be saved', async () => {
  const dataDir = scratch();
  mkdirSync(join(dataDir, 'checkpoint-turns'));
  const rig = start({ files, dataDir });
  // A file in the way of the record's lock stands in for a full or read-only disk, which root would not notice.
  writeFileSync(`${recordFileOf(rig)}.lock`, '');
  await rig.session.turn({ 'a.txt': 'two' });
  const [{ gap }] = await rig.history.turnsOf(rig.session.id);
  assert.equal([gap.reason, rig.read('a.txt')], ['failed', 'two']);
  assert.match(gap.detail, 'Could not save');
});

test('usage lists each project once, and clearing one leaves its files and the others, also while off', async () => {
  const rig = start({ files });
  assert.equal((await usageOf(rig)).projects, []);
  const other = rig.open(scratch());
  await separateTurns(rig, 2, () => randomBytes(50_000));
  await other.turn({ 'b.txt': 'made' });
  const branch = rig.runtime.fork(rig.session);
  await turnsOf(rig, branch);
  const hash = await hashAfter(rig, 1);
  const [large, small] = (await usageOf(rig)).projects;
  assert.equal([large.root, large.turns, small.root, small.turns], [rig.project, 2, other.directory, 1]);
  assert.ok(large.bytes > 100_000 && small.bytes < 50_000 && Date.now() - large.lastUsedAt < DAY_MS);

  await rig.post('settings', { checkpoints: false });
  assert.is((await rig.post('checkpoints/clear', { root: rig.project })).status, 200);
  const left = (await usageOf(rig)).projects.map(({ root }) => root);
  assert.equal([left, await isStored(rig, hash), rig.read('a.txt')], [[other.directory], false, 'one']);
  assert.equal(await turnsOf(rig, branch), ['cleared', 'cleared']);
  assert.equal(await changesOf(rig, { session: other }), ['b.txt: [absent] > made']);
});

test('a project that is gone can be cleared, and a folder that has no store cannot', async () => {
  const rig = start({ files });
  await separateTurns(rig, 1);
  assert.is((await rig.post('checkpoints/clear', { root: rig.dataDir })).error.code, 'CHECKPOINT_MISSING');
  rmSync(rig.project, { recursive: true });
  assert.is((await rig.post('checkpoints/clear', { root: rig.project })).status, 200);
  assert.equal((await usageOf(rig)).projects, []);
});

test('clearing is refused while an agent works, and waits for a restore under way', async () => {
  const stores = controlledStores();
  const rig = start({ files, wrapStores: stores.wrapStores });
  const clear = () => rig.post('checkpoints/clear', { root: rig.project });
  await rig.session.turn(async (agent) => {
    await agent.write('a.txt', 'two');
    assert.is((await clear()).error.code, 'RESTORE_BUSY');
  });
  let clearing;
  stores.beforeLocking = () => void (clearing ??= clear());
  const { id } = await rig.post('checkpoints/preview', { kind: 'before', sessionId: rig.session.id, turn: 1 });
  assert.is((await rig.post('checkpoints/restore', { previewId: id, paths: ['a.txt'] })).status, 200);
  await clearing;
  assert.is(rig.read('a.txt'), 'one');
});

test('a stored file is given as text with its line endings, as a picture, or as neither', async () => {
  const rig = start({ files });
  const text = (words, encoding = 'utf-8') => ({ kind: 'text', text: words, encoding });
  const cases = [
    ['a\r\nb\rc\nlast', text('a\r\nb\rc\nlast')],
    ['', text('')],
    ['\ufeff\ufeff说明', text('\ufeff说明', 'utf-8-bom')],
    [Buffer.from('\ufeff说明\r\n', 'utf16le'), text('说明\r\n', 'utf-16le')],
    [Buffer.from('\ufeffhi', 'utf16le').swap16(), text('hi', 'utf-16be')],
    ['BM is only how it begins', text('BM is only how it begins')],
    ['<svg xmlns="http://www.w3.org/2000/svg"/>', text('<svg xmlns="http://www.w3.org/2000/svg"/>')],
    [PNG, { kind: 'picture', mediaType: 'image/png', data: PNG.toString('base64') }],
    [Buffer.from([0xcb, 0xb5, 0xc3, 0xf7]), { kind: 'other-encoding' }],
    ['a\0b', { kind: 'binary' }],
    ['x'.repeat(MAX_TEXT_BYTES + 1), { kind: 'oversized' }],
    [Buffer.alloc(MAX_TEXT_BYTES + 1), { kind: 'binary' }],
  ];
  const contentOf = async (bytes) => {
    const { hash } = await rig.history.keep(rig.session.id, Buffer.from(bytes));
    return (await rig.get('checkpoints/content', { sessionId: rig.session.id, hash })).content;
  };
  for (const [bytes, expected] of cases) assert.equal(await contentOf(bytes), expected);
  assert.is((await contentOf('x'.repeat(MAX_TEXT_BYTES))).kind, 'text');
  const largeJpeg = Buffer.concat([Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 16]), Buffer.alloc(MAX_TEXT_BYTES, 1)]);
  assert.is((await contentOf(largeJpeg)).mediaType, 'image/jpeg');
});

test("a page reads only its own session's project, loaded or not", async () => {
  const rig = start({ files });
  await separateTurns(rig, 1);
  const hash = await hashAfter(rig, 1);
  const read = (sessionId, wanted = hash) => rig.get('checkpoints/content', { sessionId, hash: wanted });
  rig.session.isLoaded = false;
  assert.is((await read(rig.session.id)).content.text, 'turn 1');
  assert.is((await read(rig.open(scratch()).id)).error.code, 'CHECKPOINT_DAMAGED');
  assert.is((await read('session-unknown')).error.code, 'SESSION_NOT_FOUND');
  assert.is((await read(rig.session.id, '../project.json')).error.code, 'INVALID_INPUT');
});

test.run();
