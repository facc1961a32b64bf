import {
  closeSync,
  openSync,
  writeSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { Memories } from '../../host/memory/memories.ts';
import { IDLE_PORTS, testHost } from '../support/host.js';
import { scratch } from '../support/paths.js';
import { seeded } from '../support/random-input.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { suite } from '../support/suite.js';

const test = suite('damaged, newer and copied files');

const memory = (number, more) => ({
  id: `m${number}`,
  text: `第 ${number} 条 "memory" {a: [1]}`,
  project: '/work/shop',
  createdAt: 1_700_000_000_000 + number,
  updatedAt: 1_700_000_000_000 + number,
  ...more,
});
const memoriesIn = (dataDir) => new Memories({ dataDir, report() {} });
const recordOf = (data, version = 1) => JSON.stringify({ version, data });
const idsOf = async ({ get }) => (await get('memories')).memories.map(({ id }) => id).sort();

async function homeWith(count) {
  const dataDir = scratch();
  const memories = Array.from({ length: count }, (_, number) => memory(number));
  await memoriesIn(dataDir).write(memories);
  const folder = join(dataDir, 'memories');
  return { dataDir, memories, folder, file: join(folder, readdirSync(folder)[0]) };
}

async function restart(rig) {
  await rig.host.close();
  return testHost({ dataDir: rig.dataDir, ports: IDLE_PORTS });
}

for (const [name, spoilt] of Object.entries({
  'a null time': memory(7, { updatedAt: null }),
  'no text': memory(7, { text: undefined }),
  'a bad source': memory(7, { source: { title: 1 } }),
  'nothing but null': null,
})) {
  test(`one memory of 200 with ${name} takes no other along, and its warning lasts until it is dismissed`, async () => {
    const { dataDir, memories, file } = await homeWith(200);
    const content = recordOf({ memories: memories.with(7, spoilt) });
    writeFileSync(file, content);
    let rig = testHost({ dataDir });
    assert.ok((await rig.post('memories/save', { text: 'One more', project: '/work/shop' })).ok);

    rig = await restart(rig);
    const { keptFiles, problems } = await rig.get('status');
    assert.equal(problems, [`A damaged file was set aside as ${keptFiles[0].file}`]);
    assert.is(readFileSync(keptFiles[0].file, 'utf8'), content);
    const listed = (await rig.get('memories')).memories;
    assert.equal([listed[0].text, listed.slice(1)], ['One more', memories.toSpliced(7, 1).reverse()]);

    assert.equal((await rig.post('kept-files/dismiss', { file: keptFiles[0].file })).problems, []);
    rig = await restart(rig);
    assert.equal([(await idsOf(rig)).length, (await rig.get('status')).problems], [200, []]);
    assert.is(readFileSync(`${keptFiles[0].file}.dismissed`, 'utf8'), content);
  });
}

test('a file that is cut short anywhere gives the memories before the cut, each unchanged', async () => {
  const { memories, file } = await homeWith(6);
  const whole = readFileSync(file);
  const property = fc.asyncProperty(fc.nat(whole.length - 3), async (length) => {
    const home = await homeWith(1);
    writeFileSync(home.file, whole.subarray(0, length));
    const store = memoriesIn(home.dataDir);
    const before = memories.filter((each) => whole.subarray(0, length).includes(JSON.stringify(each)));
    assert.equal(store.inScope('/work/shop'), before);
    assert.ok(store.hasProblems());
    await store.idle();
  });
  await fc.assert(property, { ...seeded(11, 120), includeErrorInReport: true });
});

for (const [name, [whole, spoilt, lost]] of Object.entries({
  'a bare quote': ['第 2 条', 'say "hi', ['m2']],
  'a raw line break': ['第 2 条', 'two\nlines', ['m2']],
  'a Windows path': ['第 2 条', 'C:\\Users\\me', ['m2']],
  'a missing value': ['"updatedAt":1700000000002', '"updatedAt":', ['m2']],
  'a missing brace': ['1700000000002}', '1700000000002', ['m2']],
  'a comma too many': ['}]}', '},]}', []],
  'zeros for a start': ['{"versio', '\0'.repeat(8), []],
  'a version in quotes': ['"version":1', '"version":"1"', []],
})) {
  test(`a file with ${name} keeps the memories on both sides of it`, async () => {
    const { dataDir, memories, file } = await homeWith(20);
    writeFileSync(file, readFileSync(file, 'utf8').replace(whole, spoilt));
    const store = memoriesIn(dataDir);
    assert.equal(
      store.inScope('/work/shop'),
      memories.filter(({ id }) => !lost.includes(id)),
    );
    assert.ok(store.hasProblems());
    await store.idle();
  });
}

test('a file that is read while it is being copied in arrives whole beside the record', async () => {
  const { dataDir, file } = await homeWith(50);
  const whole = readFileSync(file);
  const copying = openSync(file, 'w');
  writeSync(copying, whole.subarray(0, 1000));
  let rig = testHost({ dataDir });
  await idsOf(rig);
  rig = await restart(rig);
  writeSync(copying, whole.subarray(1000));
  closeSync(copying);
  assert.equal(readFileSync((await rig.get('status')).keptFiles[0].file), whole);
});

test('a bad optional field costs a review only that field', async () => {
  const rig = testHost({ print: { browser: false } });
  await storeReviews(rig.dataDir, [sampleReview(1, { fallback: { kind: 'unheard-of', detail: '' } })]);
  assert.equal((await rig.get('reviews/item', { id: sampleReview(1).id })).review, sampleReview(1));
  await rig.host.close();
});

test('a memory that a copy has moved leaves its old scope, and Delete removes every version of one', async () => {
  const { dataDir, file } = await homeWith(1);
  await memoriesIn(dataDir).write([memory(1, { project: '' }), memory(0, { project: '/work/blog' })]);
  const narrowed = memory(1, { updatedAt: 1_800_000_000_000 });
  writeFileSync(file.replace('.json', ' 2.json'), recordOf({ memories: [narrowed] }));
  const rig = testHost({ dataDir });
  await rig.post('memories/delete', { id: 'm0' });
  assert.equal([(await rig.get('memories')).memories, memoriesIn(dataDir).inScope('/work/blog')], [[narrowed], []]);
});

test('deleting the file that was set aside ends its warning, and one that the release set aside is found', async () => {
  const { dataDir, file } = await homeWith(2);
  writeFileSync(file, '');
  let rig = testHost({ dataDir });
  assert.equal(await idsOf(rig), []);
  rig = await restart(rig);
  rmSync((await rig.get('status')).keptFiles[0].file);
  assert.equal([await idsOf(rig), (await rig.get('status')).problems], [[], []]);

  const older = `${file}.damaged-1767225600000-0a1b2c3d`;
  writeFileSync(older, '{');
  await idsOf(rig);
  assert.equal((await rig.get('status')).keptFiles, [{ kind: 'damaged', file: older }]);
});

test('only a file that is warned of can be dismissed', async () => {
  const { dataDir, file } = await homeWith(1);
  assert.is((await testHost({ dataDir }).post('kept-files/dismiss', { file })).error.code, 'NOT_FOUND');
  assert.ok(existsSync(file));
});

test('a newer or unreadable file hides no other, is left as it is, and is named until it is gone', async () => {
  const { dataDir, folder, file } = await homeWith(1);
  await memoriesIn(dataDir).write([memory(1, { project: '' })]);
  writeFileSync(file, recordOf('another shape', 2));
  mkdirSync(join(folder, 'not-a-file.json'));
  const rig = testHost({ dataDir });
  assert.equal(await idsOf(rig), ['m1']);
  assert.equal(memoriesIn(dataDir).inScope('/work/shop'), [memory(1, { project: '' })]);
  assert.is((await rig.post('memories/save', { text: 'x', project: '/work/shop' })).error.code, 'STORAGE_NEWER_FORMAT');
  assert.is(readFileSync(file, 'utf8'), recordOf('another shape', 2));
  assert.match((await rig.get('status')).problems.join(), /newer dsh-review-kit/);
  assert.match((await rig.get('status')).problems.join(), /not-a-file/);

  writeFileSync(file, recordOf({ memories: [memory(0)] }));
  assert.equal(await idsOf(rig), ['m0', 'm1']);
  assert.not.match((await rig.get('status')).problems.join(), /newer/);
});

for (const suffix of [
  " (Ada's conflicted copy 2026-01-05)",
  '.sync-conflict-20260105-101500-ABCDEFG',
  '-LAPTOP',
  ' 2',
]) {
  test(`a copy named "…${suffix}.json" is merged: each memory once, at its latest, and deleted for good`, async () => {
    const { dataDir, file } = await homeWith(3);
    const edited = memory(1, { text: 'Edited there', updatedAt: 1_800_000_000_000 });
    const content = recordOf({
      memories: [memory(0), edited, memory(2, { text: 'Outdated', updatedAt: 1 }), memory(3)],
    });
    writeFileSync(file.replace('.json', `${suffix}.json`), content);
    let rig = testHost({ dataDir });
    const expected = [edited, memory(3), memory(2), memory(0)];
    assert.equal((await rig.get('memories')).memories, expected);
    assert.equal(memoriesIn(dataDir).inScope('/work/shop'), expected);

    for (const id of ['m0', 'm3']) assert.ok((await rig.post('memories/delete', { id })).ok);
    rig = await restart(rig);
    assert.equal(await idsOf(rig), ['m1', 'm2']);
    const [kept, ...others] = (await rig.get('status')).keptFiles;
    assert.equal([kept.kind, readFileSync(kept.file, 'utf8'), others], ['merged', content, []]);
  });
}

test('a copy that arrives later does not bring back a memory that was deleted', async () => {
  const { dataDir, file } = await homeWith(2);
  const before = readFileSync(file);
  const rig = testHost({ dataDir });
  await rig.post('memories/delete', { id: 'm0' });
  writeFileSync(file.replace('.json', ' (conflicted copy).json'), before);
  assert.equal(await idsOf(rig), ['m1']);
  assert.equal(memoriesIn(dataDir).inScope('/work/shop'), [memory(1)]);
});

test('a memory whose project was edited by hand reaches only that project, and can be deleted', async () => {
  const { dataDir, file } = await homeWith(2);
  writeFileSync(file, recordOf({ memories: [memory(0), memory(1, { project: '/work/blog' })] }));
  assert.equal(memoriesIn(dataDir).inScope('/work/shop'), [memory(0)]);
  const rig = testHost({ dataDir });
  assert.equal(await idsOf(rig), ['m0', 'm1']);
  assert.equal(memoriesIn(dataDir).inScope('/work/blog'), [memory(1, { project: '/work/blog' })]);
  await rig.post('memories/delete', { id: 'm1' });
  assert.equal(await idsOf(rig), ['m0']);
});

test('a copy of a review is not listed twice, and is named in Settings', async () => {
  const rig = testHost({ print: { browser: false } });
  await storeReviews(rig.dataDir, [sampleReview(1)]);
  const file = join(rig.dataDir, 'reviews', `${sampleReview(1).id}.json`);
  const copy = file.replace('.json', ' (conflicted copy).json');
  copyFileSync(file, copy);
  assert.is((await rig.get('reviews')).total, 1);
  assert.equal((await rig.get('status')).keptFiles, [{ kind: 'unused-copy', file: copy }]);
  await rig.host.close();
});

test('damage in a draft backup costs only the entry that it is in', async () => {
  const entries = ['a.md', 'b.md'].map((plan) => ({ plan, id: 'note', at: 1, value: `On ${plan}` }));
  for (const [whole, spoilt, kept] of [
    ['"at":1', '"at":"then"', entries.slice(1)],
    ['On a.md', 'On "a.md', entries.slice(1)],
    ['"session-one"', 'null', entries],
  ]) {
    const rig = testHost();
    await rig.post('drafts/save', { sessionId: 'session-one', entries });
    const file = join(rig.dataDir, 'drafts/session-one.json');
    writeFileSync(file, readFileSync(file, 'utf8').replace(whole, spoilt));
    assert.equal((await rig.get('drafts', { sessionId: 'session-one' })).entries, kept);
    await rig.host.close();
  }
});

const UNDECIDED = { kind: 'undecided' };
const offOf = async ({ get }) => {
  const { off } = await get('status');
  return [off.observer, off.memory, off.requirements, off.clarify];
};

function homeWithSettings(content) {
  const dataDir = scratch();
  mkdirSync(join(dataDir, 'settings'));
  const file = join(dataDir, 'settings/settings.json');
  if (content === undefined) mkdirSync(file);
  else writeFileSync(file, content);
  return { ...testHost({ dataDir, ports: IDLE_PORTS }), file };
}

for (const [name, content] of Object.entries({
  'cut short': '{"version":1,"data":{"planReview":true,"observer":fa',
  empty: '',
  'full of zeros': '\0'.repeat(40),
  'without data': '{"version":1}',
  'a list': recordOf([]),
  'without a version': '{"observer":false}',
})) {
  test(`with a settings file that is ${name}, each feature that acts unasked is off until it is chosen`, async () => {
    let rig = homeWithSettings(content);
    assert.equal(await offOf(rig), [UNDECIDED, UNDECIDED, UNDECIDED, undefined]);
    assert.is((await rig.post('observer/check', { sessionId: 'session-one' })).error.code, 'FEATURE_OFF');
    await rig.post('settings', { planReview: false });
    await rig.post('kept-files/dismiss', { file: (await rig.get('status')).keptFiles[0].file });
    rig = await restart(rig);
    assert.equal(await offOf(rig), [UNDECIDED, UNDECIDED, UNDECIDED, undefined]);

    await rig.post('settings', { memory: true, requirements: false });
    assert.equal(await offOf(rig), [UNDECIDED, undefined, { kind: 'switched-off' }, undefined]);
  });
}

test('one bad switch leaves the others as they were', async () => {
  const rig = homeWithSettings(recordOf({ observer: 'off', planReview: false, clarifyNewSessions: true }));
  const { settings } = await rig.get('status');
  assert.equal(await offOf(rig), [UNDECIDED, undefined, undefined, undefined]);
  assert.equal([settings.planReview, settings.clarifyNewSessions], [false, true]);
  await rig.host.close();
});

test('the switches before a cut keep their values', async () => {
  const rig = homeWithSettings(
    recordOf({ clarifyNewSessions: true, reviews: false, memory: true, observer: false }).slice(0, -4),
  );
  const { settings } = await rig.get('status');
  assert.equal(await offOf(rig), [UNDECIDED, undefined, UNDECIDED, undefined]);
  assert.equal([settings.clarifyNewSessions, settings.reviews], [true, false]);
  await rig.host.close();
});

test('with newer or unreadable settings those features are off too, and the file is left alone', async () => {
  const newer = homeWithSettings(recordOf({ observer: true }, 2));
  for (const rig of [newer, homeWithSettings(undefined)]) {
    assert.equal(await offOf(rig), [UNDECIDED, UNDECIDED, UNDECIDED, undefined]);
    assert.match((await rig.get('status')).problems.join(), 'settings.json');
    assert.not((await rig.post('settings', { observer: true })).ok);
  }
  assert.is(readFileSync(newer.file, 'utf8'), recordOf({ observer: true }, 2));
});

test.run();
