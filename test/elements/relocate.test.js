import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { createAnchor, SourceText } from '../../elements/markdown/compare/anchor.ts';
import { Relocator, relocateWithoutSource } from '../../elements/markdown/compare/relocate.ts';
import { runNow } from '../../elements/markdown/work.ts';
import { generatePlan } from '../support/markdown.js';
import { suite } from '../support/suite.js';

const test = suite('following a passage into the next version');

/** The passage is marked «so» in `before`. Returns its status and `after` with the place found marked likewise. */
function follow(marked, after, { withSource = true, replacement } = {}) {
  const before = new SourceText(marked.replace(/[«»]/g, ''));
  const anchor = createAnchor(before, { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 });
  const { status, span } = withSource
    ? runNow(Relocator.between(before, new SourceText(after))).place(anchor, replacement)
    : relocateWithoutSource(anchor, new SourceText(after), replacement);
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

/** Before, the status, after, and what was suggested in the passage's place. */
const EDGES = [
  ['Time out after «5 seconds» and then retry.', 'changed', 'Time out after «15 seconds» and then retry.'],
  ['Wait «5» s.', 'changed', 'Wait «50» s.'],
  ['Time out after «5 seconds» and retry.', 'changed', 'Time out after «0.5 seconds» and retry.'],
  ['Set the offset to «5» now.', 'changed', 'Set the offset to «-5» now.'],
  ['Allow «100» requests.', 'changed', 'Allow «100,000» requests.'],
  ['Sample «5» of them.', 'changed', 'Sample «5%» of them.'],
  ['Use a «blocking» call here.', 'changed', 'Use a «non-blocking» call here.'],
  ['Drop the table `«users»` today.', 'changed', 'Drop the table `«users_old»` today.'],
  ['Delete «config.json» first.', 'changed', 'Delete «config.json.bak» first.'],
  ['Это «безопасно» для данных.', 'changed', 'Это «небезопасно» для данных.'],
  ['대기 시간은 «5초» 입니다.', 'changed', '대기 시간은 «15초» 입니다.'],
  ['انتظر «٥ ثوان» ثم أعد', 'changed', 'انتظر «١٥ ثوان» ثم أعد'],
  ['请求等待«五秒»后自动重试。', 'changed', '请求等待«十五秒»后自动重试。'],
  ['请求等待«五秒»后自动重试。', 'changed', '请求等待«二十五秒»后自动重试。'],
  ['请求等待«5秒»后自动重试。', 'changed', '请求等待«15秒»后自动重试。'],
  ['这个操作«可以撤销»，请放心。', 'changed', '这个操作«不可以撤销»，请放心。'],
  ['# A\n\n«Back up first.»\n\nEnd', 'changed', '# A\n\n«Back up first. Then verify.»\n\nEnd'],
  ['# A\n\n«Back up first.»\n\nEnd', 'changed', '# A\n\n«Stop writes. Back up first.»\n\nEnd'],
  ['# A\n\n«Back up first.»\n\nEnd', 'changed', '# A\n\n«Back up first.\nThen verify.»\n\nEnd'],
  ['«Back up\nthe data.»', 'changed', '«Stop writes.\nBack up\nthe data.»'],
  ['> - [ ] **«Back up»**\n> - Ship', 'changed', '> - [ ] **«Back up** twice»\n> - Ship'],
  ['## «Rollout»\nText', 'changed', '## «Rollout and rollback»\nText'],
  ['«先备份数据库。»', 'changed', '«先备份数据库。然后验证。»'],
  ['One.\n\n«Ship.»\n\nTwo.', 'changed', 'Uno.\n\n«Ship. Then tell all the teams that depend on it.»\n\nDos.'],
  ['```\ncd x\n«rm -r build»\nls\n```', 'changed', '```\ncd x\n«rm -r build src»\nls\n```'],
  ['|a|b|\n|-|-|\n| «Ann» | 2 |', 'changed', '|a|b|\n|-|-|\n| «Ann or Bo» | 2 |'],
  ['It is «safe» to run.', 'changed', 'It is «not safe» to run.', 'not safe'],
  ['It is «safe» to run.', 'changed', 'It is «not safe» to run.', 'not safe at all'],
  ['Wait «5 s», then go.', 'changed', 'Wait «5 s at\nmost», then go.', '5 s at most'],
  ['失败时«回滚»数据库。', 'changed', '失败时«自动回滚»数据库。', '自动回滚'],
  [
    'A\n\n«Drop the users table»\n\nB',
    'changed',
    'A\n\n«Archive old accounts first»\n\nB',
    'Archive old accounts first',
  ],
  ['Wait «5 seconds» and go.', 'unchanged', 'Wait about «5 seconds» and stop.', '15 seconds'],
  ['Wait «15 seconds» and go.', 'unchanged', 'Pause «15 seconds» and go.', '5 seconds'],
  ['Deploy on «Friday» if we can.', 'unchanged', 'Deploy on («Friday»), if we can. Tell them.'],
  ['Run the «migrat»ion now.', 'unchanged', 'Start the «migrat»ion now.'],
  ['请求等待«五秒»后自动重试。', 'unchanged', '每个请求等候«五秒»再自动重试。'],
  ['One. «Two.»', 'unchanged', 'One. «Two.» Three.'],
  ['«Back up.»\n\nEnd', 'unchanged', '«Back up.»\n\nVerify.\n\nEnd'],
  ['- «Back up»\n- Ship', 'unchanged', '1. Stop\n2. **«Back up»**\n3. Verify\n4. Ship'],
  ['alpha beta\n«gamma delta epsilon zeta»\neta', 'unchanged', 'alpha\nbeta «gamma delta epsilon zeta» eta'],
];

test('text that grows onto the edge of a passage changes it, and text beside it does not', () => {
  assert.equal(
    EDGES.map(([before, , after, replacement]) => follow(before, after.replace(/[«»]/g, ''), { replacement })),
    EDGES.map(([, status, after]) => [status, after]),
  );
});

test('a suggestion that was taken is changed, however it was marked or punctuated', () => {
  for (const [before, replacement, after] of [
    ['Wait «5 seconds» now.', 'at least 5 seconds', 'Wait «at least **5 seconds»** now.'],
    ['Wait «5 seconds» now.', '5 seconds at most', 'Wait «5 seconds, at most» now.'],
    ['Wait here. «5 seconds» is fine.', 'about 5 seconds', 'Wait here. «About 5 seconds» is fine.'],
    ['Use `«redis»` for it.', 'redis cluster', 'Use `«redis` cluster» for it.'],
    ['Wait «5» seconds.', '5-10', 'Wait «5–10» seconds.'],
    ['# A\n\n- «Use Redis»\n- Ship', 'Pick etcd', '# A\n\n- «Pick etcd»\n- Ship'],
  ])
    assert.equal(follow(before, after.replace(/[«»]/g, ''), { replacement }), ['changed', after]);
});

test('suggested words inside a longer word, or in the next paragraph, are not the suggestion', () => {
  for (const [before, replacement, after] of [
    ['Use «Redis» for it.', 'Redis cluster', 'Use «Redis», clustering for it.'],
    ['Use «Redis»\n\nShip it.', 'Redis cluster', 'Use «Redis»\n\nCluster it.\n\nShip it.'],
  ])
    assert.equal(follow(before, after.replace(/[«»]/g, ''), { replacement }), ['unchanged', after]);
});

test('a number that became a range, and a paragraph that gained on both sides, are changed', () => {
  const grown = 'Freeze all writes to the main cluster. Back up first. Then verify it with a restore on staging.';
  assert.equal(follow('# A\n\n«Back up first.»\n\n# B', `# A\n\n${grown}\n\n# B`), [
    'changed',
    `# A\n\n«${grown}»\n\n# B`,
  ]);
  assert.equal(follow('Wait «5 seconds» now.', 'Wait 2–5 seconds now.'), ['changed', 'Wait «2–5 seconds» now.']);
});

test('a passage that grew is changed without the earlier source too', () => {
  const options = { withSource: false };
  assert.equal(follow('Wait «5 seconds» now.', 'Wait 15 seconds now.', options), ['changed', 'Wait «15 seconds» now.']);
  assert.equal(follow('A\n\n«Back up.»', 'A\n\nBack up. Verify.', options), ['changed', 'A\n\n«Back up. Verify.»']);
});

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
    const source = new SourceText(before);
    const relocator = runNow(Relocator.between(source, new SourceText(after)));
    for (const [span, expected] of expectations)
      assert.equal(relocator.place(createAnchor(source, span)).intact, expected, before.slice(span.start, span.end));
  });
  fc.assert(property, { seed: 6, numRuns: Number(process.env.RUNS ?? 200), endOnFailure: true });
});

test.run();
