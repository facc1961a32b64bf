import * as assert from 'uvu/assert';
import { scratch } from '../support/paths.js';
import { closeRestoreHosts, restoreHost, verdicts } from '../support/restores.js';
import { commitAll, git } from '../support/store.js';
import { suite } from '../support/suite.js';

const test = suite('restores that follow other restores');
test.afterEach(closeRestoreHosts);

/** Its first turn changes nothing, and is what its branches share. */
async function begun(files) {
  const rig = restoreHost(files);
  await rig.session.turn();
  return rig;
}

/** Three versions of the second turn, each with the tree that it left. The disk holds the last. */
async function threeBranches() {
  const rig = await begun({ shared: '0', doomed: '0' });
  await rig.work({ shared: 'first', 'first/own': '1' });
  const branches = [{ session: rig.session, tree: rig.tree() }];
  const works = [
    ({ write, remove }) => {
      write({ shared: 'second', 'second/own': '2' });
      remove('doomed');
    },
    { 'third/own': '3' },
  ];
  for (const work of works) {
    const session = await rig.retry(2, branches.at(-1).session);
    await rig.work(work, session);
    branches.push({ session, tree: rig.tree() });
  }
  return { rig, branches };
}

test('each of several retries in a row starts from the same files', async () => {
  const rig = await begun({ a: '0' });
  const original = rig.tree();
  let session = rig.session;
  for (const attempt of ['1', '2', '3']) {
    await rig.work({ a: attempt, [`new-${attempt}`]: attempt }, session);
    session = await rig.retry(2, session);
    assert.equal(rig.tree(), original);
  }
});

test("a second retry from the original does not take its branch's work for the person's", async () => {
  const rig = await begun({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1' });
  await rig.work({ a: '2', b: '2', other: '2' }, await rig.retry(2));
  rig.write('b', 'person');
  assert.equal(verdicts(await rig.before(2)), { a: 'ticked', b: 'conflict' });
});

test('files can be restored, worked on, and restored further back', async () => {
  const rig = restoreHost({ a: '0', b: '0' });
  const original = rig.tree();
  await rig.work({ a: '1' });
  await rig.work({ a: '2', b: '2', c: '2' });
  await rig.restore(rig.before(2));
  await rig.work({ a: '3', b: '3' });
  await rig.restore(rig.before(1));
  assert.equal(rig.tree(), original);
  await rig.restore(rig.before(2));
  assert.equal(['a', 'b', 'c'].map(rig.read), ['1', '0', undefined]);
});

test("the person's edit stops being a conflict once they have overwritten it, until Undo brings it back", async () => {
  const rig = restoreHost({ a: '0' });
  await rig.work({ a: '1' });
  await rig.work({ a: '2' });
  rig.write('a', 'person');
  const receipt = await rig.restore(rig.before(2), ['a']);
  assert.equal(verdicts(await rig.before(1)), { a: 'ticked' });
  await rig.work({ a: '3' });
  await rig.restore(rig.undoing(receipt), ['a']);
  for (const turn of [1, 3]) assert.equal(verdicts(await rig.before(turn)), { a: 'conflict' });
});

test("a reverted hunk is not the person's edit, and does not hide one", async () => {
  const rig = restoreHost({ a: '0 0', b: '0 0' });
  const { id } = rig.session;
  await rig.work({ a: '1 1', b: '1 1' });
  rig.write('b', '1 1 person');
  for (const path of ['a', 'b']) {
    const expected = rig.tree()[path];
    const kept = await rig.history.keep(id, Buffer.from(rig.read(path).replace('1', '0')));
    await rig.restorer.revert(id, [{ path, expected, wanted: { ...expected, ...kept } }], 'a hunk');
  }
  assert.equal(verdicts(await rig.before(1)), { a: 'ticked', b: 'conflict' });
});

test('moving to and fro between three branches gives the files of each', async () => {
  const { rig, branches } = await threeBranches();
  let from = branches[2];
  for (const to of [1, 0, 2, 0, 1, 2, 1].map((index) => branches[index])) {
    await rig.restore(rig.arriving(to.session, from.session));
    assert.equal(rig.tree(), to.tree);
    assert.equal((await rig.arriving(to.session, from.session)).items, []);
    from = to;
  }
});

test('a branch has its files after the person has passed another without taking its files', async () => {
  const { rig, branches } = await threeBranches();
  const [first, second, third] = branches;
  assert.equal((await rig.arriving(third.session, second.session)).items, []);
  await rig.restore(rig.arriving(first.session, second.session));
  assert.equal(rig.tree(), first.tree);
});

test("a move keeps the person's edit, and one that they overwrote comes back with its branch", async () => {
  const { rig, branches } = await threeBranches();
  const [first, , third] = branches;
  rig.person.write({ 'third/own': 'person', mine: 'person' });
  const edited = rig.tree();
  const shown = await rig.arriving(first.session, third.session);
  assert.is(verdicts(shown)['third/own'], 'conflict');
  await rig.restore(shown, Object.keys(verdicts(shown)));
  assert.equal(rig.tree(), { ...first.tree, mine: edited.mine });
  await rig.restore(rig.arriving(third.session, first.session));
  assert.equal(rig.tree(), edited);
});

test('a branch that was made without a restore has the files that it began with', async () => {
  const rig = await begun({ a: '0' });
  await rig.work({ a: '1', wreck: '1' });
  const original = rig.tree();
  const branch = await rig.fork(rig.session, 2);
  await rig.work({ a: '2', own: '2' }, branch);
  const branched = rig.tree();
  await rig.restore(rig.arriving(rig.session, branch));
  assert.equal(rig.tree(), original);
  await rig.restore(rig.before(2));
  await rig.restore(rig.arriving(branch, rig.session));
  assert.equal(rig.tree(), branched);
});

test("a branch's files include its own restores, and an undone move is offered again", async () => {
  const rig = await begun({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1' });
  await rig.restore(rig.before(2), ['b']);
  const branch = await rig.retry(2);
  const move = await rig.restore(rig.arriving(rig.session, branch));
  assert.equal(['a', 'b'].map(rig.read), ['1', '0']);
  await rig.undo(move);
  assert.equal(verdicts(await rig.arriving(rig.session, branch)), { a: 'ticked' });
});

test('a move says that HEAD has moved only if it has', async () => {
  const rig = await begun({ a: '0' });
  commitAll(rig.project);
  await rig.work({ a: '1' });
  const branch = await rig.retry(2);
  await rig.work({ a: '2' }, branch);
  assert.equal(verdicts(await rig.arriving(rig.session, branch)), { a: 'ticked' });
  git(rig.project, 'commit', '-qam', 'Of the branch');
  assert.equal(verdicts(await rig.arriving(rig.session, branch)), { a: 'head-moved' });
});

test('a relative that is deleted, or works in another folder, is no hindrance', async () => {
  const { rig, branches } = await threeBranches();
  const [first, second, third] = branches;
  const away = await rig.fork(first.session, 2);
  away.directory = scratch();
  await away.turn({ shared: 'away' });
  rig.runtime.sessions.delete(second.session.id);
  await rig.restore(rig.arriving(first.session, third.session));
  assert.equal(rig.tree(), first.tree);
  assert.equal(await rig.hear(away), []);
});

test('the branch, and no longer its source, offers to undo its restore', async () => {
  const rig = await begun({ a: '0' });
  await rig.work({ a: '1' });
  const branch = await rig.retry(2);
  const [receipt] = await rig.receipts(branch);
  assert.equal([receipt.written, await rig.receipts()], [['a'], []]);
  await rig.undo(receipt);
  assert.is(rig.read('a'), '1');
});

test("an undo shows the branch's own work before it replaces it, ticked, and keeps the person's", async () => {
  const rig = await begun({ a: '0', b: '0', c: '0' });
  await rig.work({ a: '1', b: '1', c: '1' });
  const branch = await rig.retry(2);
  const [receipt] = await rig.receipts(branch);
  await rig.work({ a: '2', b: '2' }, branch);
  assert.is((await rig.post('checkpoints/undo', { restoreId: receipt.id })).error.code, 'RESTORE_CONFLICT');
  rig.write('b', 'person');
  const shown = await rig.undoing(receipt, branch);
  assert.equal(verdicts(shown), { a: 'ticked', b: 'conflict', c: 'ticked' });
  assert.equal(
    shown.items.filter(({ isReworked }) => isReworked).map(({ path }) => path),
    ['a'],
  );
  const undone = await rig.restore(shown);
  assert.equal(['a', 'b', 'c'].map(rig.read), ['1', 'person', '1']);
  assert.equal((await rig.receipts(branch)).at(-1), undone);
  await rig.undo(undone);
  assert.equal(['a', 'b', 'c'].map(rig.read), ['2', 'person', '0']);
});

test.run();
