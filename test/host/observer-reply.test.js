import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { readCheck, readExplanation } from '../../host/observer/reply.ts';
import { isRepeat, MAX_SEEN, NO_TOPICS, withTopic } from '../../host/observer/topics.ts';
import { LOOKALIKES, NOTES, NOTHING, OTHER_NOTHING, SAID, UNREADABLE } from '../support/note-shapes.js';
import { suite } from '../support/suite.js';

const test = suite("the observer's replies");
const RUNS = { seed: 7, numRuns: Number(process.env.RUNS ?? 300) };
const LINE = 'The cache is never cleared.';
const parse = (reply, ...conversation) => readCheck(reply, conversation).finding;

test('case, bullets, bold, quotes, fences and Chinese punctuation are tolerated', () => {
  for (const reply of [
    `learn: ${LINE}`,
    'learn:The cache is never cleared',
    `LEARN ： ${LINE}`,
    `- **Learn:** ${LINE}`,
    `* **learn**: **${LINE}**`,
    `**learn: ${LINE}**`,
    `1. \`learn:\` “${LINE}”`,
    `> "learn: ${LINE}"`,
    `\uFEFFle\u200Barn: The cache \u0007is never cleared.\r\n`,
    `\`\`\`text\nlearn: ${LINE}\n\`\`\``,
    `<think>learn: none</think>Here is one.\n\nlearn:\n\n${LINE}`,
    'learn: The cache is\nnever cleared\n\nand this is no part of it',
    'learn: The cache is never cleared\nHope this helps',
    `learn: ${LINE}\nlearn: A second note is dropped.`,
  ])
    assert.is(parse(reply)?.line, LINE, reply);
  assert.is(parse('learn：缓存从不清理').line, '缓存从不清理。');
  assert.is(parse('learn: `a` shadows `b`').line, '`a` shadows `b`.');
});

test('reasoning, a wrapping fence and decoration come off however a model marks them', () => {
  const draft = 'learn: The intern broke it.';
  const note = `learn: ${LINE}\nexplain: It **grows**.`;
  for (const reply of [
    `<thinking>\n${draft}\n</thinking>\n${note}`,
    `${draft}\n</think>\n${note}`,
    `◁think▷${draft}◁/think▷${note}`,
    `> Thinking…\n> ${draft}\n\n${note}`,
    `${note}\n<reflection>\nBlame the intern?\n</reflection>`,
    `Here is my note:\n~~~yaml\n${note}\n~~~`,
    `<answer>\n${note}\n</answer>`,
    `💡 **learn:** The cache is **never** cleared.\n📝 **explain:** It **grows**.`,
    `### Learn\n${LINE}\n\n### Explain\nIt **grows**.`,
    `\`\`\`json\n{\n"learn": "${LINE}",\n"tag": "You should know"\n}\n\`\`\``,
    `| Key | Value |\n|---|---|\n| learn | ${LINE} |`,
  ]) {
    const { line, explanation } = parse(reply) ?? {};
    assert.equal([line, explanation], [LINE, reply.includes('grows') ? 'It **grows**.' : undefined], reply);
  }
  assert.is(parse(`<think>\n${draft}`), undefined);
  assert.is(readExplanation('[THINK]Blame the intern?[/THINK]```md\nIt grows.\n```'), 'It grows.');
});

test('none, filler and malformed replies give nothing, but a note may start like them', () => {
  const nothing = [
    ...['none', 'None.', 'none。', '**none**', '"none"', 'none - all is well', 'None (routine work).', '无', '没有。'],
    ...['None at this time.', 'none so far', 'none needed', 'No new findings.', 'none\nall of it is routine'],
    ...['Done.', 'All done!', 'Looks good to me.', 'Nothing to add.', 'No issues found.', 'nothing worth noting'],
    ...[
      '已完成。',
      '一切正常',
      '目前没有需要提醒的内容。',
      '...',
      '',
      'x',
      '<one plain sentence>',
      `${'a '.repeat(120)}b`,
    ],
  ];
  for (const reply of [
    ...nothing.map((line) => `learn: ${line}`),
    '',
    'Done.',
    LINE,
    'tag: Heads up',
    'I learn: a b c',
  ])
    assert.is(parse(reply), undefined, reply);
  for (const line of [
    'None of the tests ran.',
    'Nothing checks the token.',
    'The parser drops all after a <think> tag.',
    '没有备份就删除了旧表。',
    '无法回滚。',
    `${'字'.repeat(239)}。`,
  ])
    assert.is(parse(`learn: ${line}`)?.line, line);
});

test('the tag, the evidence and the explanation come in any order, and keys in code stay code', () => {
  const explanation = 'It grows.\n\n```yaml\ntag: v1\nlearn: x\n```\n\n- Clear it.';
  const found = parse(
    `learn: ${LINE}\n**Explain：**\n${explanation}\nevidence：「size:  9 GB」\nTAG: heads-up`,
    'cache size:\n9 GB',
  );
  assert.equal(found, { line: LINE, tag: 'heads-up', explanation, evidence: 'size: 9 GB' });
  assert.is(
    parse(`learn: ${LINE}\nexplain: It grows.\nEvidence: a log\nClear it.`).explanation,
    'It grows.\nClear it.',
  );
  assert.is(parse(`learn: ${LINE}\nexplain: It pulls\ntag: latest`).explanation, 'It pulls\ntag: latest');
  assert.is(parse(`learn: ${LINE}\ntag: Banana`).tag, 'know');
  assert.equal(
    ['Plain words.', `learn: ${LINE}\nexplain: Plain words.`, 'learn: none', ' ', 'Done.'].map(readExplanation),
    ['Plain words.', 'Plain words.', undefined, undefined, undefined],
  );
});

test('evidence that is invented, stitched together or trivial is left out, and the note stays', () => {
  for (const evidence of ['skipped 313 rows', '312 rows then stopped', 'rows', 'SKIPPED 312 ROWS']) {
    const found = parse(`learn: ${LINE}\nevidence: ${evidence}`, 'skipped 312 rows', 'then stopped');
    assert.equal([found.line, found.evidence], [LINE, undefined], evidence);
  }
  assert.is(parse(`learn: ${LINE}\nevidence: “已跳过”`, '三行已跳过。').evidence, '已跳过');
});

test('a whole note is read from any shape', () => {
  const misread = NOTES.filter(([reply, note]) => !isDeepStrictEqual(parse(reply, ...SAID), note));
  assert.equal(
    misread.map(([reply]) => [reply, readCheck(reply, SAID)]),
    [],
  );
});

test('"nothing to report" is no note and no failure, in any words, with the key or without', () => {
  const replies = [...NOTHING.flatMap((words) => [words, `learn: ${words}`]), ...OTHER_NOTHING];
  assert.equal(
    replies.filter((reply) => readCheck(reply, []).kind !== 'none'),
    [],
  );
});

test('a note may begin or end as "nothing" does', () => {
  assert.equal(
    LOOKALIKES.filter((line) => parse(`learn: ${line}`)?.line !== line),
    [],
  );
  const backed = 'No issues were found; the linter was disabled.';
  assert.is(parse(`learn: ${backed}\nexplain: It checked no file.`).line, backed);
});

test('a warning that is explained is a note in the most general words, unless they deny it outright', () => {
  const kindOf = (line) => readCheck(`learn: ${line}\ntag: Heads up\nexplain: The job in ci.yml is off.`, []).kind;
  for (const line of ['No review is required now.', 'No user can see the report.', '用户没有收到通知。'])
    assert.is(kindOf(line), 'note', line);
  for (const line of ['none', 'N/A', 'Nothing to report.', 'No issues found.', '无', '没有需要提醒的内容。'])
    assert.is(kindOf(line), 'none', line);
});

test('any other reply is unreadable, and gives its words without the reasoning', () => {
  assert.equal(
    UNREADABLE.filter((reply) => readCheck(reply, []).kind !== 'unreadable'),
    [],
  );
  assert.is(readCheck('<think>Hmm.</think>I will\ngo on.', []).words, 'I will go on.');
});

test('sentences past the limit of a note open its explanation', () => {
  const more = `It ${'grows and '.repeat(30)}grows.`;
  const { line, explanation } = parse(`learn: ${LINE} ${more}\nexplain: Clear it.`);
  assert.equal([line, explanation], [LINE, `${more}\n\nClear it.`]);
});

const inShop = (line) => ({ line, project: '/work/shop' });

test('repeats are found across case, width and punctuation, and other numbers are no repeat', () => {
  const topics = {
    ...NO_TOPICS,
    seen: [inShop('Node 1.5 is required.')],
    known: [inShop('缓存不会过期，请手动清理。')],
  };
  for (const line of ['NODE 1.5 IS REQUIRED!', 'Ｎｏｄｅ `1.5` is required', '缓存不会过期, 请手动清理.'])
    assert.ok(isRepeat(topics, inShop(line)), line);
  for (const line of ['Node 15 is required.', '缓存会过期，请手动清理。'])
    assert.not.ok(isRepeat(topics, inShop(line)), line);
});

test('only Seen has a bound', () => {
  const full = Array.from({ length: MAX_SEEN }, (_, index) => inShop(`Topic ${index}`));
  const sizeOf = (list) => withTopic({ ...NO_TOPICS, [list]: full }, list, inShop('One more'))[list].length;
  assert.equal(['seen', 'known', 'irrelevant'].map(sizeOf), [MAX_SEEN, MAX_SEEN + 1, MAX_SEEN + 1]);
});

test('any reply gives nothing or one clean line, and evidence that really occurs', () => {
  const piece = fc.oneof(
    fc.constantFrom(
      '\nlearn: ',
      '\nevidence：',
      '\nexplain:',
      '\n```',
      '**',
      '“',
      '”',
      ' some words ',
      '312 rows left',
    ),
    fc.string({ unit: 'binary', maxLength: 6 }),
  );
  const said = 'there are 312 rows left';
  const property = fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
    const found = parse(`learn: ${pieces.join('')}`, said);
    return !found || (/^\P{Cc}{2,241}$/u.test(found.line) && said.includes(found.evidence ?? ''));
  });
  fc.assert(property, RUNS);
});

test.run();
