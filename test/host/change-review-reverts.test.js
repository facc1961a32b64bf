import { chmodSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { lineWork } from '../../host/change-review/lines/work.ts';
import { versionOf } from '../../host/contract/change-review/index.ts';
import { compareLines } from '../../host/contract/change-review/lines.ts';
import { numbered, withReview } from '../support/change-review.js';
import { seeded } from '../support/random-input.js';
import { suite } from '../support/suite.js';

const test = suite('reverting from a review');
const TWO_HUNKS = { 2: 'two\n', 18: 'eighteen\n' };
const toldTo = (rig) =>
  rig.runtime
    .step(rig.session)
    .map(({ text }) => text)
    .join('\n');

test(
  'hunks are reverted one after the other, the agent is told, and each can be undone',
  withReview({ 'a.txt': numbered(20) }, async (rig) => {
    await rig.session.turn({ 'a.txt': numbered(20, TWO_HUNKS) });
    const first = (await rig.revert('a.txt', { scope: 1, hunk: 1 })).receipt;
    assert.is(rig.read('a.txt'), numbered(20, { 2: 'two\n' }));
    assert.match(toldTo(rig), 'part of your change to "a.txt" (line 18)');
    for (const scope of [1, 'session']) {
      const { oldText, newText, restoreIds, ownEdits } = await rig.file('a.txt', scope);
      assert.equal([oldText, newText, restoreIds, ownEdits], [numbered(20), rig.read('a.txt'), [first.id], undefined]);
    }

    const second = (await rig.revert('a.txt', { scope: 1, hunk: 0 })).receipt;
    assert.equal([rig.read('a.txt'), (await rig.file('a.txt')).isReverted], [numbered(20), true]);
    assert.is((await rig.revert('a.txt')).error.code, 'CHANGE_STALE');

    for (const { id } of [second, first]) assert.ok((await rig.post('checkpoints/undo', { restoreId: id })).ok);
    assert.equal([rig.read('a.txt'), (await rig.file('a.txt')).restoreIds], [numbered(20, TWO_HUNKS), undefined]);
  }),
);

test(
  'a change that the agent makes again after its revert is not shown as reverted, and counts once',
  withReview({ 'a.txt': numbered(20) }, async (rig) => {
    await rig.session.turn({ 'a.txt': numbered(20, TWO_HUNKS) });
    await rig.revert('a.txt', { hunk: 0 });
    await rig.session.turn({ 'a.txt': numbered(20, TWO_HUNKS) });
    assert.equal(await rig.listed(2), ['modified a.txt +1 -1']);
    const { oldText, newText, restoreIds, ownEdits } = await rig.file('a.txt');
    assert.equal([oldText, newText, restoreIds, ownEdits], [numbered(20), rig.read('a.txt'), undefined, undefined]);
  }),
);

test(
  'a whole revert takes back an addition, a deletion and a move, with their folders and modes',
  withReview({ 'lost/only.txt': 'only\n', 'old/name.txt': numbered(10) }, async (rig) => {
    const at = (path) => join(rig.project, path);
    chmodSync(at('lost'), 0o750);
    chmodSync(at('lost/only.txt'), 0o600);
    await rig.session.turn(async (agent) => {
      await agent.write('made/deep/one.txt', '1\n');
      await agent.write('made/two.txt', '2\n');
      await agent.shell(() => {
        rmSync(at('lost'), { recursive: true });
        renameSync(at('old'), at('new'));
        writeFileSync(at('new/name.txt'), numbered(10, { 4: 'four\n' }));
      });
    });
    for (const path of ['made/deep/one.txt', 'lost/only.txt', 'new/name.txt']) assert.ok((await rig.revert(path)).ok);
    assert.equal(
      ['made/deep', 'made/two.txt', 'new'].map((path) => existsSync(at(path))),
      [false, true, false],
    );
    assert.equal([rig.read('lost/only.txt'), rig.read('old/name.txt')], ['only\n', numbered(10)]);
    assert.equal([statSync(at('lost')).mode & 0o777, statSync(at('lost/only.txt')).mode & 0o777], [0o750, 0o600]);
    assert.equal(
      (await rig.changes()).files.map(({ status, isReverted }) => [status, isReverted]),
      [
        ['deleted', true],
        ['added', true],
        ['added', undefined],
        ['renamed', true],
      ],
    );
  }),
);

test(
  'the only hunk of an added or deleted file is the whole file, and that of a moved one leaves it moved',
  withReview({ 'gone.txt': '\uFEFFgone\n', 'from.txt': numbered(10) }, async (rig) => {
    await rig.session.turn((agent) =>
      agent.shell((folder) => {
        for (const name of ['gone.txt', 'from.txt']) rmSync(join(folder, name));
        writeFileSync(join(folder, 'new.txt'), '\uFEFFnew\n');
        writeFileSync(join(folder, 'to.txt'), numbered(10, { 4: 'four\n' }));
      }),
    );
    for (const path of ['gone.txt', 'new.txt', 'to.txt']) assert.ok((await rig.revert(path, { hunk: 0 })).ok, path);
    assert.equal(['gone.txt', 'new.txt', 'from.txt', 'to.txt'].map(rig.read), [
      '\uFEFFgone\n',
      undefined,
      undefined,
      numbered(10),
    ]);
    assert.ok((await rig.revert('to.txt')).ok);
    assert.equal(['from.txt', 'to.txt'].map(rig.read), [numbered(10), undefined]);
  }),
);

test(
  "a revert never takes the person's later edit, runs beside no agent, and refuses what was not shown",
  withReview({ 'a.txt': numbered(20), 'b.bin': Buffer.from([0]) }, async (rig) => {
    await rig.session.turn({ 'a.txt': numbered(20, TWO_HUNKS), 'b.bin': Buffer.from([0, 1]) });
    const request = { sessionId: rig.session.id, scope: 1, path: 'a.txt', version: versionOf(await rig.file('a.txt')) };
    const codeOf = async (changed) => (await rig.post('change-review/revert', { ...request, ...changed })).error.code;
    const lines = (start, end) => ({ before: { start, end }, after: { start, end } });
    assert.is(await codeOf({ version: 'another' }), 'CHANGE_STALE');
    assert.is(await codeOf({ path: '../a.txt' }), 'CHANGE_STALE');
    for (const hunks of [[lines(1, 21)], [lines(3, 2)], [lines(17, 18), lines(1, 2)], [lines(5, 6)]])
      assert.is(await codeOf({ hunks }), 'INVALID_INPUT', JSON.stringify(hunks));
    const binary = { path: 'b.bin', version: versionOf(await rig.file('b.bin')), hunks: [lines(0, 1)] };
    assert.is(await codeOf(binary), 'CHANGE_NOT_TEXT');

    rig.session.begin();
    assert.is(await codeOf({}), 'RESTORE_BUSY');
    rig.session.end();
    assert.is(rig.read('a.txt'), numbered(20, TWO_HUNKS));

    rig.write('a.txt', 'mine\n');
    for (const hunks of [undefined, [lines(1, 2)]]) assert.is(await codeOf({ hunks }), 'RESTORE_CONFLICT');
    assert.is(rig.read('a.txt'), 'mine\n');
  }),
);

const SAVED_AS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\uFEFF${text}`),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'UTF-16, big end first': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

test(
  'a hunk comes back in the bytes that the file is saved in',
  withReview({}, async (rig) => {
    // In UTF-16, 上 holds the byte of a line feed.
    const text = (edits) => `上\n${numbered(20, edits)}end`.replaceAll('\n', '\r\n');
    const saved = Object.entries(SAVED_AS);
    for (const [name, save] of saved) rig.write(name, save(text()));
    await rig.session.turn(Object.fromEntries(saved.map(([name, save]) => [name, save(text(TWO_HUNKS))])));
    for (const [name, save] of saved) {
      await rig.revert(name, { hunk: 0 });
      assert.equal(readFileSync(join(rig.project, name)), save(text({ 18: 'eighteen\n' })), name);
    }
  }),
);

test('a hunk of a file whose endings were converted takes the new ones, unless it is all of the file', () => {
  const reverted = (before, after, start, end) => {
    const hunk = { before: { start, end }, after: { start, end } };
    return lineWork.withoutHunks(Buffer.from(before), Buffer.from(after), [hunk]).toString();
  };
  assert.is(reverted('a\r\nb\r\nc', 'a\nB\nc', 1, 2), 'a\nb\nc');
  assert.is(reverted('a\nb\n', 'a\r\nB\r\n', 1, 2), 'a\r\nb\r\n');
  assert.is(reverted('a\r\nb\r\n', 'a\nB\n', 0, 2), 'a\r\nb\r\n');
  assert.is(reverted('a\nb\r\n', 'a\nB\n', 1, 2), 'a\nb\r\n');
});

test('reverting hunks in any order ends at the bytes from before', () => {
  const text = fc.array(fc.constantFrom('a', '上', '\n', '\r\n', '😀\n', ' '), { minLength: 1, maxLength: 25 });
  const property = fc.property(
    text,
    text,
    fc.constantFrom(...Object.values(SAVED_AS)),
    fc.nat(),
    (a, b, save, pick) => {
      const before = save(a.join(''));
      const decode = (bytes) => new TextDecoder({ 254: 'utf-16be', 255: 'utf-16le' }[bytes[0]]).decode(bytes);
      let now = save(b.join(''));
      for (let round = 0; !before.equals(now); round++) {
        assert.ok(round < 50, 'it comes no nearer');
        const { ranges } = compareLines(decode(before), decode(now));
        now = lineWork.withoutHunks(before, now, [ranges[pick % ranges.length]]);
      }
    },
  );
  fc.assert(property, seeded(14, 300));
});

test.run();
