import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { splitAnswer } from '../../elements/feedback/answers/match.ts';
import { commentOn } from '../support/feedback.js';
import { seeded } from '../support/random-input.js';
import { suite } from '../support/suite.js';

const test = suite("sharing out what the agent wrote among a plan's comments");

function roundOn(plan, ...comments) {
  const made = comments.map(([id, words, text, kind]) => ({ ...commentOn(plan, words, text, { kind }), id }));
  return { plan, feedback: { comments: made, note: '' } };
}

const PLAN = '# Release\n\nDeploy on Friday afternoon.\n\nKeep logs for 30 days.\n\nUse Redis.\n';
const WHY = ['day', 'on Friday afternoon', 'Why so late in the week?', 'question'];
const EN = roundOn(
  PLAN,
  WHY,
  ['logs', '30 days', 'Too long', 'comment'],
  ['store', 'Redis', 'Is it needed?', 'question'],
);
const ZH = roundOn(
  '# 发布\n\n周五下午部署。\n\n日志保留三十天。\n\n使用 Redis。\n',
  ['day', '周五下午', '为什么这么晚？', 'question'],
  ['logs', '三十天', '太长了', 'comment'],
  ['store', 'Redis', '有必要吗？', 'question'],
);

const split = (answer, { plan, feedback } = EN, mayGoByOrder = true) =>
  splitAnswer(answer, feedback, { mayGoByOrder, plan });
/** Which of the marked words went to each comment. */
const marksOf = (...input) =>
  Object.fromEntries([...split(...input).byComment].map(([id, text]) => [id, text.match(/[ABCX]{3}/g)?.join(' ')]));
const ALL = { day: 'AAA', logs: 'BBB', store: 'CCC' };

const FULL = [
  '1. AAA\n2. BBB\n3. CCC',
  'Thanks. Answers to your comments:\n\n1) AAA\n2) BBB\n3) CCC\n\nThe plan is updated. XXX',
  '1. AAA\n1. BBB\n1. CCC',
  '**1.** AAA\n\n**2.** BBB\n\n**3.** CCC',
  '(1) AAA. (2) BBB. (3) CCC.',
  '### 1. Timing\n\nAAA\n\n### 2. Retention\n\nBBB\n\n### 3. Storage\n\nCCC',
  '- #1: AAA\n- #2: BBB\n- #3: CCC',
  '| # | Answer |\n|---|---|\n| 1 | AAA |\n| 2 | BBB |\n| 3 | CCC |',
  'Comment 1: AAA\nComment 2: BBB\nComment 3: CCC',
  '**Comment 3** CCC\n\n**Comment 1** AAA\n\n**Comment 2** BBB',
  'On your first comment, AAA. On your second comment, BBB. As for the third comment, CCC.',
  '- Line 7: CCC\n- Line 3: AAA\n- Line 5: BBB',
  '> on Friday afternoon\n\nAAA\n\n> 30 days\n\nBBB\n\n> Redis\n\nCCC',
  '**Redis**: CCC\n**30 days**: BBB\n**On Friday afternoon**: AAA',
  'About “30 days”, BBB. As for "Redis", CCC. Regarding "Friday afternoon", AAA.',
  '**Why so late in the week?**\n\nAAA\n\n*Is it needed?* CCC\n\n"Too long": BBB',
  '1. `Redis`: CCC\n2. "30 days": BBB\n3. Line 3: AAA',
  'Q: Why so late in the week?\n\nA: AAA\n\nComment 2: BBB\n\nQ: Is it needed?\n\nA: CCC',
  '1. Timing\n\nAAA\n\n2. Retention\n\nBBB\n\n3. Storage\n\nCCC\n\nXXX',
  '1. AAA\n2. Updated, BBB\n3. CCC',
  'Your comments:\n\n1. AAA\n2. BBB\n3. CCC\n\nNext steps:\n\n1. XXX\n2. XXX\n3. XXX',
  'Thanks. Here is the updated plan.\n\n1. AAA\n2. BBB\n3. CCC',
  '1. AAA\n2. BBB, and it is not needed\n3. CCC',
  '1. Friday is quiet, AAA\n2. BBB, as on Friday afternoon\n3. CCC, see comment 1',
  '1 – AAA\n2 – BBB\n3 – CCC',
  '1️⃣ AAA\n2️⃣ BBB\n3️⃣ CCC',
  '✅ 1. AAA\n✅ 2. BBB\n✅ 3. CCC',
  'First, AAA\n\nSecondly, BBB\n\nThird: CCC',
  '第一，AAA\n\n第二，BBB\n\n第三，CCC',
  'A1: AAA\nA2: BBB\nA3: CCC',
  'Point 1: AAA\n\nItem 2: BBB\n\nReply 3: CCC',
  'On #1, AAA. On #2, BBB. Re #3, CCC.',
  'Comment one: AAA\n\nYour 2nd comment: BBB\n\nOn your third point, CCC',
  'L3: AAA\nL5: BBB\nL7: CCC',
  '1. Because:\n\n```js\nAAA\n```\n\n2. BBB\n3. CCC',
  '- **Friday deploy**: AAA\n- **Why 30**: BBB\n- **Redis or not**: CCC',
  '| Topic | Answer |\n|---|---|\n| Friday | AAA |\n| 30? | BBB |\n| Why Redis? | CCC |',
  '### Friday\n\nYes.\n\nAAA\n\n### The 30\n\nBBB\n\n### Comment 3\n\nYes.\n\nCCC\n\n### Next\n\nXXX',
  'Friday is quiet, AAA. I changed the 30 to 7, BBB. Redis holds the counters, CCC.',
];
const FULL_ZH = [
  '1、AAA\n2、BBB\n3、CCC',
  '逐条回复：\n\n1. AAA\n2. BBB\n3. CCC',
  '①AAA。②BBB。③CCC。',
  '一、AAA\n\n二、BBB\n\n三、CCC',
  '（1）AAA；（2）BBB；（3）CCC。',
  '第一条：AAA\n第二条：BBB\n第三条：CCC',
  '**批注 2**：BBB\n\n**批注 1**：AAA\n\n第 3 条意见，CCC',
  '关于“三十天”，BBB。至于「Redis」，CCC。关于周五下午，AAA。',
  '计划已更新。\n\n1. AAA\n2. BBB\n3. CCC',
  '回复1：AAA\n回复2：BBB\n回复3：CCC',
  '【1】AAA\n【2】BBB\n【3】CCC',
  '１．AAA\n２．BBB\n３．CCC',
  '- **为什么是周五**：AAA\n- **保留三十天吗**：BBB\n- **Redis 的作用**：CCC',
  '- 第 3 行：AAA\n- 第5行：BBB\n- 第 7 行：CCC',
];

test('answers reach their comments, however a model numbers, labels or quotes them', () => {
  for (const answer of FULL) assert.equal(marksOf(answer), ALL, answer);
  for (const answer of FULL_ZH) assert.equal(marksOf(answer, ZH), ALL, answer);
});

test('an agent may answer only some, or answer at length', () => {
  for (const [answer, expected] of [
    ['1. AAA\n3. CCC', { day: 'AAA', store: 'CCC' }],
    ['1. AAA', { day: 'AAA' }],
    ['1-3: AAA', { day: 'AAA', logs: 'AAA', store: 'AAA' }],
    ['3. CCC', { store: 'CCC' }],
    ['Question 2: CCC', { store: 'CCC' }],
    ['1. Because AAA.', { day: 'AAA' }],
    ['Friday is quiet, because AAA.\n\nI also fixed XXX.', { day: 'AAA' }],
    ['Comment 1: AAA\n\nAAA\n\nComment 2: BBB\n\nXXX', { day: 'AAA AAA', logs: 'BBB' }],
    ['1. AAA\n   1. AAA\n   2. AAA\n2. BBB\n3. CCC', { ...ALL, day: 'AAA AAA AAA' }],
    ['Answers to your questions:\n\n1. AAA\n2. CCC', { day: 'AAA', store: 'CCC' }],
    ['1. Because AAA.\n2. It is XXX.', { day: 'AAA' }],
    ['On "Redis":\n\n1. It is CCC.\n2. It is CCC.\n3. It is CCC.', { store: 'CCC CCC CCC' }],
    ['Notes:\n\n- "30 days" BBB\n- XXX', { logs: 'BBB' }],
  ])
    assert.equal(marksOf(answer), expected, answer);
});

test('what is unclear goes under no comment, and stays whole', () => {
  for (const answer of [
    '1. Read the file\n2. Edited it\n3. Saved it',
    'Changes:\n\n1. A new title\n2. A rollback\n3. An owner',
    'I have three questions for you:\n\n1. Who?\n2. When?\n3. Where?',
    '1. Logs last a week of days now, not 30.\n2. Friday is quiet.\n3. Maybe.',
    '1. A new title\n2. A rollback',
    'Both "Redis" and "30 days" come from the old setup.',
    'Comments 1 and 3 have the same cause.',
    'Comment 1: "Redis" stays.',
    'Comment 9: no.',
    'Why so late in the week?',
    'It has three reasons:\n\n1. It is fast.\n2. It is cheap.\n3. It is there.',
    'The rollout now has three phases:\n\n1. Canary\n2. Half\n3. Everyone',
    'It takes 2-3 days.',
    'The handler is in server.ts line 5.',
    'Here is the plan again.',
    PLAN.trim(),
  ])
    assert.equal(split(answer), { byComment: new Map(), rest: answer }, answer);
  assert.equal(marksOf('1. AAA\n2. BBB\n3. CCC', EN, false), {});
});

test('a lone question takes what is said, but for words that come with any plan', () => {
  const lone = roundOn(PLAN, WHY);
  assert.equal(split('Let me check.\n\nTraffic is lowest then.\n\nThe plan is unchanged.', lone), {
    byComment: new Map([['day', 'Traffic is lowest then.']]),
    rest: 'Let me check.\n\n\n\nThe plan is unchanged.',
  });
  for (const answer of [
    'Here is the revised plan.',
    'I added a rollback step.',
    'Done.',
    '计划已更新，请审阅。',
    '另外补充了回滚。',
    'No changes were needed.',
    'Resubmitting the plan for review.',
    'I tightened the wording.',
    '## Changes\n\nA new title.',
    '我把标题改成了上线方案。',
    '重新提交计划。',
  ])
    assert.is(split(answer, lone).byComment.size, 0, answer);
  for (const answer of ['I checked: traffic is lowest.', 'Write load is lowest then.', 'Let me explain: it is quiet.'])
    assert.is(split(answer, lone).byComment.get('day'), answer);
  const withNote = { plan: PLAN, feedback: { ...lone.feedback, note: 'Who owns the rollback?' } };
  assert.is(split('Dana owns the rollback.', withNote).byComment.size, 0);
});

test('reports of edits answer requests', () => {
  const round = roundOn(PLAN, ['day', 'Friday', 'Not then', 'comment'], ['store', 'Use Redis.', '', 'delete']);
  assert.equal(marksOf('1. Fixed AAA\n2. Removed CCC', round), { day: 'AAA', store: 'CCC' });
});

test('two comments on one passage are told apart only by their own words', () => {
  const round = roundOn(PLAN, WHY, ['who', 'on Friday afternoon', 'Who is on call then?', 'question']);
  assert.equal(marksOf('"on Friday afternoon": XXX', round), {});
  assert.equal(marksOf('"on Friday afternoon": who is on call then? BBB', round), { who: 'BBB' });
});

test('a table keeps its header while it has rows left', () => {
  const table = '| Where | What |\n|---|---|\n| Line 3 | AAA |';
  assert.is(split(table).rest, '');
  assert.is(split(`${table}\n| Title | XXX |`).rest, '| Where | What |\n|---|---|\n| Title | XXX |');
});

test('no word is lost, whatever shapes are mixed', () => {
  const shape = fc.constantFrom(...FULL, ...FULL_ZH, 'XXX', '```\nXXX\n```', '> XXX', '## XXX', 'XXX:', '<b>XXX</b>');
  fc.assert(
    fc.property(fc.array(shape, { maxLength: 4 }), fc.constantFrom('\n', '\n\n', ' '), (shapes, gap) => {
      let count = 0;
      const answer = shapes.join(gap).replace(/[ABCX]{3}/g, () => `w${'abcdefghijklmnopqrstuvwxyzABCDEFGH'[count++]}w`);
      const { byComment, rest } = split(answer);
      const shown = [...byComment.values(), rest].join('\n');
      for (const word of answer.match(/w\ww/g) ?? []) assert.ok(shown.includes(word), `${word} of ${answer}`);
    }),
    seeded(7, 150),
  );
});

test.run();
