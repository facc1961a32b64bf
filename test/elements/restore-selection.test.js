import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { countFiles } from '../../elements/checkpoints/paths.ts';
import { Selection } from '../../elements/checkpoints/restore-list/selection.ts';
import { suite } from '../support/suite.js';

const test = suite('the ticks of a restore');
const ABSENT = { kind: 'absent' };
const FOLDER = { kind: 'folder', mode: 0o755 };
const file = (hash) => ({ kind: 'file', hash, size: 1, mode: 0o644 });
const item = (path, now, wanted, more) => ({ path, now, wanted, ...more });
const edited = (path, more) => item(path, file('new'), file('old'), more);
const chosen = (selection) => selection.paths.sort();

test('only what has neither a concern nor an obstacle starts ticked', () => {
  const items = [edited('a'), edited('b', { concern: 'conflict' }), edited('c', { obstacle: 'hard-link' })];
  const selection = new Selection(items);
  assert.equal(chosen(selection), ['a']);
  selection.tick(items, true);
  assert.equal(chosen(selection), ['a', 'b']);
});

test('switching the restore off and on keeps the ticks, and one tick while it is off chooses that file alone', () => {
  const items = ['a', 'b', 'c'].map((path) => edited(path));
  const selection = new Selection(items);
  selection.tick([items[0]], false);
  selection.turn(false);
  assert.equal(chosen(selection), []);
  selection.turn(true);
  assert.equal(chosen(selection), ['b', 'c']);
  selection.turn(false);
  selection.tick([items[2]], true);
  assert.equal([selection.isOn, chosen(selection)], [true, ['c']]);
});

test('a new preview keeps the ticks, but none of a file that has changed since, in any later preview', () => {
  const conflicts = ['same', 'changed'].map((path) => edited(path, { concern: 'conflict' }));
  const first = new Selection([...conflicts, edited('unticked'), edited('touched')]);
  first.tick(conflicts, true);
  first.tick([edited('unticked')], false);
  const later = [
    conflicts[0],
    { ...conflicts[1], now: file('newer') },
    { ...edited('unticked'), now: file('newer') },
    { ...edited('touched'), now: file('newer'), concern: 'conflict' },
    edited('new'),
  ];
  const second = new Selection(later, first);
  assert.equal(chosen(second), ['new', 'same']);
  assert.equal(chosen(new Selection(later, second)), ['new', 'same']);
});

test('a folder has no row beside its files: it goes with the last of them, and comes back with the first', () => {
  const going = ['out/deep/a', 'out/b'].map((path) => item(path, file('new'), ABSENT));
  const coming = item('src/c', ABSENT, file('old'));
  const folders = [item('out', FOLDER, ABSENT), item('out/deep', FOLDER, ABSENT), item('src', ABSENT, FOLDER)];
  const empty = item('empty', FOLDER, ABSENT);
  const selection = new Selection([...folders, ...going, coming, empty]);
  assert.equal(selection.rows, [...going, coming, empty]);
  assert.equal(chosen(selection), ['empty', 'out', 'out/b', 'out/deep', 'out/deep/a', 'src', 'src/c']);
  assert.is(countFiles(selection.paths), 4);
  selection.tick([going[1], coming], false);
  assert.equal(chosen(selection), ['empty', 'out/deep', 'out/deep/a']);
});

const tree = (depth) =>
  fc.dictionary(
    fc.constantFrom('a', 'b', 'c'),
    fc.oneof(fc.constantFrom('x', 'y'), ...(depth > 0 ? [tree(depth - 1)] : [])),
  );

function statesOf(entries, prefix = '') {
  return Object.entries(entries).flatMap(([name, entry]) =>
    typeof entry === 'string'
      ? [[prefix + name, file(entry)]]
      : [[prefix + name, FOLDER], ...statesOf(entry, `${prefix}${name}/`)],
  );
}

test('whatever is ticked, the choice leaves a tree in which every path has its folder, and no unticked row', () => {
  const property = fc.property(tree(2), tree(2), fc.array(fc.nat()), (nowTree, wantedTree, unticked) => {
    const [now, wanted] = [nowTree, wantedTree].map((entries) => new Map(statesOf(entries)));
    const items = [...new Set([...now.keys(), ...wanted.keys()])]
      .map((path) => item(path, now.get(path) ?? ABSENT, wanted.get(path) ?? ABSENT))
      .filter((each) => JSON.stringify(each.now) !== JSON.stringify(each.wanted));
    const selection = new Selection(items);
    assert.equal(chosen(selection), items.map(({ path }) => path).sort());

    const { rows } = selection;
    const left = rows.length > 0 ? unticked.map((index) => rows[index % rows.length]) : [];
    selection.tick(left, false);
    assert.not.ok(left.some(({ path }) => selection.paths.includes(path)));
    const result = new Map(now);
    for (const path of selection.paths) result.set(path, wanted.get(path) ?? ABSENT);
    for (const [path, { kind }] of result) {
      if (kind !== 'absent' && path.includes('/')) assert.is(result.get(path.slice(0, -2))?.kind, 'folder', path);
    }
  });
  fc.assert(property, { seed: 13, numRuns: Number(process.env.RUNS ?? 500) });
});

test.run();
