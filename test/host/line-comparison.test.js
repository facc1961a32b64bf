import { diffArrays } from 'diff';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { compareLines, countLines, splitLines } from '../../host/contract/change-review/lines.ts';
import { suite } from '../support/suite.js';

const test = suite('comparing lines');
const RUNS = { seed: 14, numRuns: Number(process.env.RUNS ?? 500) };

const numbered = (count, word = 'line') => Array.from({ length: count }, (_, index) => `${word} ${index}\n`);
const drawn = (count, kinds, seed) =>
  fc.sample(fc.noBias(fc.nat(kinds - 1)), { seed, numRuns: count }).map((kind) => `${kind}\n`);

/** Compares, and checks that the ranges are in order, apart, and turn one text into the other. */
function checked(oldLines, newLines) {
  const [before, after] = [oldLines.join(''), newLines.join('')];
  const { ranges, isCoarse } = compareLines(before, after);
  const [old, fresh] = [splitLines(before), splitLines(after)];
  let result = '';
  let position = 0;
  for (const [index, range] of ranges.entries()) {
    assert.ok(range.before.start >= position + Math.min(index, 1));
    result += old.slice(position, range.before.start).join('');
    result += fresh.slice(range.after.start, range.after.end).join('');
    position = range.before.end;
  }
  assert.ok(result + old.slice(position).join('') === after, 'the ranges do not give the later text');
  return { ...countLines(ranges), isCoarse };
}

test('lines end after each newline, and nowhere else', () => {
  assert.equal(splitLines(''), []);
  assert.equal(splitLines('a\r\n\nb\rc\u2028d'), ['a\r\n', '\n', 'b\rc\u2028d']);
});

test('the ranges turn any text into any other, with the fewest lines', () => {
  const text = fc.array(fc.constantFrom('a\n', 'b\n', '  c\n', '\n', '}\n', 'a\r\n', 'a'), { size: 'medium' });
  const property = fc.property(text, text, (before, after) => {
    const { added, removed } = checked(before, after);
    const changes = diffArrays(splitLines(before.join('')), splitLines(after.join('')));
    const fewest = changes.reduce((sum, change) => sum + (change.added || change.removed ? change.count : 0), 0);
    assert.is(added + removed, fewest);
  });
  fc.assert(property, RUNS);
});

test('a byte order mark is no part of the first line', () => {
  assert.equal(countLines(compareLines('\uFEFFa\n', '\uFEFFnew\na\n').ranges), { added: 1, removed: 0 });
  assert.equal(compareLines('a\n', '\uFEFFa\n').ranges, []);
});

test('an added function is cut at its own first line', () => {
  const method = (name) => `/**\n * ${name}\n */\nfunction ${name}() {\n}\n\n`;
  const { ranges } = compareLines(method('a') + method('c'), method('a') + method('b') + method('c'));
  assert.equal(ranges, [{ before: { start: 6, end: 6 }, after: { start: 6, end: 12 } }]);
});

test('a long file gets its true diff: scattered edits, a long appendix, a moved block', () => {
  const lines = numbered(10_000);
  const edited = lines.map((line, index) => (index % 3 === 0 ? `new ${line}` : line));
  assert.equal(checked(lines, edited), { added: 3334, removed: 3334, isCoarse: false });
  const appended = ['first\n', ...lines.slice(1), ...lines.slice(1000, 4000)];
  assert.equal(checked(lines, appended), { added: 3001, removed: 1, isCoarse: false });
  const moved = [...lines.slice(2000), ...lines.slice(0, 2000)];
  assert.equal(checked(lines, moved), { added: 2000, removed: 2000, isCoarse: false });
});

test('so does one in which every line occurs many times', () => {
  const lines = drawn(10_000, 12, 1);
  const thinned = lines.filter((_, index) => index % 7 !== 0);
  const { added, removed, isCoarse } = checked(lines, [...thinned, ...drawn(3000, 12, 2)]);
  assert.not.ok(isCoarse);
  assert.ok(added < 3300 && removed < 1700, `+${added} -${removed}`);
});

test('files that are too tangled to match are still turned into each other', () => {
  const lines = numbered(20_000);
  assert.is(checked(lines, lines.toReversed()).added, 19_999);
  const repeated = (pattern) => splitLines(pattern.repeat(5000));
  assert.ok(checked(repeated('a\nb\n'), repeated('b\nb\na\na\n')).isCoarse);
  checked(drawn(20_000, 2, 3), drawn(20_000, 2, 4));
});

test('very long lines that differ only at their end are told apart', () => {
  const lines = numbered(50, 'x'.repeat(20_000));
  assert.equal(checked(lines, lines.toSpliced(20, 1)), { added: 0, removed: 1, isCoarse: false });
});

test.run();
