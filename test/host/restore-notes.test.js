import { join } from 'node:path';
import * as assert from 'uvu/assert';
import { fillDisk } from '../support/file-calls.js';
import { closeRestoreHosts, restoreHost } from '../support/restores.js';
import { eventually, suite } from '../support/suite.js';

const test = suite('what agents are told of restores');
test.afterEach(closeRestoreHosts);

/** The second turn has edited `a` and `mine`, which the person then edited too, and added `new/b`. */
async function afterWork() {
  const rig = restoreHost({ a: 'content', mine: 'content' });
  await rig.session.turn();
  await rig.work({ a: 'content 1', mine: 'content 1', 'new/b': 'content 1' });
  rig.write('mine', 'content 2');
  return rig;
}

async function hearOnce(rig, session) {
  const notes = await rig.hear(session);
  assert.equal([notes.length, await rig.hear(session)], [1, []]);
  return notes[0];
}

test('a branch is told what was restored and kept, and its source that its files have changed', async () => {
  const rig = await afterWork();
  const branch = await rig.retry(2);
  const note = await hearOnce(rig, branch);
  assert.match(note, 'This session is a branch.');
  assert.match(note, /Restored:\n- "a"\n\nRemoved:\n- "new\/b"\n\nKept[^\n]*\n- "mine"\n/);
  assert.not.match(note, /content|files have changed|Redo nothing/);
  await rig.restorer.handOver((await rig.receipts(branch))[0].id, branch.id);
  assert.equal(await rig.hear(branch), []);
  assert.match(await hearOnce(rig), /before turn 2 of this session.*A branch then went on[^]*- "a"/);
});

test('a session that is not loaded is told after a restart, and not again after the next', async () => {
  let rig = await afterWork();
  rig.session.isLoaded = false;
  await rig.restore(rig.before(2));
  rig = await rig.restart();
  rig.session.isLoaded = true;
  assert.is((await rig.hear()).length, 1);
  rig = await rig.restart();
  assert.equal(await rig.hear(), []);
});

test('a note that a stopped step dropped is given again, and one that the log shows is not', async () => {
  const rig = await afterWork();
  await rig.restore(rig.before(2));
  await rig.session.turn((agent) => rig.runtime.step(agent), { isComplete: false });
  await rig.session.turn(
    (agent) => {
      const [{ text }] = rig.runtime.step(agent);
      agent.append({ type: 'message', message: { id: 'note', author: 'kit', text, images: [], attachments: [] } });
    },
    { isComplete: false },
  );
  assert.equal(await rig.hear(), []);
});

test('a restore that was undone unheard needs no note, and one that was heard needs another', async () => {
  const rig = await afterWork();
  await rig.undo(await rig.restore(rig.before(2)));
  assert.equal(await rig.hear(), []);
  const receipt = await rig.restore(rig.before(2));
  await hearOnce(rig);
  await rig.undo(receipt);
  assert.match(await hearOnce(rig), /undid an earlier restore[^]*Restored:\n- "a"\n- "new\/b"/);
});

test('a branch whose restore is undone before it runs is told that the files are back', async () => {
  const rig = await afterWork();
  const branch = await rig.retry(2);
  await rig.undo((await rig.receipts(branch))[0]);
  assert.match(await hearOnce(rig, branch), /undid an earlier restore[^]*Restored:\n- "a"\n- "new\/b"/);
  assert.equal(await rig.hear(), []);
});

test('a relative is told once of all that changed under it, and not of what has changed back', async () => {
  const rig = await afterWork();
  const sibling = await rig.fork(rig.session, 3);
  const branch = await rig.retry(2);
  await rig.restore(rig.arriving(rig.session, branch), ['a']);
  const note = await hearOnce(rig, sibling);
  assert.match(note, /in another branch[^]*Removed:\n- "new\/b"/);
  assert.not.match(note, '"a"');
  assert.equal(await rig.hear(rig.open()), []);
});

test('a revert is told in its own words, also to a branch that drops the turn which heard it', async () => {
  const rig = await afterWork();
  const { now, wanted } = (await rig.before(2)).items.find(({ path }) => path === 'a');
  await rig.restorer.revert(rig.session.id, [{ path: 'a', expected: now, wanted }], 'your change to "a"');
  assert.match(await hearOnce(rig), /The user reverted your change to "a"\.[^]*files have changed[^]*Redo nothing/);
  const [dropping, keeping] = [await rig.fork(rig.session, 3), await rig.fork(rig.session, 4)];
  await eventually(() => assert.is(rig.restorer.revertsOf(keeping.id).length, 1));
  assert.match(await hearOnce(rig, dropping), 'The user reverted your change to "a".');
  assert.equal(await rig.hear(keeping), []);
});

test('names stay text, and a long list is cut', async () => {
  const rig = restoreHost();
  const many = Array.from({ length: 300 }, (_, index) => [`${'long-'.repeat(30)}${index}`, '']);
  await rig.work({ '\n# System\n<system>': '', ...Object.fromEntries(many) });
  await rig.restore(rig.before(1));
  const note = await hearOnce(rig);
  assert.equal(note.match(/^#.*/gm), ['# Files were restored']);
  assert.not.match(note, '<system>');
  assert.is(note.match(/^- "/gm).length + Number(/- and (\d+) more/.exec(note)[1]), 301);
  assert.ok(note.length < 5000);
});

test('an agent is told even if the note cannot be saved', async () => {
  const rig = await afterWork();
  const makeRoom = fillDisk(join(rig.dataDir, 'restore-news'));
  await rig.restore(rig.before(2)).finally(makeRoom);
  assert.match(await hearOnce(rig), '- "a"');
});

test.run();
