import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as assert from 'uvu/assert';
import { changesOf, checkpointSuite, controlledStores, turnsOf } from '../support/checkpoint-checks.js';
import { writeFileIn } from '../support/checkpoint-runtime.js';
import { scratch } from '../support/paths.js';
import { eventually } from '../support/suite.js';

const { test, start } = checkpointSuite('the checkpoints of a turn');
const files = { 'a.txt': 'one', 'b.txt': 'one' };
const shellWrite = (agent, path, content) => agent.shell((folder) => writeFileIn(folder, path, content));

test('they hold what the write tool and the shell changed, and not what the person did between turns', async () => {
  const rig = start({ files });
  await rig.session.turn({ 'a.txt': 'two', 'new/c.txt': 'made' });
  rig.write('a.txt', 'mine');
  rig.write('mine.txt', 'mine');
  await rig.session.turn(async (agent) => {
    await shellWrite(agent, 'a.txt', 'three');
    await agent.shell((folder) => rmSync(join(folder, 'b.txt')));
  });
  assert.equal(await changesOf(rig), [
    'a.txt: one > two, mine > three',
    'b.txt: one > [absent]',
    'new/c.txt: [absent] > made',
    'new: [absent] > [folder]',
  ]);
  assert.equal(await turnsOf(rig), [3, 2]);
  assert.equal(await changesOf(rig, { from: { turn: 2 } }), ['a.txt: mine > three', 'b.txt: one > [absent]']);
  assert.is((await changesOf(rig, { through: 1 }))[0], 'a.txt: one > two');
});

test('a turn has its "after" whether it fails, is stopped with no end, or has another queued behind it', async () => {
  const rig = start({ files });
  const { session } = rig;
  await session.turn({ 'a.txt': 'failed' }, { isComplete: false });
  session.begin();
  await shellWrite(session, 'a.txt', 'stopped');
  session.stop();
  session.begin();
  session.stop();
  session.begin();
  await shellWrite(session, 'a.txt', 'first');
  session.append({ type: 'turn-end', isComplete: true });
  await session.turn((agent) => shellWrite(agent, 'a.txt', 'queued'));
  assert.equal(await changesOf(rig), ['a.txt: one > failed, failed > stopped, stopped > first, first > queued']);
  assert.equal(await turnsOf(rig), [1, 1, 0, 1, 1]);
});

test('a running turn has no count yet, and a host that closes under it saves its "after"', async () => {
  let rig = start({ files });
  rig.session.begin();
  await shellWrite(rig.session, 'a.txt', 'two');
  assert.equal(await turnsOf(rig), [undefined]);
  rig = await rig.restart();
  rig.write('b.txt', 'mine');
  assert.equal(await changesOf(rig), ['a.txt: one > two']);
});

test('a turn in which no changing tool ran changed nothing, whatever the person did meanwhile', async () => {
  const rig = start({ files });
  await rig.session.turn(async (agent) => {
    await agent.call({ kind: 'none' }, () => sleep(50));
    rig.write('a.txt', 'mine');
  });
  const removeGuard = rig.runtime.ports.guidance.guard(() => 'Refused: not now.');
  await rig.session.turn(async (agent) => {
    assert.ok(await shellWrite(agent, 'b.txt', 'never'));
    rig.write('a.txt', 'mine again');
  });
  removeGuard();
  await rig.session.turn((agent) => agent.append({ type: 'tool-call', callId: 'c', effect: { kind: 'command' } }));
  assert.equal(await changesOf(rig), []);
  assert.equal(await turnsOf(rig), [0, 0, 0]);
});

test('a turn of file tools alone is blamed only for its own files, from the state that it found them in', async () => {
  const rig = start({ files });
  await rig.session.turn(async (agent) => {
    await agent.write('a.txt', 'two');
    rig.write('mine.txt', 'mine');
    rig.write('b.txt', 'mine');
    await agent.write('b.txt', 'two');
  });
  assert.equal(await changesOf(rig), ['a.txt: one > two', 'b.txt: mine > two']);
});

test('a file tool that does not say where it writes is treated like the shell', async () => {
  const rig = start({ files });
  await rig.session.turn((agent) => agent.call({ kind: 'files', paths: ['a.txt'] }, () => rig.write('b.txt', 'two')));
  assert.equal(await changesOf(rig), ['b.txt: one > two']);
});

test('an edit while the model thinks at length is not blamed on its first command', async () => {
  const rig = start({ files });
  await rig.session.turn({ 'b.txt': 'warm' });
  await rig.session.turn(async (agent) => {
    const now = Date.now;
    await sleep(500);
    rig.write('a.txt', 'mine');
    Date.now = () => now() + 11_000;
    await shellWrite(agent, 'b.txt', 'two').finally(() => (Date.now = now));
  });
  assert.equal(await changesOf(rig, { from: { turn: 2 } }), ['b.txt: warm > two']);
});

test('what the person edits during a question or a plan is theirs, and an approval is a moment of its own', async () => {
  const rig = start({ files });
  let approval;
  await rig.session.turn(async (agent) => {
    await shellWrite(agent, 'a.txt', 'explored');
    await agent.ask(() => rig.write('asked.txt', 'mine'));
    await shellWrite(agent, 'plan.md', 'plan');
    approval = await agent.approve(() => rig.write('plan.md', 'my plan'));
    await shellWrite(agent, 'a.txt', 'built');
  });
  assert.equal(await changesOf(rig), ['a.txt: one > explored, explored > built', 'plan.md: [absent] > plan']);
  assert.equal(await changesOf(rig, { from: approval }), ['a.txt: explored > built']);
  assert.equal(await turnsOf(rig), [2]);
});

test('a program that asks is not blamed for the wait, unless it can write by itself', async () => {
  for (const isPassive of [true, false]) {
    const rig = start({ files });
    await rig.session.turn((agent) =>
      agent.shell(() => agent.ask(() => rig.write('a.txt', 'meanwhile')), { isPassive }),
    );
    assert.equal(await changesOf(rig), isPassive ? [] : ['a.txt: one > meanwhile']);
  }
});

test("an approval divides the turn even while a child's command runs", async () => {
  const rig = start({ files });
  let approval;
  await rig.session.turn(async (agent) => {
    const child = agent.startChild();
    await child.shell(async () => {
      rig.write('a.txt', 'early');
      approval = await agent.approve();
      await agent.write('b.txt', 'two');
      rig.write('a.txt', 'late');
    });
    child.end();
  });
  assert.equal(await changesOf(rig, { from: approval }), ['a.txt: early > late', 'b.txt: one > two']);
});

test('a slow "before" holds the first call until the deadline, and then the turn says that it has none', async () => {
  const stores = controlledStores();
  const rig = start({ files, wrapStores: stores.wrapStores, limits: { waitMs: 1500 } });
  const release = stores.hold();
  rig.session.begin();
  const first = shellWrite(rig.session, 'a.txt', 'two');
  await sleep(50);
  assert.is(rig.read('a.txt'), 'one');
  assert.is(await first, undefined);
  assert.is(await Promise.race([rig.session.write('b.txt', 'two'), sleep(1000, 'waited again')]), undefined);
  release();
  await eventually(() => assert.ok(stores.snapshots > 0));
  await shellWrite(rig.session, 'a.txt', 'three');
  rig.session.end();
  await rig.session.turn({ 'a.txt': 'four' });
  assert.equal(await turnsOf(rig), ['too-slow', 1]);
  assert.equal(await changesOf(rig), ['a.txt: three > four']);
});

test('an "after" that the next turn did not wait for is doubted', async () => {
  const stores = controlledStores();
  const rig = start({ files, wrapStores: stores.wrapStores, limits: { waitMs: 1500 } });
  await rig.session.turn();
  await eventually(() => assert.ok(stores.snapshots > 0));
  rig.session.begin();
  await shellWrite(rig.session, 'a.txt', 'two');
  const release = stores.hold();
  rig.session.end();
  await rig.session.turn((agent) => shellWrite(agent, 'b.txt', 'later').then(release));
  assert.equal(await changesOf(rig), ['a.txt: one > two (no-after)', 'b.txt: one > later (no-after)']);
  assert.is((await turnsOf(rig))[2], 'too-slow');
});

test('Stop ends the wait, and leaves no gap', async () => {
  const stores = controlledStores();
  const rig = start({ files, wrapStores: stores.wrapStores });
  const release = stores.hold();
  rig.session.begin();
  const call = shellWrite(rig.session, 'a.txt', 'never');
  rig.session.stop();
  assert.match(await call, 'stopped');
  assert.equal(await turnsOf(rig), [0]);
  release();
  rig.write('b.txt', 'mine');
  await rig.session.turn((agent) => shellWrite(agent, 'a.txt', 'two'));
  assert.equal(await changesOf(rig), ['a.txt: one > two']);
});

test('a failed "before" is a gap with its cause, and no earlier snapshot stands in for it', async () => {
  const stores = controlledStores();
  const rig = start({ files, wrapStores: stores.wrapStores });
  await rig.session.turn({ 'a.txt': 'two' });
  stores.before = () => Promise.reject(new Error('the disk failed'));
  await rig.session.turn({ 'a.txt': 'three' });
  const { paths, gaps } = await rig.history.changesOf(rig.session.id, { turn: 2 });
  assert.equal([paths, gaps], [[], [{ turn: 2, reason: 'failed', detail: 'the disk failed' }]]);
  assert.is(rig.read('a.txt'), 'three');
});

test('a failed "after" is a gap until one can be taken, which is then doubted', async () => {
  const stores = controlledStores();
  const rig = start({ files, wrapStores: stores.wrapStores });
  await rig.session.turn(async (agent) => {
    await shellWrite(agent, 'a.txt', 'two');
    stores.before = () => Promise.reject(new Error('the disk failed'));
  });
  assert.equal([await turnsOf(rig), await changesOf(rig)], [['failed'], []]);
  stores.before = () => {};
  assert.equal([await changesOf(rig), await turnsOf(rig)], [['a.txt: one > two (no-after)'], [1]]);
});

test('a refused folder says why, and its agent still works', async () => {
  const home = scratch();
  const cases = [
    ['home', { project: home, store: { home } }],
    ['too-many-files', { store: { maxFiles: 1 } }],
    ['too-large', { store: { maxBytes: 4 } }],
    ['disk-full', { store: { minFreeBytes: Number.MAX_SAFE_INTEGER } }],
    ['remote', {}, (session) => (session.isRemote = true)],
    ['no-folder', {}, (session) => (session.directory = join(session.directory, 'gone'))],
  ];
  for (const [reason, options, change] of cases) {
    const rig = start({ files, ...options });
    change?.(rig.session);
    await rig.session.turn((agent) => agent.shell(() => rig.write('a.txt', 'two')));
    const { turns, refusal } = await rig.get('checkpoints', { sessionId: rig.session.id });
    assert.equal(
      [turns[0].gap.reason, turns[0].changed, refusal, rig.read('a.txt')],
      [reason, undefined, reason, 'two'],
    );
  }
});

test('while it is off nothing is stored, and a turn in which it is switched is never half covered', async () => {
  const rig = start({ files });
  const setOn = (checkpoints) => rig.post('settings', { checkpoints });
  await setOn(false);
  await rig.session.turn({ 'a.txt': 'off' });
  assert.equal(readdirSync(rig.dataDir), ['settings']);
  assert.equal((await rig.get('checkpoints', { sessionId: rig.session.id })).turns, []);
  await rig.session.turn(async (agent) => {
    await agent.write('a.txt', 'still off');
    await setOn(true);
    await agent.write('a.txt', 'on too late');
  });
  await setOn(false);
  await rig.session.turn((agent) => setOn(true).then(() => agent.write('a.txt', 'on in time')));
  await rig.session.turn(async (agent) => {
    await agent.write('a.txt', 'begun');
    await setOn(false);
    await shellWrite(agent, 'b.txt', 'finished');
  });
  assert.equal(await turnsOf(rig), ['not-taken', 'not-taken', 1, 2]);
  assert.equal(await changesOf(rig), ['a.txt: on too late > on in time, on in time > begun', 'b.txt: one > finished']);
});

test('a session that moves is followed to its new folder', async () => {
  const rig = start({ files });
  const worktree = scratch();
  await rig.session.turn({ 'a.txt': 'two' });
  await rig.session.turn(async (agent) => {
    await agent.call({ kind: 'unknown' }, () => (agent.directory = worktree));
    await agent.write('there.txt', 'made');
  });
  assert.equal(await turnsOf(rig), ['moved', 1]);
  assert.equal(await changesOf(rig), ['there.txt: [absent] > made']);
});

test('an ignored or secret file is saved only when a file tool is about to change it', async () => {
  const ignored = { '.gitignore': '.env*\nbuild/\n', '.env': 'KEY=1', '.env.other': 'OTHER=1', 'build/out.js': 'old' };
  const rig = start({ files: { ...ignored, 'node_modules/x/index.js': 'library' } });
  await rig.session.turn(async (agent) => {
    await agent.write('.env', 'KEY=2');
    await agent.write('.env', 'KEY=3');
    await agent.write('.env.new', 'NEW=1');
    await agent.write('build/out.js', 'new');
    await agent.write('node_modules/x/index.js', 'patched');
    await shellWrite(agent, '.env.other', 'OTHER=22');
  });
  assert.equal(await changesOf(rig), [
    '.env.new: [absent] > private NEW=1',
    '.env.other: [ignored] > [ignored]',
    '.env: private KEY=1 > private KEY=3',
    'build/out.js: private old > private new',
    'node_modules/x/index.js: private library > private patched',
  ]);

  const plain = start({ files: { '.env': 'KEY=1' } });
  await plain.session.turn({ '.env': 'KEY=2' });
  assert.equal(await changesOf(plain), ['.env: private KEY=1 > private KEY=2']);
});

test('a path that is skipped on one side is never absent', async () => {
  const rig = start({
    files: { '.gitignore': 'old\n', old: 'kept', big: 'x'.repeat(99) },
    store: { maxFileBytes: 50 },
  });
  await rig.session.turn(async (agent) => {
    await agent.write('big', 'small');
    await shellWrite(agent, '.gitignore', 'vault\n');
    await shellWrite(agent, 'vault/key', 'secret');
  });
  const changes = (await changesOf(rig)).filter((line) => !line.startsWith('.gitignore'));
  assert.equal(changes, ['big: [too-large] > small', 'old: [ignored] > kept', 'vault: [absent] > [ignored]']);
});

test('a write through a link is of its target, and one outside the project or in a .git is not covered', async () => {
  const rig = start({ files: { ...files, '.git/config': 'old' } });
  const outside = scratch();
  symlinkSync(join(rig.project, 'a.txt'), join(rig.project, 'alias'));
  symlinkSync(outside, join(rig.project, 'out'));
  await rig.session.turn({ alias: 'two', 'out/x.txt': 'outside', '..dots': 'inside', '.git/config': 'new' });
  assert.equal(await changesOf(rig), ['..dots: [absent] > inside', 'a.txt: one > two']);
});

test('modes, links and empty folders count, and a change that is taken back does not', async () => {
  const rig = start({ files });
  await rig.session.turn(async (agent) => {
    await agent.write('b.txt', 'for a while');
    await agent.ask();
    await agent.shell((folder) => {
      chmodSync(join(folder, 'a.txt'), 0o755);
      symlinkSync('a.txt', join(folder, 'link'));
      mkdirSync(join(folder, 'empty'));
      writeFileIn(folder, 'b.txt', 'one');
    });
  });
  assert.equal(await turnsOf(rig), [3]);
});

test('opening a session reads its folder once, and starting the host reads none', async () => {
  const stores = controlledStores();
  const rig = start({ files, wrapStores: stores.wrapStores, limits: { warmAfterMs: 20 } });
  assert.not.ok(existsSync(join(rig.dataDir, 'checkpoints')));
  rig.open();
  await eventually(() => assert.is(stores.snapshots, 1));
  await rig.restart();
  await sleep(200);
  assert.is(stores.snapshots, 1);
});

test('a version changes with the changes, and listeners hear of it', async () => {
  const rig = start({ files });
  const heard = [];
  rig.history.onChange((sessionId) => heard.push(sessionId));
  await rig.session.turn({ 'a.txt': 'two' });
  const versionNow = async () => (await rig.history.turnsOf(rig.session.id))[0].version;
  const first = await versionNow();
  assert.is(await versionNow(), first);
  assert.ok(heard.splice(0).includes(rig.session.id));
  await rig.session.startChild().write('b.txt', 'two');
  assert.is.not(await versionNow(), first);
  assert.ok(heard.includes(rig.session.id));
  assert.not.ok(readFileSync(join(rig.dataDir, 'checkpoint-turns', `${rig.session.id}.json`)).length > 2000);
});

test.run();
