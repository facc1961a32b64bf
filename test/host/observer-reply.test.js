import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { parseExplanation, parseFinding } from '../../host/observer/reply.ts';
import { maskSecrets } from '../../host/observer/secrets.ts';
import { isRepeat, MAX_SEEN, NO_TOPICS, withTopic } from '../../host/observer/topics.ts';
import { suite } from '../support/suite.js';

const test = suite("the observer's replies");
const RUNS = { seed: 7, numRuns: Number(process.env.RUNS ?? 300) };
const LINE = 'The cache is never cleared.';
const parse = (reply, ...conversation) => parseFinding(reply, conversation);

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
  assert.is(parseExplanation('[THINK]Blame the intern?[/THINK]```md\nIt grows.\n```'), 'It grows.');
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
    ['Plain words.', `learn: ${LINE}\nexplain: Plain words.`, 'learn: none', ' ', 'Done.'].map(parseExplanation),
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

test('keys, tokens and passwords are masked, and ordinary words are not', () => {
  const random = 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0hL3nP6';
  for (const [before, secret, after] of [
    ['Use ', `sk-${random}`, '.'],
    ['密钥', `ghp_${random}`, '已泄露'],
    ['', `AKIA${'A1'.repeat(8)}`, ' leaked'],
    ['', `eyJ${random}.${random}.${random}`, ''],
    ['Authorization: Bearer ', 'abc123def456', ''],
    ['postgres://app:', 'p@ss', '@db/orders'],
    ['DB_PASSWORD=', 'correcthorse', '.'],
    ['"api_key": "', 'abc123def', '"'],
    ['The password is ', 'hunter22', '.'],
    ['**token**: ', 'abc123def456', ''],
    ['password=', '123456', ''],
    ['Basic ', 'YXBwOmh1bnRlcjIy', ''],
    ['密码是', 'hunter22', '，请更换'],
    ['It is ', random, ''],
    ['', '-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY-----', ' here'],
  ])
    assert.is(maskSecrets(`${before}${secret}${after}`), `${before}••••${after}`);
  for (const text of [
    'The secret is base64-encoded in a basic OAuth2 flow, with max_token=100000 and token = response.data.token.',
    'The token is expired, and the password is hard-coded.',
    'Basic authentication sends max_tokens=256000 to https://example.com:8080/a@b',
    `Commit ${'9fceb02d'.repeat(5)} renames AbstractSingletonProxyFactoryBeanImpl2 in task-runner-configuration-v2.`,
  ])
    assert.is(maskSecrets(text), text);
  const leak = `key sk-${random}`;
  assert.not.match(JSON.stringify(parse(`learn: A ${leak}\nevidence: ${leak}\nexplain: ${leak}`, leak)), random);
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
