import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { changesOf, checkpointSuite, controlledStores, turnsOf } from '../support/checkpoint-checks.js';
import { writeFileIn } from '../support/checkpoint-runtime.js';
import { bundled } from '../support/host-process.js';
import { scratch } from '../support/paths.js';
import { eventually } from '../support/suite.js';

const { test, start } = checkpointSuite('checkpoints beside background work, other sessions and branches');
const files = { 'a.txt': 'one', 'b.txt': 'one' };
const shellWrite = (agent, path, content) => agent.shell((folder) => writeFileIn(folder, path, content));
const isBusy = async (rig, session = rig.session) =>
  (await rig.get('checkpoints/busy', { sessionId: session.id })).isBusy;

async function restoreAll(rig, turn) {
  const { id, items } = await rig.post('checkpoints/preview', { kind: 'before', sessionId: rig.session.id, turn });
  return rig.post('checkpoints/restore', { previewId: id, paths: items.map(({ path }) => path) });
}

/** Resolves once another process is in the middle of a turn in the rig's project. */
async function turnElsewhere({ dataDir, project, runtime }) {
  const child = fork(bundled('checkpoint-child.js'), [JSON.stringify({ dataDir, project })], { execArgv: [] });
  process.once('exit', () => child.kill('SIGKILL'));
  const [log] = await once(child, 'message');
  return {
    session: Object.assign(runtime.open(project, log), { isLoaded: false }),
    end: () => child.send({}) && once(child, 'message'),
    kill: () => child.kill('SIGKILL') && once(child, 'exit'),
  };
}

test("a background child's late writes are its turn's, and the person's edits between them are not", async () => {
  const rig = start({ files });
  let child;
  await rig.session.turn((agent) => agent.call({ kind: 'unknown' }, () => (child = agent.startChild())));
  rig.write('mine.txt', 'mine');
  await child.write('a.txt', 'late');
  await turnsOf(rig);
  rig.write('b.txt', 'mine');
  await shellWrite(child, 'made.txt', 'later');
  assert.ok(await isBusy(rig));
  child.end();
  assert.equal(await changesOf(rig), ['a.txt: one > late', 'made.txt: [absent] > later']);
  assert.equal([await turnsOf(rig), await isBusy(rig)], [[2], false]);
});

test("a child's command that spans the turn's end loses nothing on either side", async () => {
  const rig = start({ files });
  rig.session.begin();
  const child = rig.session.startChild();
  await child.shell(async () => {
    rig.write('a.txt', 'early');
    rig.session.end();
    assert.equal(await turnsOf(rig), [1]);
    rig.write('b.txt', 'late');
  });
  child.end();
  assert.equal(await changesOf(rig), ['a.txt: one > early', 'b.txt: one > late']);
});

test('a short job keeps the folder busy, and of what changes beside it only the files that it names are sure', async () => {
  const rig = start({ files });
  let endJob;
  await rig.session.turn((agent) => agent.shell(() => (endJob = agent.startJob('make >./a.txt'))));
  rig.write('a.txt', 'by the job');
  rig.write('mine.txt', 'mine');
  assert.ok(await isBusy(rig));
  endJob();
  assert.equal([await turnsOf(rig), await isBusy(rig)], [[2], false]);
  rig.write('b.txt', 'mine');
  assert.equal(await changesOf(rig), ['a.txt: one > by the job', 'mine.txt: [absent] > mine (background)']);
});

test('changes beside a server are doubted, and it neither blocks a restore nor is blamed for one', async () => {
  const rig = start({ files, limits: { jobMs: 1 } });
  let endJob;
  await rig.session.turn((agent) => agent.shell(() => (endJob = agent.startJob())));
  rig.write('a.txt', 'perhaps mine');
  await rig.session.turn();
  await rig.session.turn({ 'b.txt': 'two' });
  assert.equal(await turnsOf(rig), [1, 0, 1]);
  const expected = ['a.txt: one > perhaps mine (background)', 'b.txt: one > two'];
  assert.equal(await changesOf(rig), expected);

  assert.equal((await restoreAll(rig, 3)).receipt.written, ['b.txt']);
  const other = rig.open();
  await other.turn((agent) => shellWrite(agent, 'other.txt', 'made'));
  endJob();
  assert.equal(await changesOf(rig, { session: other }), ['other.txt: [absent] > made']);
  assert.equal((await changesOf(rig)).slice(0, 2), expected);
});

test('a server stays one, however soon after a turn it is stopped and whatever other jobs come and go', async () => {
  const rig = start({ files, limits: { jobMs: 1000 } });
  let endServer;
  await rig.session.turn(async (agent) => {
    await agent.shell(() => (endServer = agent.startJob('serve a.txt')));
    await sleep(1100);
    await agent.shell(() => agent.startJob()());
  });
  assert.not.ok(await isBusy(rig));
  rig.write('a.txt', 'perhaps mine');
  endServer();
  assert.equal(await changesOf(rig), ['a.txt: one > perhaps mine (background)']);
});

test("a child's call that is waiting at the gate when the turn ends is not lost between two stretches", async () => {
  const stores = controlledStores();
  const rig = start({ files, wrapStores: stores.wrapStores });
  const release = stores.hold();
  rig.session.begin();
  const child = rig.session.startChild();
  const call = shellWrite(child, 'a.txt', 'two');
  rig.session.end();
  release();
  await call;
  child.end();
  assert.equal(await changesOf(rig), ['a.txt: one > two']);
});

test('sessions that change the same, a nested or an enclosing folder at one time doubt each other', async () => {
  const link = join(scratch(), 'link');
  const pairs = [
    [(project) => project, true],
    [(project) => (symlinkSync(project, link), link), true],
    [(project) => join(project, 'inner'), true],
    [(project) => join(project, '..'), true],
    [(project) => `${project}-sibling`, false],
  ];
  for (const [folderBeside, isShared] of pairs) {
    const project = join(scratch(), 'project');
    const rig = start({ project, files: { 'a.txt': 'one', 'inner/x.txt': 'one' } });
    mkdirSync(`${project}-sibling`);
    const other = rig.open(folderBeside(project));
    await rig.session.turn(async (agent) => {
      await agent.write('a.txt', 'two');
      assert.is(await isBusy(rig, other), isShared);
      await other.turn({ 'other.txt': 'made' });
    });
    const doubt = isShared ? ' (overlap)' : '';
    assert.equal(await changesOf(rig), [`a.txt: one > two${doubt}`]);
    assert.equal(await changesOf(rig, { session: other }), [`other.txt: [absent] > made${doubt}`]);
  }
});

test('sessions that take turns, only read or only wait for the person raise no doubt', async () => {
  const rig = start({ files });
  const other = rig.open();
  await other.turn(async (waiting) => {
    await shellWrite(waiting, 'b.txt', 'two');
    await waiting.ask(() =>
      rig.session.turn(async (agent) => {
        await shellWrite(agent, 'a.txt', 'two');
        await rig.open().turn();
      }),
    );
  });
  assert.equal(await changesOf(rig), ['a.txt: one > two']);
  assert.equal(await changesOf(rig, { session: other }), ['b.txt: one > two']);
});

test('a turn in another process makes the folder busy, is doubted, and is left for that process to end', async () => {
  const rig = start({ files: { ...files, '.env': 'KEY=1' } });
  const elsewhere = await turnElsewhere(rig);
  assert.equal([await isBusy(rig), await turnsOf(rig, elsewhere.session)], [true, [undefined]]);
  await rig.session.turn({ 'b.txt': 'two' });
  assert.equal(await changesOf(rig), ['b.txt: one > two (overlap)']);
  assert.is((await restoreAll(rig, 1)).error.code, 'RESTORE_BUSY');

  await elsewhere.end();
  await eventually(async () => assert.not.ok(await isBusy(rig)));
  assert.ok((await changesOf(rig, elsewhere)).includes('a.txt: one > elsewhere (overlap)'));
  await elsewhere.kill();
});

test('a turn whose host was killed keeps its "before", and all that differs since is doubted', async () => {
  const rig = start({ files: { ...files, '.env': 'KEY=1' } });
  const elsewhere = await turnElsewhere(rig);
  await elsewhere.kill();
  rig.write('b.txt', 'mine');
  assert.equal([await isBusy(rig), await turnsOf(rig, elsewhere.session)], [false, [3]]);
  await rig.session.turn({ 'later.txt': 'made' });
  assert.equal(await changesOf(rig, elsewhere), [
    '.env: private KEY=1 > private KEY=2 (no-after)',
    'a.txt: one > elsewhere (no-after)',
    'b.txt: one > mine (no-after)',
  ]);
  assert.equal(await changesOf(rig), ['later.txt: [absent] > made']);
});

test("a killed turn is ended before its session's next turn changes anything", async () => {
  const rig = start({ files });
  const { session, kill } = await turnElsewhere(rig);
  await kill();
  session.isLoaded = true;
  await session.turn({ 'a.txt': 'next' });
  assert.ok((await changesOf(rig, { session })).includes('a.txt: one > elsewhere (no-after), elsewhere > next'));
});

test('a turn that begins during a restore waits for it, and is refused if it lasts too long', async () => {
  let duringRestore;
  const stores = controlledStores();
  stores.beforeLocking = () => duringRestore?.();
  const rig = start({ files, wrapStores: stores.wrapStores, limits: { waitMs: 4000 } });
  // The store's thread must have started, which on a busy machine takes longer than that.
  await rig.session.turn();
  await eventually(() => assert.ok(stores.snapshots > 0));
  await rig.session.turn({ 'a.txt': 'two' });
  const other = rig.open();
  const { id } = await rig.post('checkpoints/preview', { kind: 'before', sessionId: rig.session.id, turn: 1 });
  let turn;
  duringRestore = async () => {
    duringRestore = undefined;
    turn = other.turn((agent) => agent.shell(() => rig.write('b.txt', `saw ${rig.read('a.txt')}`)));
    await sleep(100);
    assert.is(rig.read('b.txt'), 'one');
  };
  const { receipt } = await rig.post('checkpoints/restore', { previewId: id, paths: ['a.txt'] });
  await turn;
  assert.equal(await changesOf(rig, { session: other }), ['b.txt: one > saw one']);

  let refusal;
  duringRestore = async () => {
    duringRestore = undefined;
    other.begin();
    refusal = await shellWrite(other, 'b.txt', 'never');
    other.end();
  };
  assert.is((await rig.post('checkpoints/undo', { restoreId: receipt.id })).status, 200);
  assert.match(refusal, 'the restore of files was not ready in time');
  assert.is(rig.read('b.txt'), 'saw one');
});

test('a branch inherits the turns before its cut, and goes its own way after a restart', async () => {
  let rig = start({ files });
  await rig.session.turn({ 'a.txt': 'two' });
  await rig.session.turn({ 'b.txt': 'two' });
  const branch = rig.runtime.fork(rig.session, { turn: 2 });
  await branch.turn({ 'a.txt': 'branch' });
  const twig = rig.runtime.fork(branch);
  await turnsOf(rig, twig);
  rig = await rig.restart();
  for (const session of [branch, twig]) {
    assert.equal(await changesOf(rig, { session }), ['a.txt: one > two, two > branch']);
  }
  assert.equal(await changesOf(rig), ['a.txt: one > two', 'b.txt: one > two']);
  const [[own], [inherited]] = await Promise.all([rig.session, twig].map(({ id }) => rig.history.turnsOf(id)));
  assert.equal(inherited, own);
});

test('a branch made while the "after" is still being taken gets it', async () => {
  const rig = start({ files });
  rig.session.begin();
  await shellWrite(rig.session, 'a.txt', 'two');
  rig.session.end();
  assert.equal(await changesOf(rig, { session: rig.runtime.fork(rig.session) }), ['a.txt: one > two']);
});

test('a branch from an approval inherits only what came before it', async () => {
  const rig = start({ files });
  let cut;
  await rig.session.turn(async (agent) => {
    const child = agent.startChild();
    await child.shell(async () => {
      rig.write('plan.md', 'plan');
      await agent.approve();
      cut = agent.append({ type: 'plan-mode', isOn: false });
      await agent.write('a.txt', 'built');
    });
    child.end();
  });
  const session = rig.runtime.fork(rig.session, { seq: cut });
  assert.equal(await changesOf(rig, { session }), ['plan.md: [absent] > plan']);
  assert.equal([await turnsOf(rig, session), await turnsOf(rig)], [[1], [2]]);
});

test.run();
