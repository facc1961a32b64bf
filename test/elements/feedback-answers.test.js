import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { matchAnswers } from '../../elements/feedback/answers/match.ts';
import { wholeAnchor } from '../../host/contract/feedback/comments.ts';
import { seeded } from '../support/random-input.js';
import { suite } from '../support/suite.js';

const test = suite("matching the agent's answer to comments");

function on(id, path, first, quote = '', last = first) {
  const document = path ? { path, side: 'after' } : undefined;
  return { id, kind: 'comment', text: id, anchor: { quote, lines: [first, last], document } };
}

const COMMENTS = [
  on('limit', 'src/limits.ts', 3, 'const LIMIT = 100;'),
  on('status', 'src/limits.ts', 12, '  if (count > LIMIT)\n    return;', 13),
  on('log', 'src/server.ts', 3, 'log(secret);'),
];
const match = (answer, comments = COMMENTS, mayGoByOrder = true) =>
  Object.fromEntries(matchAnswers(answer, comments, mayGoByOrder));

test('an item goes to the comment whose file and lines it names, however it writes them', () => {
  for (const place of [
    '`src/limits.ts`, line 12',
    'limits.ts:13',
    '**./src/limits.ts#L12-L13**',
    'src\\\\limits.ts lines 10–12',
    '在limits.ts第 12 行',
  ])
    assert.equal(match(`Done.\n\n- ${place}: now 429`), { status: `${place}: now 429` }, place);
});

test('a file alone is enough where it has one comment, and a quote where no other has it', () => {
  assert.equal(match('In server.ts the secret is masked.\n\n`const LIMIT = 100;` now reads the settings.'), {
    log: 'In server.ts the secret is masked.',
    limit: '`const LIMIT = 100;` now reads the settings.',
  });
});

test('what could mean several comments, or none, is left out', () => {
  for (const answer of [
    'I reworked `src/limits.ts`.',
    'Line 3 is fixed.',
    'I changed src/limits.ts and src/server.ts.',
    'src/server.ts line 40 has a new helper.',
    'test/server.ts is new.',
    'In other.ts, line 12 is new.',
    'I added a test for src/server.ts in test/masking.test.ts.',
    'Lines 3 and 12 of limits.ts are fixed.',
    'limits.ts, lines 3, 12: fixed.',
    'limits.ts 第 3、12 行已修改。',
    '```\nsrc/server.ts:3\n```',
    '1. Read the code\n2. Edited it\n3. Ran the tests',
  ])
    assert.equal(match(answer), {}, answer);
  assert.equal(match('index.ts is fixed.', [on('a', 'a/index.ts', 1), on('b', 'b/index.ts', 1)]), {});
});

test('a heading or an outer item gives its file to what is under it', () => {
  const expected = { limit: 'Line 3: configurable', status: 'Line 12: 429', log: 'Line 3: masked' };
  const sections = '## src/limits.ts\n\n- Line 3: configurable\n- Line 12: 429\n\n## src/server.ts\n\n- Line 3: masked';
  assert.equal(match(sections), { ...expected, log: '## src/server.ts\n\n- Line 3: masked' });
  const nested = '- `src/limits.ts`\n  - Line 3: configurable\n  - Line 12: 429';
  assert.equal(match(nested), { limit: expected.limit, status: expected.status });
  assert.equal(match('## src/other.ts\n\nSome words.\n\nLine 12: new.'), {});
  assert.equal(match('## src/limits.ts\n\nSome words.\n\nLine 3: new.'), { limit: 'Line 3: new.' });
});

test('code and quoted passages stay with their words, and a row with its header', () => {
  const withCode = '1. server.ts: masked\n\n   ```ts\n   if (a)\n     log(mask(secret));\n   ```';
  assert.equal(match(withCode), { log: 'server.ts: masked\n\n```ts\nif (a)\n  log(mask(secret));\n```' });
  assert.equal(match('> const LIMIT = 100;\n\nIt is the quota.\n\nAll tests pass.'), {
    limit: '> const LIMIT = 100;\n\nIt is the quota.',
  });
  assert.equal(match('| Where | What |\n|---|---|\n| limits.ts:3 | Moved |\n| server.ts | Masked |'), {
    limit: '| Where | What |\n|---|---|\n| limits.ts:3 | Moved |',
    log: '| Where | What |\n|---|---|\n| server.ts | Masked |',
  });
});

test('a numbered list goes by order only where it fits, something proves it, and nothing else was asked', () => {
  const list = '1. Now a setting.\n2. Answers 429.\n3. server.ts masks it.';
  assert.equal(match(list), { limit: 'Now a setting.', status: 'Answers 429.', log: 'server.ts masks it.' });
  const onlyNamed = { log: 'server.ts masks it.' };
  assert.equal(match(list, COMMENTS, false), onlyNamed);
  assert.equal(match(`${list}\n4. Ran the tests.`), onlyNamed);
  assert.equal(match('1. server.ts masks it.\n2. Answers 429.\n3. Now a setting.'), onlyNamed);
  assert.equal(match('1. Read limits.ts.\n2. Edited it.\n3. Ran the tests.'), {});
});

test('names with spaces or Chinese, whole files, and the lines of a reply are matched too', () => {
  const whole = { id: 'file', kind: 'question', text: '?', anchor: wholeAnchor('v', { path: 'Makefile' }) };
  const comments = [on('zh', 'src/限流.ts', 1), on('space', 'my notes.md', 1), whole];
  assert.equal(match('- 已修改src/限流.ts。\n- `my notes.md` is shorter\n- The Makefile is needed.', comments), {
    zh: '已修改src/限流.ts。',
    space: '`my notes.md` is shorter',
    file: 'The Makefile is needed.',
  });
  const onReply = [on('a', '', 3, 'for thirty days'), on('b', '', 7, 'Friday')];
  assert.equal(match('“for thirty days” was a guess.\n\nFriday is fine.\n\nLine 7: Monday.', onReply), {
    a: '“for thirty days” was a guess.',
    b: 'Line 7: Monday.',
  });
});

test('an answer that is too long or too deep to parse is matched to nothing', () => {
  assert.equal(match(`server.ts: masked\n\n${'word '.repeat(7000)}`), {});
  assert.equal(match(`${'> '.repeat(5000)}server.ts`), {});
});

test('items in any order reach their own comments and no others', () => {
  const lines = { limit: 'limits.ts:3', status: 'src/limits.ts, line 13', log: '`src/server.ts`' };
  const marker = fc.constantFrom(
    () => '- ',
    (index) => `${index + 1}. `,
    () => '\n',
    () => '\n### ',
  );
  fc.assert(
    fc.property(fc.shuffledSubarray(Object.keys(lines)), marker, (ids, mark) => {
      const found = match(ids.map((id, index) => `${mark(index)}${lines[id]} is «${id}»`).join('\n'));
      assert.equal(Object.keys(found).sort(), ids.toSorted());
      for (const id of ids) assert.equal(found[id].match(/«\w+»/g), [`«${id}»`]);
    }),
    seeded(3, 100),
  );
});

test.run();
