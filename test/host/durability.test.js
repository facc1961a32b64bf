import { chmodSync, chownSync, existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { Memories } from '../../host/memory/memories.ts';
import { Archive } from '../../host/reviews/archive.ts';
import { ReviewFiles } from '../../host/reviews/review-files.ts';
import { interceptFileCalls, systemError } from '../support/file-calls.js';
import { startHostProcess } from '../support/host-process.js';
import { recordsIn, testHost } from '../support/host.js';
import { killWriters, lossesIn, startWriter } from '../support/kills.js';
import { scratch } from '../support/paths.js';
import { sampleReview, storeReviews } from '../support/reviews.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('what is reported as saved is saved', { timeout: 240_000 });
const NOBODY = 65534;

const storageIn = (dataDir) => ({ dataDir, report() {} });
const memory = (id, project = '/shop') => ({ id, text: `Memory ${id}`, project, createdAt: 1, updatedAt: 1 });
const storedTexts = (dataDir) =>
  recordsIn(dataDir, 'memories')
    .flatMap(({ memories }) => memories.map((each) => each.text))
    .sort();

async function homeWithMemories(count) {
  const dataDir = scratch();
  await new Memories(storageIn(dataDir)).write(Array.from({ length: count }, (_, index) => memory(`m${index}`)));
  return dataDir;
}

/** Makes every lock in a folder look as old as a host that has slept for a minute. */
function ageLocks(folder) {
  const past = new Date(Date.now() - 60_000);
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.includes('.lock')))
    utimesSync(join(folder, name), past, past);
}

for (const hasExitHook of [false, true]) {
  test(`a write past the file size limit is refused, and the host and its record live${hasExitHook ? ', beside an exit hook' : ''}`, async () => {
    const dataDir = await homeWithMemories(30);
    const before = storedTexts(dataDir);
    const host = await startHostProcess({ dataDir, fileBlocks: 1, hasExitHook });
    const { error } = await host.call('memories/save', { text: 'One more', project: '/shop' });
    assert.is(error.code, 'STORAGE_FAILED');
    assert.match(error.message, /larger than this process may write/);
    assert.is((await host.call('memories')).memories.length, 30);
    assert.equal((await host.call('status')).problems, [error.message]);
    assert.equal([storedTexts(dataDir), readdirSync(join(dataDir, 'memories')).length], [before, 1]);

    await host.call('memories/save', { text: 'Small', project: '/other' });
    assert.equal((await host.call('status')).problems, []);
    await host.stop();
  });
}

test("past the file size limit, no part of a review's file stands for the whole, and the index hides no review", async () => {
  const dataDir = scratch();
  const reviews = Array.from({ length: 40 }, (_, number) =>
    sampleReview(number, { text: 'Long enough. '.repeat(200) }),
  );
  await storeReviews(dataDir, reviews);
  const host = await startHostProcess({ dataDir, fileBlocks: 1, hasExitHook: true });
  assert.ok((await host.call('reviews/delete', { id: reviews[0].id })).ok);
  await eventually(async () => assert.is((await host.call('reviews')).rows[0].file, 'none'));
  assert.is((await host.call('reviews')).total, 39);
  assert.match((await host.call('status')).problems.join(), /index of reviews[^]*was not written/);
  await host.stop();
  assert.equal(
    readdirSync(join(dataDir, 'review-files')).filter((name) => !name.endsWith('.lock')),
    [],
  );
  assert.is((await new Archive(storageIn(dataDir)).overview()).total, 39);
});

test('a read-only folder refuses each save without waiting, and Settings says so', async () => {
  const dataDir = await homeWithMemories(2);
  const uid = process.getuid() === 0 ? NOBODY : undefined;
  if (uid) {
    chmodSync(dirname(dataDir), 0o711);
    for (const name of ['', ...readdirSync(dataDir, { recursive: true })]) chownSync(join(dataDir, name), uid, uid);
  }
  const setModes = (mode) => ['', 'memories'].forEach((name) => chmodSync(join(dataDir, name), mode));
  setModes(0o500);
  const host = await startHostProcess({ dataDir, uid });
  assert.match((await host.call('status')).problems.join(), /Could not save anything in .*read-only/);
  // A host that tried again would reach a third file call, and stop there.
  const { error } = await host.call('memories/save', { text: 'Refused', project: '/shop' }, 3);
  assert.is(error.code, 'STORAGE_FAILED');
  assert.match(error.message, /read-only/);
  assert.is((await host.call('memories')).memories.length, 2);

  setModes(0o700);
  assert.ok((await host.call('memories/save', { text: 'Saved', project: '/shop' })).ok);
  assert.equal((await host.call('status')).problems, []);
  await host.stop();
});

/** Each kind of write. */
const WRITES = {
  'a first record': (kit) => kit.memories.write([memory('new', '/new')]),
  'a changed record': (kit) => kit.memories.write([memory('new')]),
  'a deleted record': (kit) => kit.memories.write([], [memory('kept')]),
  'a review and its line of the index': (kit) => kit.archive.save(sampleReview(2)),
  'a deleted review': (kit) => kit.archive.delete(sampleReview(1).id),
  'a first PDF': (kit) => kit.files.adopt(sampleReview(1).id, 'pdf', Buffer.alloc(70_000, 'new')),
};

function kitIn(dataDir) {
  const storage = storageIn(dataDir);
  const archive = new Archive(storage);
  return { memories: new Memories(storage), archive, files: new ReviewFiles(storage, archive, {}, () => {}) };
}

async function seededHome() {
  const dataDir = scratch();
  await kitIn(dataDir).memories.write([memory('kept')]);
  await kitIn(dataDir).archive.save(sampleReview(1));
  return dataDir;
}

async function contentOf(dataDir) {
  const { memories, archive, files } = kitIn(dataDir);
  const pdf = files.pathOf(sampleReview(1).id, 'pdf');
  return JSON.stringify([
    (await memories.all()).map(({ id }) => id).sort(),
    memories.hasProblems(),
    await archive.list({ limit: 9 }),
    existsSync(pdf) && readFileSync(pdf, 'latin1'),
  ]);
}

const FAULTS = {
  'fails once': (count, number, call) => (count === number ? Promise.reject(systemError('EIO')) : call()),
  'fails from there on': (count, number, call) => (count >= number ? Promise.reject(systemError('ENOSPC')) : call()),
  'takes effect and then fails': async (count, number, call) => {
    const result = await call();
    if (count !== number) return result;
    await result?.close?.();
    throw systemError('EIO');
  },
};

for (const [name, change] of Object.entries(WRITES)) {
  test(`whichever file call fails, ${name} is whole, new if acknowledged, and can be saved again`, async () => {
    const model = await seededHome();
    const before = await contentOf(model);
    const calls = [];
    const stopCounting = interceptFileCalls((call, _path, run) => (calls.push(call), run()));
    await change(kitIn(model)).finally(stopCounting);
    const after = await contentOf(model);
    assert.is.not(after, before);
    // What is written is synced before it is renamed, and the rename before it is acknowledged.
    assert.match(calls.join(' '), /(writeFile sync close|readdir) rename open sync/);

    for (const [fault, fail] of Object.entries(FAULTS)) {
      for (let number = 1; number <= calls.length; number++) {
        const where = `call ${number}, ${calls[number - 1]}, ${fault}`;
        const dataDir = await seededHome();
        const kit = kitIn(dataDir);
        let count = 0;
        const restore = interceptFileCalls((call, _path, run) =>
          // A close that is never made would only leak a descriptor of the test's.
          call === 'close' ? run().then(() => fail(++count, number, async () => {})) : fail(++count, number, run),
        );
        const error = await change(kit)
          .then(
            () => undefined,
            (thrown) => thrown,
          )
          .finally(restore);
        if (error) assert.is(error.code, 'STORAGE_FAILED', where);
        assert.ok((error ? [before, after] : [after]).includes(await contentOf(dataDir)), where);

        ageLocks(dataDir);
        await change(kit);
        assert.is(await contentOf(dataDir), after, where);
      }
    }
  });
}

for (const [name, route, body, result] of [
  ['a save', 'memories/save', { text: 'Paused', project: '/shop' }, ['Memory m0', 'Other', 'Paused']],
  ['the deletion of a record', 'memories/delete', { id: 'm0' }, ['Other']],
]) {
  test(`a host that is stopped at any point of ${name} never overwrites what another saved meanwhile`, async () => {
    const outcomes = new Set();
    for (let number = 1; !outcomes.has('ran through'); number++) {
      const dataDir = await homeWithMemories(1);
      const paused = await startHostProcess({ dataDir });
      if ((await paused.call(route, body, number)).isStopping) {
        ageLocks(dataDir);
        assert.ok((await testHost({ dataDir }).post('memories/save', { text: 'Other', project: '/shop' })).ok);
        const { ok, error } = await paused.resume();
        assert.equal(storedTexts(dataDir), ok ? result : ['Memory m0', 'Other'], `stopped before call ${number}`);
        if (!ok) assert.match(error.message, /another took over\. Nothing was changed/);
        outcomes.add(ok ? 'saved' : 'refused');
      } else outcomes.add('ran through');
      await paused.stop();
    }
    assert.equal([...outcomes].sort(), ['ran through', 'refused', 'saved']);
  });
}

test('a host waits for one that is stopped, takes over in the end, and keeps its save', async () => {
  const dataDir = await homeWithMemories(1);
  const paused = await startHostProcess({ dataDir });
  await paused.call('memories/save', { text: 'Paused', project: '/shop' }, 'rename');
  assert.ok((await testHost({ dataDir }).post('memories/save', { text: 'Other', project: '/shop' })).ok);
  assert.is((await paused.resume()).error.code, 'STORAGE_FAILED');
  assert.ok((await paused.call('memories/save', { text: 'Again', project: '/shop' })).ok);
  assert.equal(storedTexts(dataDir), ['Again', 'Memory m0', 'Other']);
  await paused.stop();
});

test('killing the host during writes 100 times loses no acknowledged record', async () => {
  const dataDir = scratch();
  const acknowledged = await killWriters(dataDir, 100);
  assert.ok(acknowledged.length >= 100);
  assert.equal(await lossesIn(dataDir, acknowledged), { lost: [], problems: [] });
});

test('three hosts that write to one record at once lose nothing', async () => {
  const dataDir = scratch();
  const writers = ['first', 'second', 'third'].map((name) => startWriter(dataDir, name, '/shared', 40));
  const printed = await Promise.all(writers.map(({ stdout }) => text(stdout)));
  const acknowledged = printed.join('').trim().split('\n');
  assert.is(acknowledged.length, 120);
  assert.equal(await lossesIn(dataDir, acknowledged), { lost: [], problems: [] });
});

test.run();
