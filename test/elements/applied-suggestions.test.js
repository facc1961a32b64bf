import fc from 'fast-check';
import * as assert from 'uvu/assert';
import { SuggestionChecker } from '../../elements/feedback/suggestions/checker.ts';
import { runNow } from '../../elements/markdown/work.ts';
import { seeded } from '../support/random-input.js';
import { suite } from '../support/suite.js';

const test = suite('whether a suggestion on a plan was carried out');

/** The passage is between « and ». */
function isApplied(marked, replacement, after) {
  const span = { start: marked.indexOf('«'), end: marked.indexOf('»') - 1 };
  return runNow(new SuggestionChecker(marked.replace(/[«»]/g, ''), after).find(span, replacement)) !== undefined;
}

const INDEX = 'Add index on';
const TABLE = '| Plan | Limit |\n|---|---|\n';
const SECTIONS = ['## Build\n\nCompile the server first.\n\n', '## Ship\n\nTag the release commit.\n\n'];
const OTHERS = 'Tell support about it.\n\nWatch the error rate.\n\nWrite the summary.\n\nClose the ticket.\n\n';

const CARRIED_OUT = [
  ['all of the plan', '«Old words»', 'Quite another thing', 'Quite another thing'],
  ['a title', '# «Release»\n\nBack up.', 'Launch', '# Launch\n\nBack up.'],
  ['the last block', 'Back up.\n\n«Deploy on Friday.»\n', 'Wait.\n', 'Back up.\n\nWait.\n'],
  ['the first block, deleted', '«Some words first.»\n\nBack up.', '', 'Back up.'],
  ['a cell', `${TABLE}| Free | «20» |\n| Pro | 40 |`, '40', `${TABLE}| Free  | 40 |\n| Pro   | 40 |`],
  ['a cell, emptied', `${TABLE}| Free | «20» |\n| Pro | 20 |`, '', `${TABLE}| Free | |\n| Pro | 20 |`],
  ['an item, with the rest renumbered', '1. Build\n2. «Test»\n3. Ship', '', '1. Build\n2. Ship'],
  ['an item, where another is added', '- Build\n- «Update docs»', '', '- Build\n- Add a rollback'],
  ['one of two equal items', '- «Test»\n- Test\n- Ship', '', '- Test\n- Ship'],
  [
    'one of two equal lines',
    '```\nstop(now);\n«log(count);»\nlog(count);\n```',
    '',
    '```\nstop(now);\nlog(count);\n```',
  ],
  [
    'one of like items, where another is added',
    `- ${INDEX} users\n- «${INDEX} orders»\n- ${INDEX} items`,
    '',
    `- ${INDEX} users\n- ${INDEX} items\n- ${INDEX} carts`,
  ],
  ['an operator', '```js\nif (a «>» b) stop();\n```', '>=', '```js\nif (a >= b) stop();\n```'],
  ['indentation', '```py\nif a:\n«stop()»\n```', '    stop()', '```py\nif a:\n    stop()\n```'],
  ['a section', `# Plan\n\n## «Risks\n\n- Data loss\n- Downtime»\n\n${SECTIONS[1]}`, '', `# Plan\n\n${SECTIONS[1]}`],
  ['with its marks', 'Deploy on «Friday».', '**next** `Monday`', 'Deploy on **next** `Monday`.'],
  ['without its marks', 'Deploy on «Friday».', '**Monday**', 'Deploy on Monday.'],
  ['inside marks', 'Deploy «on **Friday»** at noon.', 'on **Monday**', 'Deploy on **Monday** at noon.'],
  ['nothing but marks', 'Deploy on «Friday».', '**Friday**', 'Deploy on **Friday**.'],
  ['nothing but case', 'Use «redis» here.', 'Redis', 'Use Redis here.'],
  ['a link', 'See [«docs»](/a) now.', '[guide](/b)', 'See [guide](/b) now.'],
  ['part of a word', 'Wait «30»ms.', '50', 'Wait 50ms.'],
  ['an extension', '- «Back up»\n- Ship', 'Back up\n- Verify it', '- Back up\n- Verify it\n- Ship'],
  ['after a negation that stood there', 'Do not «wait».', 'retry', 'Do not retry.'],
  ['before a contrast', 'Use «Redis» for it.', 'Postgres', 'Use Postgres, not files, for it.'],
  ['a shortening', 'Deploy «on Friday afternoon».', 'on Friday', 'Deploy on Friday.'],
  [
    'wrapped anew',
    'Keep logs for\n«30 days» in the store.',
    'one whole week',
    'Keep logs for one\nwhole week in the store.',
  ],
  ['among other edits', 'Keep logs for «30 days» in S3.', '7 days', 'We retain traces 7 days on disk.'],
  ['with the grammar mended', '«Sadly,» we wait.', '', 'We wait.'],
  ['Chinese', '日志保留«三十天»，之后删除。', '7天', '日志保留 7 天，之后归档。'],
  ['Chinese, deleted', '先备份，«再通知客服，»然后部署。', '', '先备份，然后部署。'],
  ['in a section that moved', `Keep logs for «30» days.\n\n${OTHERS}`, '7', `${OTHERS}Keep logs for 7 days.`],
  ['deleted from a block that moved', `Keep «all the» logs here.\n\n${OTHERS}`, '', `${OTHERS}Keep logs here.`],
];

const NOT_CARRIED_OUT = [
  ['it stands elsewhere', 'Logs: «30» days. Traces: 7 days.', '7', 'Logs: 30 days. Traces: 7 days. More.'],
  ['it is added elsewhere', 'Logs: «30» days.', '7', 'Logs: 30 days.\n\nTraces: 7 days.'],
  ['it is added beside', 'Deploy on «Friday».', 'Monday', 'Deploy on Monday or Friday.'],
  ['the other copy was replaced', 'Try «3» times, wait 3 s.', '5', 'Try 3 times, wait 5 s.'],
  ['the other copy was deleted', `${SECTIONS.join('«Test.»\n\n')}Test.`, '', SECTIONS.join('Test.\n\n')],
  ['a like item was deleted', '- «Run tests»\n- Run tests again', '', '- Run tests'],
  ['another value', 'Keep «30» days.', '7', 'Keep 7.5 days.'],
  ['another Chinese value', '保留«三十»天。', '七', '保留十七天。'],
  ['another operator', 'if (a «> b»)', '>= c', 'if (a > c)'],
  ['another sign in code', '```\nx = «a + b»\n```', 'a * b', '```\nx = a - b\n```'],
  ['negated after', 'It «may» retry.', 'must', 'It must not retry.'],
  ['negated before', 'Then «wait» here.', 'retry', 'Then never retry here.'],
  ['negated in Chinese', '失败后«等待»。', '重试', '失败后不重试。'],
  ['a lost negation', 'Stop if «ready».', '!done', 'Stop if done.'],
  ['another case in code', 'Set `«a»` here.', 'MAX_SIZE', 'Set `max_size` here.'],
  ['another language', 'Use «Java» here.', 'C#', 'Use C here.'],
  ['another word than a number', 'Limit\n\n«None».', '100', 'Limit\n\nSome.'],
  ['an item reworded', '1. A\n2. «Email all customers.»\n3. B', '', '1. A\n2. Send an email to every customer.\n3. B'],
  ['half of it', 'Deploy «on Friday».', 'on Monday morning', 'Deploy on Monday.'],
  ['it went, beside the wanted words', '- «Redis»\n- Postgres', 'Postgres', '- Postgres'],
  ['it was there around the passage', 'Run all «tests» now.', 'all tests', 'Run all tests today.'],
  ['reworded, not shortened', 'Deploy «on Friday afternoon».', 'on Friday', 'Deploy on Friday evening.'],
  ['reworded, not deleted', 'Deploy on «Friday» at noon.', '', 'Deploy on Monday at noon.'],
  [
    'a block reworded',
    'A.\n\n«Back up the whole database first.»\n\nB.',
    '',
    'A.\n\nFirst back the database up.\n\nB.',
  ],
  ['a heading renamed', 'A.\n\n## «Risks»\n\nB.', '', 'A.\n\n## Concerns\n\nB.'],
  ['half deleted', `«${OTHERS}»End.`, '', 'Close the ticket.\n\nEnd.'],
  ['moved, not deleted', `«Back up the data.»\n\n${OTHERS}`, '', `${OTHERS}Back up the data.`],
  [
    'moved and touched up',
    `«Back up the data on both hosts.»\n\n${OTHERS}`,
    '',
    `${OTHERS}Back up the data on both servers.`,
  ],
  ['in a block that moved', `Keep «all» logs.\n\n${OTHERS}`, '', `${OTHERS}Keep all logs.`],
  ['only marked', 'Deploy on «Friday».', '', 'Deploy on **Friday**.'],
];

test('one that was carried out is found, wherever it stood and however it was written', () => {
  assert.equal(
    CARRIED_OUT.filter(([, ...example]) => !isApplied(...example)).map(([name]) => name),
    [],
  );
});

test('one that was ignored, or answered with another edit, is not', () => {
  assert.equal(
    NOT_CARRIED_OUT.filter(([, ...example]) => isApplied(...example)).map(([name]) => name),
    [],
  );
});

const LANGUAGES = [
  {
    gap: ' ',
    words: 'cache queue retry limit token index shard alert audit batch deploy schema the of and to'.split(' '),
  },
  { gap: '', words: '缓存 队列 重试 限流 令牌 索引 分片 告警 审计 批量 部署 迁移 的 和'.split(' ') },
];
const SHAPES = [
  (text) => `${text}.\n\n`,
  (text) => `## ${text}\n\n`,
  (text) => `- ${text}\n\n`,
  (text) => `| ${text} | yes |\n`,
  (text) => `> ${text}\n\n`,
  (text) => `\`\`\`\n${text}\n\`\`\`\n\n`,
];
const MARKS = ['', '**', '`'];

const phrase = (minLength, maxLength) => fc.array(fc.nat(13), { minLength, maxLength });
const block = fc.record({
  shape: fc.nat(SHAPES.length - 1),
  words: phrase(3, 9),
  fate: fc.constantFrom('kept', 'kept', 'kept', 'edited', 'followed'),
});
const scene = fc.record({
  language: fc.constantFrom(...LANGUAGES),
  blocks: fc.array(block, { minLength: 1, maxLength: 10 }),
  target: fc.nat(),
  extent: fc.constantFrom('start', 'middle', 'end', 'whole'),
  replacement: fc.option(phrase(0, 3)),
  mark: fc.constantFrom(...MARKS),
  decoy: fc.constantFrom('none', 'passage', 'replacement'),
  moves: fc.boolean(),
  isApplied: fc.boolean(),
});

/** A plan of few distinct words, a suggestion on it, and a next version with edits all around. */
function play({ language: { gap, words }, blocks, extent, mark, decoy, moves, ...rest }) {
  const say = (indexes) => indexes.map((index) => words[index]).join(gap);
  const join = (...parts) => parts.filter(Boolean).join(' ');
  const target = rest.target % blocks.length;
  const passage = join(say(blocks[target].words), 'old');
  const wanted = rest.replacement ? `${mark}${join('new', say(rest.replacement))}${mark}` : '';
  const lead = ['middle', 'end'].includes(extent) ? 'first we do' : '';
  const tail = ['middle', 'start'].includes(extent) ? 'as agreed before' : '';
  const own = (text) => join(lead, text, tail) && SHAPES[blocks[target].shape](join(lead, text, tail));
  const other = ({ shape, words: indexes }, index, more) => SHAPES[shape](join(`step${index}`, say(indexes), more));
  const before = blocks.map((one, index) => (index === target ? own(`«${passage}»`) : other(one, index)));
  const after = blocks.map((one, index) => {
    if (index === target) return own(rest.isApplied ? wanted : passage);
    return (
      other(one, index, one.fate === 'edited' && 'too') + (one.fate === 'followed' ? `Added line${index}.\n\n` : '')
    );
  });
  if (moves && extent !== 'whole') after.push(...after.splice(target, 1));
  const aside = decoy === 'none' ? '' : `\nElsewhere stands ${decoy === 'passage' ? passage : wanted} already.\n\n`;
  return [aside + before.join(''), wanted, aside + after.join('')];
}

test('among repeated words, other edits and moves, exactly those that were carried out are found', () => {
  fc.assert(
    fc.property(scene, (given) => assert.is(isApplied(...play(given)), given.isApplied, JSON.stringify(play(given)))),
    seeded(15, 600),
  );
});

test.run();
