import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { withinBudget } from '../../host/contract/memory/index.ts';
import { matchesOf } from '../../host/memory/likeness.ts';
import { readReview } from '../../host/reviews/reading/read-review.ts';
import { reviewText } from '../support/reviews.js';
import { suite } from '../support/suite.js';

const test = suite('reading a review');
const read = (reply) => {
  const { verdict, summary, candidates } = readReview(reply);
  return { verdict, summary, candidates };
};
const ITEMS = ['Use `pnpm`, never npm.', '3.5 GB is the memory limit.', '提交前先运行测试。'];

const TITLES = [
  ['Session summary', 'Conclusions and decisions', 'Successful practices', 'Candidate long-term memories'],
  ['Summary', 'Key Decisions', 'What worked', 'Things worth remembering (3–8)'],
  ['会话摘要', '结论与决定', '成功经验', '候选长期记忆（3-8 条）'],
];
const HEADINGS = [
  (title) => `## ${title}`,
  (title, number) => `### ${number}. ${title} ###`,
  (title, number) => `**${number}) ${title}**`,
  (title, number) => `${number}. **${title}:**`,
  (title, number) => `${'一二三四'[number - 1]}、${title}`,
  (title) => `# 🧠 **${title}**`,
  (title) => `【${title}】`,
  (title) => `${title}\n---`,
  (title) => `${title}：`,
];
const MARKERS = [
  () => '- ',
  () => '* ',
  () => '+ ',
  () => '• ',
  () => '- [ ] ',
  () => '   - ',
  () => '',
  (n) => `${n}. `,
  (n) => `${n}) `,
  (n) => `${n}、`,
  (n) => `（${n}）`,
  (n) => '①②③'[n - 1],
  (n) => `**${n}.** `,
];
const CLOSINGS = [
  '',
  '\nWrite all, some or none?',
  '\n\n---\n\nShall I save these?',
  '\n\n**请在下方卡片中选择要记住的内容。**',
  '\n\n要全部写入，还是不写？\n\n1. 全部写入\n2. 不写',
  '\n\n## Next steps\n\n- Ship it',
];

test('every mix of headings, list markers, closings and line endings gives the same reading', () => {
  for (const titles of TITLES)
    for (const heading of HEADINGS)
      for (const marker of MARKERS)
        for (const closing of CLOSINGS) {
          if (marker(1) === '' && closing.includes('1.')) continue;
          const bodies = [
            'We fixed a memory leak.',
            '- **Memory**: keep the cache small.',
            '- Profile first.',
            ITEMS.map((item, index) => `${marker(index + 1)}${item}`).join('\n'),
          ];
          const text = `Here is the review.\n\n${titles.map((title, index) => `${heading(title, index + 1)}\n\n${bodies[index]}`).join('\n\n')}${closing}`;
          for (const variant of [text, text.replaceAll('\n', '\r\n')]) {
            assert.equal(
              read(variant),
              { verdict: 'review', summary: 'We fixed a memory leak.', candidates: ITEMS },
              text,
            );
          }
        }
});

test('wrapped, nested, tabled, fenced and empty lists are read', () => {
  const candidatesIn = (list) => read(`## Candidate long-term memories\n${list}`).candidates;
  assert.equal(
    candidatesIn('Here they are:\n- Deploy only\n  from main.\n- 发布前\n  先备份。\n\n- Ports:\n  - 8081'),
    ['Deploy only from main.', '发布前先备份。', 'Ports: 8081'],
  );
  assert.equal(candidatesIn('| # | Memory |\n|---|---|\n| 1 | Deploy from main. |'), ['Deploy from main.']);
  assert.equal(candidatesIn('### Project\n1. **Tooling:** use `**/*.ts`.\n### Decisions\n1. "Ask first."'), [
    'Tooling: use `**/*.ts`.',
    'Ask first.',
  ]);
  assert.equal([candidatesIn('- None.'), candidatesIn('无')], [[], []]);
  assert.equal(read(`\`\`\`markdown\n${reviewText(ITEMS)}\n\`\`\``).candidates, ITEMS);
  assert.equal(read('Text.\n\n```\n## Memories\n- not this\n```').candidates, []);
  assert.is(candidatesIn(Array.from({ length: 12 }, (_, index) => `- Item ${index}`).join('\n')).length, 12);
});

test('an item keeps its own words, and gains none', () => {
  const [one, two] = ['Use pnpm.', 'Port 8081.'];
  const literal = ['Tests are src/**/*.ts, and dist/** is ignored.', 'Wait 2**n s, and pass **kwargs.'];
  const aboutCards = ['The card below the chart stays collapsed.', '结算页下方卡片不显示优惠。'];
  for (const [list, expected = [one, two]] of [
    [`- ${literal.join('\n- ')}`, literal],
    [`- ${aboutCards.join('\n- ')}\n- Choose what to remember in the card below.`, aboutCards],
    [`- ${one}\n- ${two}\n\n## Choose what to remember in the card below.`],
    [`- ${one}\n- ${two}\n\n## Which of these memories should I keep?\n- The first`],
    [`These are worth keeping.\n\n### Project\n- ${one}\n### People\n- ${two}`],
    [`1. ${one}\n\n---\n\n2. ${two}\n\n---\n\nThat is all.\n- Not this`],
    [`- ${one}\n**Preferences**\n- ${two}\nLet me know which to keep.`],
    [
      `| # | Memory | Why |\n|---|---|---|\n| 1 | ${one} | The lockfile is its own. |\n| 2 | ${two} | The proxy expects it. |`,
    ],
  ])
    assert.equal(read(`## Summary\nDone.\n## Candidate long-term memories\n${list}`).candidates, expected, list);
  assert.equal(read(`# 长期记忆模块复盘\n\n${reviewText(ITEMS)}`), read(reviewText(ITEMS)));
});

test('any text is read without failing, and its summary is at most 160 characters', () => {
  const pieces = fc.constantFrom(
    '\n',
    '## ',
    '**',
    '- ',
    '1. ',
    '```',
    '|',
    'Memories',
    'Summary',
    '：',
    '😀',
    ' ',
    '(',
    '?',
    'word '.repeat(40),
  );
  const property = fc.property(fc.array(pieces, { maxLength: 60 }), (parts) => {
    const { summary, candidates } = read(parts.join(''));
    assert.ok(
      Array.from(summary).length <= 160 &&
        summary.isWellFormed() &&
        candidates.every((text) => text.trim() === text && text !== ''),
    );
  });
  fc.assert(property, { seed: 6, numRuns: Number(process.env.RUNS ?? 1000) });
});

test('a repeat is told from a correction and from something new', async () => {
  const memories = [
    'Node 20',
    'Never push to main.',
    '提交前先运行全部测试。',
    'Prefer yarn, not bun.',
    'Ship the billing service from the release branch each Tuesday morning.',
  ].map((text, index) => ({
    id: `m${index}`,
    text,
  }));
  const instructions = ['Use pnpm', 'Run the linter before every commit and every release'].map((text) => ({
    file: 'AGENTS.md',
    text,
  }));
  const expected = {
    'Use pnpm.': 'instructions',
    'Always run the linter before a commit.': 'instructions',
    'Do not use pnpm.': undefined,
    'node 20.': 'repeat',
    'Node 22': 'similar',
    'Prefer bun, not yarn.': 'similar',
    'Ship the billing service from the release branch each Friday morning.': 'similar',
    'Push to main.': 'similar',
    提交前先运行全部测试: 'repeat',
    'Skip tests today': undefined,
    'API port is 8081': undefined,
    '!!!': undefined,
  };
  const matches = await matchesOf(Object.keys(expected), memories, instructions);
  assert.equal(Object.fromEntries(Object.keys(expected).map((text, index) => [text, matches[index]?.kind])), expected);
});

test('a short old memory does not slip into the budget past its longer correction', () => {
  const memories = ['Use Node 20.', 'Use Node 22, since 20 is unsupported.', 'Newest.'].map((text, updatedAt) => ({
    text,
    updatedAt,
  }));
  assert.equal(withinBudget(memories, 20).given, [memories[2]]);
});

test.run();
