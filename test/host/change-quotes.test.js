import * as assert from 'uvu/assert';
import { findInChange, readingsOf } from '../../host/change-review/lines/quotes.ts';
import { findQuote } from '../../host/change-review/find-quote.ts';
import { numbered } from '../support/change-review.js';
import { suite } from '../support/suite.js';

const test = suite('finding a quote in changes');

const BEFORE = numbered(30, {
  3: 'retry(5);\n',
  10: "it('rejects a late token', () => {\n",
  11: '  expect(late).toBe(false);\n',
});
const AFTER = numbered(30, {
  3: 'retry(5);\n',
  20: 'retry(5);\n',
  25: '\tconst key = "sk-123" + suffixOfKey;\r\n',
  26: '// 不再重试请求\n',
});

const CASES = [
  ['an added line, and not its unchanged twin', 'retry(5);', 'after 20-20'],
  ['part of a removed line', 'rejects a late token', 'before 10-10'],
  ['lines that were joined', "late token', () => { expect(late)", 'before 10-11'],
  ['lines with their signs', "-it('rejects a late token', () => {\n-  expect(late).toBe(false);", 'before 10-11'],
  ['escapes of JSON', 'const key = \\"sk-123\\" + suffixOfKey;\\r\\n// 不再', 'after 25-26'],
  ['a masked secret', 'key = "••••" + suffixOfKey;', 'after 25-25'],
  ['a shortened quote', '…expect(late).toB…', 'before 11-11'],
  ['a change with its context', 'line 19\nretry(5);\nline 21', 'after 19-21'],
  ['Chinese', '不再重试', 'after 26-26'],
  ['an unchanged line', 'line 15', undefined],
  ['words of no line', 'never written', undefined],
  ['next to nothing', ' ); ', undefined],
  ['only a mask', '••••', undefined],
];

for (const [name, quote, expected] of CASES) {
  test(`${name}: ${expected ?? 'no line'}`, () => {
    const found = findInChange(BEFORE, AFTER, readingsOf(quote));
    assert.is(found && `${found.side} ${found.line}-${found.lastLine}`, expected);
  });
}

test('the most exact match of any file wins, a path names its file, and a private file is not read', async () => {
  const state = (hash, more) => ({ kind: 'file', hash, ...more });
  const added = (path, text, more) => ({ path, before: { kind: 'absent' }, after: state(text, more) });
  const files = [
    added('.env', 'TOKEN=hunter2\n', { isPrivate: true }),
    added('a.js', 'const spread = [\n'),
    { ...added('b.js', '\nconst spread = [...rest];\n'), formerPath: 'old.js' },
  ];
  const lines = { findQuote: async (_id, _before, after, readings) => findInChange('', after.hash, readings) };
  const find = (quote) => findQuote(lines, 'session', files, quote);
  assert.equal(await find('const spread = [...rest]'), { path: 'b.js', side: 'after', line: 2, lastLine: 2 });
  assert.equal(await find('old.js'), { path: 'b.js' });
  assert.is(await find('TOKEN=hunter2'), undefined);
});

test.run();
