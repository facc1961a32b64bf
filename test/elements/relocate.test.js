import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { createAnchor, Source } from '../../elements/markdown/compare/anchor.ts';
import { Relocator, relocateWithoutSource } from '../../elements/markdown/compare/relocate.ts';
import { runNow } from '../../elements/markdown/work.ts';
import { generatePlan } from '../support/markdown.js';
import { suite } from '../support/suite.js';

const test = suite('following a passage into the next version');

/** The passage is marked «so» in `before`. Returns its status and `after` with the place found marked likewise. */
function follow(marked, after, { withSource = true } = {}) {
  const before = new Source(marked.replace(/[«»]/g, ''));
  const anchor = createAnchor(before, [], { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 });
  const { status, span } = withSource
    ? runNow(Relocator.between(before, new Source(after))).place(anchor)
    : relocateWithoutSource(anchor, new Source(after));
  return [
    status,
    span ? `${after.slice(0, span.start)}«${after.slice(span.start, span.end)}»${after.slice(span.end)}` : after,
  ];
}

const CASES = [
  ['text added above', 'Intro.\n\n«Ship it»', 'unchanged', 'New.\n\nIntro.\n\n«Ship it»'],
  [
    'the second of two copies on an edited line',
    'Run tests. Deploy. «Run tests».',
    'unchanged',
    'Run tests. Deploy twice. «Run tests».',
  ],
  ['a word replaced inside it', '«Expire after 30 days.»', 'changed', '«Expire after 7 days.»'],
  ['all of it replaced within its line', 'Expire after «30» days.', 'changed', 'Expire after «7» days.'],
  ['a short line replaced in place', '# A\n\nUse «Redis».\n\n# B', 'changed', '# A\n\nUse «Memcached».\n\n# B'],
  ['Chinese', '缓存在«三十天后过期»，无需清理。', 'changed', '缓存在«七天后过期»，无需清理。'],
  [
    'cut from its line',
    'Back up the data«, drop the table» and then restart the service.',
    'removed',
    'Back up the data and then restart the service.',
  ],
  [
    'rewrapped',
    'We will «migrate every table in one go» and\nthen restart the service.',
    'unchanged',
    'We will «migrate every\ntable in one go» and then restart the service.',
  ],
  [
    'moved to another section',
    '# A\n\n«Rotate the signing keys monthly.»\n\n# B\n\nb\n\n# C\n\nc',
    'unchanged',
    '# A\n\n# B\n\nb\n\n# C\n\n«Rotate the signing keys monthly.»\n\nc',
  ],
  [
    'two words of a rewrapped paragraph',
    'The loader reads each skill, then «checks its» header and caches the result for later.',
    'unchanged',
    'The loader reads each\nskill, then «checks\nits» header and caches\nthe result for later.',
  ],
  [
    'a short item moved',
    '- «删除用户表»\n- 备份\n- 部署\n- 验证',
    'unchanged',
    '- 备份\n- 部署\n- 验证\n- «删除用户表»',
  ],
  [
    'replaced within its line by unrelated words',
    'Once the release is out and verified, «drop the users table» on Monday morning.',
    'removed',
    'Once the release is out and verified, marketing sends a newsletter on Monday morning.',
  ],
  ['a line added inside it', '«- one\n- two»\n\nend', 'changed', '«- one\n- extra\n- two»\n\nend'],
  [
    'deleted, with a look-alike elsewhere',
    '# Data\n\n«Drop the users table»\n\n# Reports\n\nDump the usage table',
    'removed',
    '# Data\n\n# Reports\n\nDump the usage table',
  ],
  [
    'deleted, with a look-alike added elsewhere',
    '# Data\n\n«Drop the users table»\n\n# Reports\n\nWeekly.',
    'removed',
    '# Data\n\n# Reports\n\nDump the usage table\n\nWeekly.',
  ],
  [
    'its section replaced by a look-alike',
    '# Data\n\n«Drop the users table»',
    'removed',
    '# Reports\n\nDump the usage table',
  ],
  [
    'deleted, with the same words in another task',
    '# T1\n\nalpha one\n\nRun the tests\n\n# T2\n\nbeta\n\n«Run the tests»\n\n# T3',
    'removed',
    '# T1\n\nalpha one two\n\nRun the tests\n\n# T3',
  ],
  [
    'kept, while the same words in another task go',
    '# T1\n\nalpha one\n\n«Run the tests»\n\n# T2\n\nbeta\n\nRun the tests\n\n# T3',
    'unchanged',
    '# T1\n\nalpha one two\n\n«Run the tests»\n\n# T3',
  ],
  [
    'kept below a new line, while the next task goes',
    '# T1\n\nalpha\n«Run the tests»\n\n# T2\n\nbeta\nRun the tests\n\n# T3',
    'unchanged',
    '# T1\n\nalpha\nSomething new\n«Run the tests»\n\n# T3',
  ],
  [
    'deleted with its task, while the task before gains a line',
    '# T1\n\nalpha\nRun the tests\n\n# T2\n\nbeta\n«Run the tests»\n\n# T3',
    'removed',
    '# T1\n\nalpha\nSomething new\nRun the tests\n\n# T3',
  ],
  [
    'two equally likely successors',
    '# A\n\n«Back up the orders database nightly»\n\n# B',
    'removed',
    '# A\n\nBack up the billing database nightly\nBack up the payroll database nightly\n\n# B',
  ],
  [
    'a short phrase deleted here and written anew there',
    '# A\n\nFlush «the cache» first.\n\n# B\n\nb',
    'removed',
    '# A\n\n# B\n\nb\n\nSize the cache later.',
  ],
];

for (const [name, before, status, after] of CASES) {
  test(`${name}: ${status}`, () => assert.equal(follow(before, after.replace(/[«»]/g, '')), [status, after]));
}

test('without the earlier source, only an exact and unmistakable match counts', () => {
  const options = { withSource: false };
  assert.equal(follow('a\n\n«Rotate the signing keys»', 'b\n\nRotate the signing keys\n\nc', options), [
    'unchanged',
    'b\n\n«Rotate the signing keys»\n\nc',
  ]);
  assert.is(
    follow(
      'One: «Run the whole test suite».\n\nTwo: Run the whole test suite.',
      'Two: Run the whole test suite.',
      options,
    )[0],
    'removed',
  );
  assert.is(follow('«Drop the users table»', 'Dump the usage table', options)[0], 'removed');
});

test('text that an edit left alone is found in its place, and deleted text is attached nowhere', () => {
  const edit = fc.constantFrom(...Array(8).fill('keep'), 'delete', 'reword', 'insert');
  const property = fc.property(fc.nat(1000), fc.infiniteStream(edit), fc.nat(8), (seed, edits, droppedTask) => {
    const before = generatePlan(4000, seed);
    const expectations = [];
    let [after, offset, task] = ['', 0, 0];
    for (const line of before.split('\n')) {
      if (line.startsWith('## ')) task++;
      // Headings stay unless their whole task goes; then even its boilerplate must not be found in another.
      const action =
        task === droppedTask ? 'delete' : line === '' || line.startsWith('#') ? 'keep' : edits.next().value;
      if (action === 'insert') after += `Unrelated addition number ${offset}.\n`;
      const span = { start: offset, end: offset + line.length };
      if (line !== '' && action !== 'reword')
        expectations.push([
          span,
          action === 'delete' ? undefined : { start: after.length, end: after.length + line.length },
        ]);
      if (action !== 'delete') after += action === 'reword' ? `${line} soon\n` : `${line}\n`;
      offset = span.end + 1;
    }
    const source = new Source(before);
    const relocator = runNow(Relocator.between(source, new Source(after)));
    for (const [span, expected] of expectations)
      assert.equal(relocator.place(createAnchor(source, [], span)).span, expected, before.slice(span.start, span.end));
  });
  fc.assert(property, { seed: 6, numRuns: Number(process.env.RUNS ?? 200), endOnFailure: true });
});

test.run();
