import { statSync } from 'node:fs';
import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { interceptFileCalls } from '../support/file-calls.js';
import { scratch } from '../support/paths.js';
import { closeRestoreHosts, restoreHost, succeeded, verdicts } from '../support/restores.js';
import { failureOf } from '../support/store.js';
import { suite } from '../support/suite.js';

const test = suite('what a restore may be asked to do');
test.afterEach(closeRestoreHosts);

const codeOf = async (reply) => (await reply).error?.code;

async function stepOf(rig, turn, path) {
  const { paths } = await rig.history.changesOf(rig.session.id, { turn }, turn);
  return paths.find((each) => each.path === path).steps[0];
}

async function revertOf(rig, turn, path) {
  const { before, after } = await stepOf(rig, turn, path);
  return { path, expected: after, wanted: before };
}

test("the person's later edit is kept, and comes back with Undo if they ticked it", async () => {
  const rig = restoreHost({ 'a.txt': 'one', 'b.txt': 'one' });
  await rig.work({ 'a.txt': 'agent', 'b.txt': 'agent' });
  rig.write('a.txt', 'person');
  const shown = await rig.before(1);
  assert.equal(verdicts(shown), { 'a.txt': 'conflict', 'b.txt': 'ticked' });
  assert.equal((await rig.restore(shown)).kept, ['a.txt']);
  assert.equal(['a.txt', 'b.txt'].map(rig.read), ['person', 'one']);

  const receipt = await rig.restore(rig.before(1), ['a.txt']);
  assert.is(rig.read('a.txt'), 'one');
  await rig.undo(receipt);
  assert.is(rig.read('a.txt'), 'person');
});

test('an edit between two dropped turns is a conflict, also one that only took back a turn', async () => {
  const rig = restoreHost({ between: '0', back: '0', earlier: '0' });
  await rig.work({ between: '1', back: '1' });
  rig.person.write({ between: 'person', earlier: 'person' });
  await rig.work({ between: '2', back: '2', earlier: '2' });
  rig.write('back', '1');
  const shown = await rig.before(1);
  assert.equal(verdicts(shown), { between: 'conflict', back: 'conflict', earlier: 'ticked' });
  await rig.restore(shown);
  assert.is(rig.read('earlier'), 'person');
});

test('a path that is already as it was is not listed', async () => {
  const rig = restoreHost({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1' });
  await rig.work({ a: '0' });
  rig.write('b', '0');
  assert.equal((await rig.before(1)).items, []);
});

test('files return to how they were when a plan was approved', async () => {
  const rig = restoreHost({ a: '0' });
  let moment;
  await rig.session.turn(async (agent) => {
    await agent.write('plan.md', 'plan');
    moment = await agent.approve(() => rig.write('a', 'person'));
    await agent.write('a', 'agent');
  });
  await rig.restore(rig.preview({ kind: 'before', sessionId: rig.session.id, ...moment }));
  assert.equal(['plan.md', 'a'].map(rig.read), ['plan', 'person']);
});

test("another session's work stays, and what overlapped with it starts unticked", async () => {
  const rig = restoreHost({ shared: '0' });
  const other = rig.open();
  await rig.work({ 'a.txt': 'a', shared: 'a' });
  await rig.work({ 'b.txt': 'b', shared: 'b' }, other);
  assert.equal(verdicts(await rig.before(1)), { 'a.txt': 'ticked', shared: 'conflict' });
  await rig.restore(rig.before(1));
  assert.equal(['a.txt', 'b.txt', 'shared'].map(rig.read), [undefined, 'b', 'b']);

  await rig.session.turn(async (agent) => {
    await agent.shell(() => rig.write('c.txt', 'c'));
    await rig.work({ 'd.txt': 'd' }, other);
  });
  assert.equal(verdicts(await rig.before(2)), { 'c.txt': 'overlap', 'd.txt': 'overlap' });
});

test('a restore is refused while an agent works in the folder, or one inside it', async () => {
  const rig = restoreHost({ 'a.txt': 'one', 'inner/': '' });
  await rig.work({ 'a.txt': 'two' });
  const elsewhere = rig.open(scratch());
  const inner = rig.open(join(rig.project, 'inner'));
  const isBusy = async () => (await rig.get('checkpoints/busy', { sessionId: rig.session.id })).isBusy;
  const earlier = await rig.before(1);
  elsewhere.begin();
  assert.is(await isBusy(), false);
  inner.begin();
  const meanwhile = await rig.before(1);
  assert.equal([await isBusy(), meanwhile.isBusy], [true, true]);
  for (const shown of [earlier, meanwhile]) assert.is(await codeOf(rig.choose(shown)), 'RESTORE_BUSY');
  inner.end();
  await rig.restore(meanwhile);
  assert.is(rig.read('a.txt'), 'one');
});

test('a preview is void once the agent has changed more than it lists', async () => {
  const rig = restoreHost();
  await rig.work({ first: '1' });
  const idle = await rig.before(1);
  rig.session.begin();
  await rig.session.write('second', '2');
  const busy = await rig.before(1);
  await rig.session.write('third', '3');
  rig.session.end();
  for (const shown of [idle, busy]) assert.is(await codeOf(rig.choose(shown)), 'RESTORE_STALE');
  assert.equal(Object.keys(rig.tree()).sort(), ['first', 'second', 'third']);
});

test('a turn that begins during a restore waits for it, hears of it once, and is not blamed for it', async () => {
  const rig = restoreHost({ a: '0' });
  await rig.work({ a: '1' });
  const seen = [];
  let turn;
  const stop = interceptFileCalls((name, path, call) => {
    if (name === 'rename' && path.startsWith(rig.project)) {
      turn ??= rig.session.turn(async (agent) => {
        seen.push(rig.runtime.step(agent).length);
        await agent.shell(() => seen.push(rig.read('a')));
        seen.push(rig.runtime.step(agent).length);
      });
    }
    return call();
  });
  await rig.restore(rig.before(1)).finally(stop);
  await turn;
  assert.equal(seen, [0, '0', 1]);
  assert.equal((await rig.history.changesOf(rig.session.id, { turn: 2 })).paths, []);
});

test('a chosen path that has changed voids the whole choice, and an unchosen one does not', async () => {
  const rig = restoreHost({ a: '0', b: '0', c: '0' });
  await rig.work({ a: '1', b: '1', c: '1' });
  const shown = await rig.before(1);
  rig.write('b', '2');
  const { error } = await rig.choose(shown);
  assert.equal([error.code, error.message.includes('"b"'), rig.read('a')], ['RESTORE_STALE', true, '1']);
  assert.match(error.words.zh, /^b 在文件列出之后又有变化/);
  await rig.restore(shown, ['a', 'c']);
  assert.equal(['a', 'b', 'c'].map(rig.read), ['0', '2', '0']);
});

test('a choice may name only the paths of its preview', async () => {
  const rig = restoreHost({ a: '0', mine: 'mine' });
  await rig.work({ a: '1' });
  const shown = await rig.before(1);
  for (const path of ['mine', '../a', '.git/HEAD', '', './a', join(rig.project, 'a')]) {
    assert.is(await codeOf(rig.choose(shown, ['a', path])), 'INVALID_INPUT');
  }
  assert.is(await codeOf(rig.choose({ id: '../elsewhere' }, ['a'])), 'RESTORE_STALE');
  assert.is(await codeOf(rig.post('checkpoints/undo', { restoreId: '../elsewhere' })), 'NOT_FOUND');
  assert.is(rig.read('a'), '1');
});

test('a preview names a session, a turn and a relative that exist', async () => {
  const rig = restoreHost();
  await rig.work({ a: '1' });
  const { id: sessionId } = rig.session;
  const { id: restoreId } = await rig.restore(rig.before(1));
  const stranger = rig.open().id;
  const refused = [
    { kind: 'before', sessionId: 'session-none', turn: 1 },
    { kind: 'before', sessionId, turn: 2 },
    { kind: 'branch', sessionId, fromSessionId: stranger },
    { kind: 'undo', sessionId: stranger, restoreId },
  ].map((target) => codeOf(rig.post('checkpoints/preview', target)));
  assert.equal(await Promise.all(refused), ['SESSION_NOT_FOUND', 'CHECKPOINT_MISSING', 'INVALID_INPUT', 'NOT_FOUND']);
});

test('a repeated choice is the same restore, also at once, while an agent works and after a restart', async () => {
  let rig = restoreHost({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1' });
  const shown = await rig.before(1);
  const [receipt, again] = await Promise.all([rig.restore(shown), rig.restore(shown, ['b', 'a', 'b'])]);
  assert.equal(again, receipt);
  rig = await rig.restart();
  rig.session.begin();
  rig.write('a', 'later');
  assert.equal(await rig.restore(shown), receipt);
  assert.is(await codeOf(rig.choose(shown, ['a'])), 'RESTORE_STALE');
  assert.equal([rig.read('a'), await rig.receipts()], ['later', [receipt]]);
});

test('an undo is idempotent, and uses up the choice that it took back', async () => {
  const rig = restoreHost({ a: '0' });
  await rig.work({ a: '1' });
  const shown = await rig.before(1);
  const receipt = await rig.restore(shown);
  const undone = await rig.undo(receipt);
  assert.equal([undone.kind, await rig.undo(receipt)], ['undo', undone]);
  assert.equal(await rig.receipts(), [{ ...receipt, isUndone: true }]);
  assert.is(await codeOf(rig.choose(shown)), 'RESTORE_STALE');
  assert.is(rig.read('a'), '1');
});

test('an undo overwrites newer work only if it is ticked, and can then be undone itself', async () => {
  const rig = restoreHost({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1' });
  const receipt = await rig.restore(rig.before(1));
  rig.write('a', 'newer');
  assert.is(await codeOf(rig.post('checkpoints/undo', { restoreId: receipt.id })), 'RESTORE_CONFLICT');
  assert.equal(['a', 'b'].map(rig.read), ['newer', '0']);
  const shown = await rig.undoing(receipt);
  assert.equal(verdicts(shown), { a: 'conflict', b: 'ticked' });
  const undone = await rig.restore(shown, ['a', 'b']);
  assert.equal(await rig.receipts(), [{ ...receipt, isUndone: true }, undone]);
  await rig.undo(undone);
  assert.equal(['a', 'b'].map(rig.read), ['newer', '0']);
  assert.is((await rig.receipts())[0].isUndone, false);
});

test('a folder stays if a file in it is kept, and starts unticked if that file does', async () => {
  const rig = restoreHost({ was: 'a file' });
  await rig.work(({ write, remove }) => {
    remove('was');
    write({ 'new/deep/a': 'a', 'new/b': 'b', 'was/c': 'c' });
  });
  const receipt = await rig.restore(rig.before(1), ['new', 'new/deep', 'new/b', 'was']);
  assert.equal([receipt.removed, receipt.written], [['new/b'], []]);
  assert.equal(receipt.kept.toSorted(), ['new', 'new/deep', 'new/deep/a', 'was', 'was/c']);
  rig.write('new/deep/a', 'person');
  const { was, 'new/deep': deep, new: top } = verdicts(await rig.before(1));
  assert.equal([was, deep, top], ['ticked', 'conflict', 'conflict']);
});

test('a file that is ticked without its folder brings the folder, unless something else stands there', async () => {
  const rig = restoreHost({ 'gone/a': 'a', 'gone/b': 'b', 'replaced/deep/c': 'c' });
  rig.person.chmod('gone', 0o750);
  await rig.work(({ write, remove }) => {
    remove('gone', 'replaced');
    write({ replaced: 'a file' });
  });
  const receipt = await rig.restore(rig.before(1), ['gone/a', 'replaced/deep/c']);
  assert.equal(receipt.written, ['gone', 'gone/a']);
  assert.equal(receipt.kept.toSorted(), ['gone/b', 'replaced', 'replaced/deep', 'replaced/deep/c']);
  assert.equal([statSync(rig.person.at('gone')).mode & 0o777, rig.read('replaced')], [0o750, 'a file']);
  rig.write('replaced', 'person');
  assert.is(verdicts(await rig.before(1))['replaced/deep/c'], 'conflict');
});

test('a file that turns up in a folder after the preview keeps that folder', async () => {
  const rig = restoreHost();
  await rig.work({ 'new/a': 'a' });
  const shown = await rig.before(1);
  rig.write('new/.DS_Store', '');
  const { removed, kept } = await rig.restore(shown);
  assert.equal([removed, kept], [['new/a'], ['new']]);
});

test('a revert goes through the same procedure, and is listed until it is undone', async () => {
  const rig = restoreHost({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1' });
  const { id } = rig.session;
  const revert = await revertOf(rig, 1, 'a');
  const receipt = await rig.restorer.revert(id, [revert], 'your change to "a"');
  assert.equal([receipt.kind, receipt.written, rig.read('a'), rig.read('b')], ['revert', ['a'], '0', '1']);
  const changes = [{ path: 'a', before: revert.expected, after: revert.wanted }];
  assert.equal(rig.restorer.revertsOf(id), [{ restoreId: receipt.id, at: receipt.at, changes }]);
  const branch = await rig.fork(rig.session, 2);
  await rig.hear(branch);
  assert.equal(rig.restorer.revertsOf(branch.id), rig.restorer.revertsOf(id));
  await rig.undo(receipt);
  assert.equal([rig.read('a'), rig.restorer.revertsOf(id)], ['1', []]);
});

test('a revert changes all of its files or none, and leaves a folder that is in use', async () => {
  const rig = restoreHost({ old: 'text' });
  await rig.work(({ write, move }) => {
    write({ 'dir/other': 'o' });
    move('old', 'dir/new');
  });
  const reverts = await Promise.all(['old', 'dir/new', 'dir'].map((path) => revertOf(rig, 1, path)));
  const revert = (some) => rig.restorer.revert(rig.session.id, some, 'a rename');
  rig.write('old', 'person');
  assert.is((await failureOf(revert(reverts))).code, 'RESTORE_CONFLICT');
  assert.is(rig.read('dir/new'), 'text');
  for (const path of ['../out', '.git/config']) {
    assert.is((await failureOf(revert([{ ...reverts[0], path }]))).code, 'INVALID_INPUT');
  }
  rig.person.remove('old');
  await revert(reverts);
  assert.equal(Object.keys(rig.tree()).sort(), ['dir', 'dir/other', 'old']);
});

test('with the feature off, nothing is restored but what was can be undone', async () => {
  const rig = restoreHost({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1' });
  const unused = await rig.before(1);
  const receipt = await rig.restore(rig.before(1), ['a']);
  succeeded(await rig.post('settings', { checkpoints: false }));
  assert.is(await codeOf(rig.choose(unused, ['b'])), 'FEATURE_OFF');
  assert.equal([await rig.receipts(), await rig.interrupted()], [[receipt], []]);
  await rig.restore(rig.undoing(receipt));
  assert.equal(['a', 'b'].map(rig.read), ['1', '1']);
});

test.run();
