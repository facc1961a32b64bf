import fs, { lstatSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, dirname, join } from 'node:path';
import * as assert from 'uvu/assert';
import { interceptFileCalls, systemError } from '../support/file-calls.js';
import { scratch } from '../support/paths.js';
import {
  closeRestoreHosts,
  RESTORE_CALLS,
  restoreHost,
  startRestoreProcess,
  succeeded,
  verdicts,
} from '../support/restores.js';
import { suite } from '../support/suite.js';

const test = suite('restores that fail or are killed', { timeout: 240_000 });
test.afterEach(closeRestoreHosts);

/** One turn that has made a change of every kind. */
async function afterWork(options) {
  const rig = restoreHost({ edited: 'one', 'gone/file': 'two', 'closed/file': 'three', turned: 'four' }, options);
  rig.person.chmod('closed', 0o555);
  const original = rig.tree();
  await rig.work(({ write, remove, link, chmod }) => {
    chmod('closed', 0o755);
    remove('gone', 'turned', 'closed/file');
    write({ edited: 'changed', 'turned/file': 'added' });
    link('closed/file', '../edited');
    chmod('closed', 0o555);
  });
  return { rig, original, changed: rig.tree() };
}

/** Runs `work`, with `act` in place of the first file call that `isIt`. */
async function interfering(isIt, act, work) {
  let hasActed = false;
  const stop = interceptFileCalls((name, path, call) => {
    if (hasActed || !isIt(name, path)) return call();
    hasActed = true;
    return act(call, name, path);
  }, RESTORE_CALLS);
  const result = await work().finally(stop);
  return { result, hasActed };
}

const fail = (code) => async (call, name) => {
  if (name === 'close') await call();
  throw systemError(code);
};

/** Leaves a restore of the first turn unfinished, as its first write fails. */
async function interrupt(rig) {
  const shown = await rig.before(1);
  const isWrite = (name, path) => name === 'writeFile' && path.startsWith(rig.project);
  const { result } = await interfering(isWrite, fail('ENOSPC'), () => rig.choose(shown));
  return { error: result.error, shown };
}

/** Finishes or undoes what was cut short, if anything was, and then puts the turn's files back. */
async function assertRecovers({ rig, original, changed }, how, label) {
  const [open, ...others] = await rig.interrupted();
  assert.equal(others, []);
  if (open) await rig.recover(open, how);
  const standing = (await rig.receipts()).filter(({ isUndone }) => !isUndone);
  if (open) assert.is(standing.length, how === 'finish' ? 1 : 0, label);
  assert.equal(rig.tree(), standing.length > 0 ? original : changed, label);
  for (const receipt of standing) await rig.undo(receipt);
  assert.equal([rig.tree(), await rig.interrupted()], [changed, []], label);
  return open !== undefined;
}

test('whichever file call fails, the files can be had as they were on either side', async () => {
  const scene = await afterWork();
  const { rig } = scene;
  // The locks have tests of their own, and take ten seconds to recover.
  const isOurs = (path) =>
    (path.startsWith(rig.project) || path.includes('/restore')) && !/\.lock(\/[^/]*)?$/.test(path);
  let interruptions = 0;
  for (let number = 1; ; number++) {
    const shown = await rig.before(1);
    let count = 0;
    const isIt = (_, path) => isOurs(path) && ++count === number;
    const { result, hasActed } = await interfering(isIt, fail('EIO'), () => rig.choose(shown));
    if (!result.ok)
      assert.match(result.error.code, /^(RESTORE_FAILED|STORAGE_FAILED|CHECKPOINT_MISSING)$/, result.error.message);
    if (await assertRecovers(scene, number % 2 ? 'finish' : 'undo', `call ${number}`)) interruptions++;
    if (!hasActed) break;
  }
  assert.ok(interruptions > 40);
});

test('a kill before any change leaves Finish or Undo, and no temporary file after either', async () => {
  const scene = await afterWork();
  let kills = 0;
  for (let number = 1; ; number++) {
    const other = await startRestoreProcess(scene.rig);
    const { isPaused } = await other.restoreBefore(1, number);
    await other.close();
    if (await assertRecovers(scene, number % 2 ? 'finish' : 'undo', `call ${number}`)) kills++;
    if (!isPaused) break;
  }
  assert.ok(kills > 15);
});

test('a kill during Finish or Undo leaves the choice open again', async () => {
  const scene = await afterWork();
  // Writes that run beside the failed one may all get done, and Finish then has few calls left.
  for (const [index, number] of [1, 2, 3, 4, 6].entries()) {
    const [first, second] = index % 2 ? ['finish', 'undo'] : ['undo', 'finish'];
    const { shown } = await interrupt(scene.rig);
    const other = await startRestoreProcess(scene.rig);
    const reply = await other.call('checkpoints/recover', { restoreId: shown.id, how: first }, number);
    assert.ok(reply.isPaused, `${first}, call ${number}: ${JSON.stringify(reply)}`);
    await other.close();
    assert.ok(await assertRecovers(scene, second, `call ${number}`));
  }
});

test('a full disk gives a clear error, no temporary file, and a choice that outlives the host', async () => {
  const scene = await afterWork();
  const { error, shown } = await interrupt(scene.rig);
  assert.is(error.code, 'RESTORE_FAILED');
  assert.match(
    error.message,
    /Could not write "[\w/]+": there is no space left on the disk.*finish the restore or undo/,
  );
  assert.equal(
    Object.keys(scene.rig.tree()).filter((path) => path.endsWith('.tmp')),
    [],
  );
  assert.is(scene.rig.tree().closed.mode, 0o555);

  const rig = await scene.rig.restart();
  const [open] = await rig.interrupted();
  assert.equal([open.id, open.root, open.pathCount], [shown.id, rig.project, shown.items.length]);
  const refused = [
    await rig.choose(shown),
    await rig.choose(await rig.before(1)),
    await rig.post('checkpoints/undo', { restoreId: open.id }),
    await rig.post('checkpoints/clear', { root: rig.project }),
  ];
  assert.equal(new Set(refused.map((reply) => reply.error.code)), new Set(['RESTORE_INTERRUPTED']));
  const receipt = await rig.recover(open, 'finish');
  assert.equal([rig.tree(), await rig.recover(open, 'finish')], [scene.original, receipt]);
  assert.is((await rig.post('checkpoints/recover', { restoreId: open.id, how: 'undo' })).error.code, 'RESTORE_STALE');
});

for (const how of ['finish', 'undo']) {
  test(`what the person changed after a crash is kept by ${how}`, async () => {
    const { rig, original, changed } = await afterWork();
    const { shown } = await interrupt(rig);
    rig.person.write({ edited: 'person', 'gone/mine': 'person' });
    const { kept } = await rig.recover(shown, how);
    assert.equal(kept.toSorted(), how === 'finish' ? ['edited'] : ['edited', 'gone']);
    assert.equal(['edited', 'gone/mine'].map(rig.read), ['person', 'person']);
    assert.equal(rig.tree().turned, (how === 'finish' ? original : changed).turned);
    await rig.restore(rig.undoing(shown), ['edited']);
    assert.is(rig.read('edited'), 'changed');
  });
}

test('an agent that runs before the recovery is told of the half, and then of the outcome', async () => {
  const { rig } = await afterWork();
  await rig.recover((await interrupt(rig)).shown, 'undo');
  assert.equal(await rig.hear(), []);
  const { shown } = await interrupt(rig);
  assert.match((await rig.hear())[0], /was cut short[^]*- "edited"/);
  await rig.recover(shown, 'undo');
  assert.match((await rig.hear())[0], /undid a restore[^]*Removed:\n- "gone\/file"/);
});

test('a restore that another host is carrying out is not interrupted', async () => {
  const { rig, original } = await afterWork();
  const other = await startRestoreProcess(rig);
  assert.ok((await other.restoreBefore(1, 6)).isPaused);
  let resumed;
  const isWaiting = (name, path) => name === 'readdir' && path.endsWith('store.lock');
  const resume = (call) => {
    resumed = other.resume();
    return call();
  };
  const { result, hasActed } = await interfering(isWaiting, resume, rig.interrupted);
  succeeded(await resumed);
  assert.equal([hasActed, result, rig.tree()], [true, [], original]);
});

test('a file that is saved during the restore is kept, and named in the receipt', async () => {
  const rig = restoreHost({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1', c: '1', 'dir/d': '1' });
  const isJournal = (name, path) => name === 'rename' && path.includes('restore-journals');
  const save = (call) => {
    rig.person.write({ a: 'person', c: 'person', 'dir/e': 'person' });
    return call();
  };
  const { result } = await interfering(isJournal, save, () => rig.restore(rig.before(1)));
  assert.equal([result.written, result.removed, result.kept.toSorted()], [['b'], ['dir/d'], ['a', 'c', 'dir']]);
  assert.equal(Object.keys(rig.tree()).sort(), ['a', 'b', 'c', 'dir', 'dir/e']);
  await rig.undo(result);
  assert.equal(['a', 'b', 'c', 'dir/d'].map(rig.read), ['person', '1', 'person', '1']);
});

test('a folder that becomes a link during the restore is not written through', async () => {
  const rig = restoreHost({ 'dir/a': '0' });
  await rig.work({ 'dir/a': '1', 'dir/b': '1' });
  const outside = join(scratch(), 'moved');
  const isJournal = (name, path) => name === 'rename' && path.includes('restore-journals');
  const swap = (call) => {
    fs.renameSync(join(rig.project, 'dir'), outside);
    rig.person.link('dir', outside);
    return call();
  };
  const { result } = await interfering(isJournal, swap, () => rig.restore(rig.before(1)));
  assert.equal(result.kept, ['dir/a', 'dir/b']);
  assert.equal([readdirSync(outside), readFileSync(join(outside, 'a'), 'utf8')], [['a', 'b'], '1']);
});

test('a file that another program rewrites at once fails the check, and Finish keeps it', async () => {
  const rig = restoreHost({ a: '0' });
  await rig.work({ a: '1' });
  const shown = await rig.before(1);
  const isRename = (name, path) => name === 'rename' && path.startsWith(rig.project);
  const rewrite = (call) => call().then(() => rig.write('a', 'formatted'));
  const { result } = await interfering(isRename, rewrite, () => rig.choose(shown));
  assert.match(result.error.message, '"a" is not as it was just made');
  assert.equal([(await rig.recover(shown, 'finish')).kept, rig.read('a')], [['a'], 'formatted']);
});

test('a temporary file is private, and the journal is synced before the first change', async () => {
  const rig = restoreHost({ a: '0' });
  await rig.work({ a: '1' });
  const shown = await rig.before(1);
  const calls = [];
  const stop = interceptFileCalls((name, path, call) => {
    if (name === 'writeFile' && path.startsWith(rig.project))
      calls.push(`write ${(lstatSync(path).mode & 0o777).toString(8)}`);
    else if (name === 'sync' && /\.(new|tmp)$/.test(path)) calls.push(`sync ${path.slice(-3)}`);
    else if (name === 'rename' && /\.(new|tmp)$/.test(path)) calls.push(`rename ${path.slice(-3)}`);
    return call();
  });
  await rig.restore(shown).finally(stop);
  assert.equal(calls, ['sync new', 'rename new', 'write 600', 'sync tmp', 'rename tmp']);
});

test('a damaged journal is reported once, changes no file, and does not block the project for good', async () => {
  const { rig } = await afterWork();
  const { shown } = await interrupt(rig);
  const folder = join(rig.dataDir, 'restore-journals');
  truncateSync(
    join(
      folder,
      readdirSync(folder, { recursive: true }).find((name) => name.endsWith('.jsonl')),
    ),
    200,
  );
  const half = rig.tree();
  assert.is(
    (await rig.post('checkpoints/recover', { restoreId: shown.id, how: 'undo' })).error.code,
    'CHECKPOINT_DAMAGED',
  );
  assert.equal([rig.tree(), await rig.interrupted()], [half, []]);
  succeeded(await rig.choose(await rig.before(1)));
});

test('pruning keeps what only a rescue holds for a week, and what an open journal holds for good', async () => {
  const options = { limits: { pruneEveryMs: 0, ageMs: 0 }, store: { graceMs: 0 } };
  let rig = restoreHost({ a: '0', b: '0' });
  await rig.work({ a: '1', b: '1' });
  rig.person.write({ a: 'rescued', b: 'journalled' });
  const receipt = await rig.restore(rig.before(1), ['a']);
  const shown = await rig.before(1);
  const isRename = (name, path) => name === 'rename' && path.startsWith(rig.project);
  await interfering(
    isRename,
    (call) => call().then(() => Promise.reject(systemError('EIO'))),
    () => rig.choose(shown, ['b']),
  );
  const canRead = (state) =>
    rig.history.read(rig.session.id, state.hash).then(
      () => true,
      () => false,
    );
  const prune = async () => {
    rig = await rig.restart(options);
    await rig.work({ other: String(Math.random()) });
    rig = await rig.restart();
  };
  const rescued = (await rig.undoing(receipt)).items[0].wanted;
  await prune();
  assert.ok(await canRead(rescued));

  const folder = join(rig.dataDir, 'restores');
  const ledger = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.json')),
  );
  const eightDays = 8 * 24 * 60 * 60 * 1000;
  writeFileSync(
    ledger,
    readFileSync(ledger, 'utf8').replace(/(?<="at":)\d+/g, (at) => at - eightDays),
  );
  await prune();
  assert.equal([await canRead(rescued), await rig.receipts()], [false, []]);
  assert.match((await rig.post('checkpoints/undo', { restoreId: receipt.id })).error.message, 'too old');
  await rig.recover(shown, 'undo');
  assert.is(rig.read('b'), 'journalled');
});

test('clearing a project drops its receipts and previews', async () => {
  const { rig } = await afterWork();
  const unused = await rig.before(1);
  await rig.restore(rig.before(1), ['edited']);
  succeeded(await rig.post('checkpoints/clear', { root: rig.project }));
  assert.equal([await rig.receipts(), readdirSync(join(rig.dataDir, 'restore-journals'))], [[], []]);
  assert.is((await rig.choose(unused, ['gone'])).error.code, 'RESTORE_STALE');
});

/** Has this thread's file calls find a name under any case, and keep the spelling that it was made with. */
function ignoreCaseIn(root) {
  const found = (path) => {
    if (path === root || !path.startsWith(root)) return path;
    const folder = found(dirname(path));
    const names = lstatSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
    return join(folder, names.find((name) => name.toLowerCase() === basename(path).toLowerCase()) ?? basename(path));
  };
  const originals = { ...fs.promises };
  for (const name of [...RESTORE_CALLS, 'mkdir', 'open', 'readdir', 'rmdir']) {
    fs.promises[name] = (path, ...rest) => originals[name](found(String(path)), ...rest);
  }
  fs.promises.rename = (from, to) => originals.rename(found(String(from)), found(String(to)));
  syncBuiltinESMExports();
  return () => {
    Object.assign(fs.promises, originals);
    syncBuiltinESMExports();
  };
}

test('where two spellings are one name, a rename by case is undone and a taken name is not overwritten', async () => {
  const rig = restoreHost({ 'Logo.svg': 'logo', 'Src/a': 'a', README: 'ours' });
  const { README, ...original } = rig.tree();
  await rig.work(({ move, remove }) => {
    move('Logo.svg', 'logo.svg');
    move('Src', 'src');
    remove('README');
  });
  rig.write('readme', 'person');
  const changed = rig.tree();
  const stop = ignoreCaseIn(rig.project);
  try {
    const shown = await rig.before(1);
    assert.equal(
      [verdicts(shown).README, shown.items.find(({ path }) => path === 'README').wanted],
      ['name-collision', README],
    );
    assert.equal((await rig.restore(rig.before(1), ['Logo.svg', 'Src/a'])).written, []);
    const receipt = await rig.restore(shown);
    assert.equal(rig.tree(), { ...original, readme: changed.readme });
    await rig.undo(receipt);
    assert.equal(rig.tree(), changed);
  } finally {
    stop();
  }
});

test.run();
