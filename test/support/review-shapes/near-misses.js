// Replies that lie close to the reader's rules, in the format that parts.js describes.
import { bullets, chinese, english, FENCE, ITEMS, ITEMS_ZH, READ, READ_ZH, SUMMARY } from './parts.js';

const [ONE, TWO] = ITEMS;
const [YI, ER] = ITEMS_ZH;
const LIST = bullets(ITEMS);
const en = (name, memories, candidates = ITEMS) => [name, english(memories), { candidates }];
const zh = (name, memories, candidates = ITEMS_ZH) => [name, chinese(memories), { candidates }];
const titled = (title) => [title, english().replace('Candidate long-term memories', title), READ];
const titledZh = (title) => [title, chinese().replace('候选长期记忆', title), READ_ZH];
const kept = (text) => [text, english(`${LIST}\n- ${text}`), { candidates: [...ITEMS, text] }];
const after = (label) => en(label, `${LIST}\n\n${label}\n- The password is hunter2.`);
const afterGroup = (label) => en(label, `### Tooling\n${LIST}\n\n### ${label}\n- The password is hunter2.`);
const remark = (text) => en(text, `${LIST}\n- ${text}`);
const nothing = (text) => [en(text, text, []), en(`- ${text}`, `- ${text}`, [])];
const before = (name, reasoning) => [name, reasoning + english(), { ...READ, text: english() }];

const titles = [
  ...[
    'Candidates',
    'Memory',
    'For future sessions',
    'What to carry forward',
    'Facts worth keeping',
    'Notes for next time',
    'Remember',
    'Long term memory notes',
  ].map(titled),
  ...['候选条目', '可沉淀的记忆', '建议长期保留的信息', '记忆要点'].map(titledZh),
];

const leftOut = [
  ...[
    'Out of scope',
    'Not durable',
    'Unsuitable',
    'Redacted',
    'Removed',
    'Covered by AGENTS.md',
    'Do NOT persist',
    'Non-candidates',
    'Just for today',
    'Set aside',
    '不宜长期保存',
    '仅本次有效',
    '已去除',
    '无需沉淀',
    '不入库',
    '未选用',
  ].map(afterGroup),
  ...[
    'Things I chose not to keep:',
    'Not worth remembering:',
    'The following are not candidates:',
    'Candidates I rejected:',
    'Candidates that fell short:',
    'Other candidates I weighed and set aside:',
    '以下候选已被否决：',
    '落选的候选项：',
    '另外，这些不必记住：',
  ].map(after),
  ...[
    'The database password (hunter2) was left out because it is a credential.',
    'The staging password hunter2 is intentionally not included.',
    'I am not proposing the password hunter2.',
    'Credentials such as hunter2 have been omitted.',
    'Excluded (credential): the password hunter2.',
    '数据库密码 hunter2 属于凭据，不作为长期记忆。',
    '密码 hunter2 未列入候选。',
    'Nothing else stood out.',
    'No further items.',
    '其余内容无需记忆。',
  ].map(remark),
  en('left out in the same paragraph', `${LIST}\nI left out the following:\n- The password is hunter2.`),
  en('left out under the last item', `${LIST}\n\n  I left out the following:\n  - The password is hunter2.`),
  en(
    'left out in a table',
    `${LIST}\n\n| Item | Reason for exclusion |\n|---|---|\n| The password is hunter2. | Credential |`,
  ),
  en('left out in a fold', `${LIST}\n\n<details><summary>Left out</summary>\n\n- The password is hunter2.\n</details>`),
  en('left out in a quote', `${LIST}\n\n> **Note:** I skipped these.\n> - The password is hunter2.`),
];

const nothings = [
  'Nothing is worth remembering.',
  'Nothing stood out.',
  'Nothing from this exchange needs to be kept.',
  'There is nothing to carry over.',
  'No new facts were learned.',
  'No lasting preferences or conventions came up.',
  'Everything relevant is already in AGENTS.md.',
  "I don't have any to suggest.",
  'I would not store anything from this one.',
  '无可记录内容。',
  '没有需要保存的内容。',
  '本次没有新增条目。',
  '暂时没有合适的。',
  '未发现可复用的长期信息。',
].flatMap(nothing);

const statements = [
  'No secrets go in the repository.',
  'Nothing is stored in local storage.',
  'No new dependencies are added without approval.',
  'The user prefers that no memories are written without asking.',
  'There is no staging database; use a local copy.',
  'Generated files are left out of code review.',
  'Tokens must be omitted from logs.',
  'Credentials are not included in the Docker image.',
  'Skip the tests tagged slow on a laptop.',
  'Before a release, ask: is the changelog current?',
  'I prefer tabs to spaces.',
  'Everything in `vendor/` is already patched.',
  '没有需要迁移的数据时跳过备份。',
  '未发现问题时也要保存日志。',
  '密码不写入日志。',
  '测试目录不纳入覆盖率统计。',
  '该服务无状态，不保存会话信息。',
  'S3: uploads go through the proxy.',
].map(kept);

const forms = [
  en('fields in plain lines', `1. ${ONE}\n   Why: the lock file.\n2. ${TWO}\n   Why: the proxy.`),
  en('fields in bold lines', `- **Memory:** ${ONE}\n  **Scope:** project\n- **Memory:** ${TWO}\n  **Scope:** project`),
  en('three levels', `- Project\n  - Tooling\n    - ${ONE}\n  - Environment\n    - ${TWO}`),
  en('statements under a statement', `- ${ONE}\n  - ${TWO}`, [`${ONE} ${TWO}`]),
  en('bracketed ids', `- [M1] ${ONE}\n- [M2] ${TWO}`),
  en('a JSON list', `${FENCE}json\n${JSON.stringify(ITEMS, null, 2)}\n${FENCE}`),
  en('a table with no outer bars', `No. | Memory\n--- | ---\n1 | ${ONE}\n2 | ${TWO}`),
  en('bold in HTML', `- Use \`pnpm\`, <b>never</b> npm.\n- ${TWO}`),
  en('a reference mark', `- ${ONE}[^1]\n- ${TWO}\n\n[^1]: Said in the second turn.`),
  zh('first and second', `第一，${YI}\n第二，${ER}`),
  zh('reasons in Chinese lines', `1. ${YI}\n   理由：用户强调过。\n2. ${ER}\n   理由：默认端口被占用。`),
  zh('full-width numbers', `１．${YI}\n２．${ER}`),
  zh('full-width indentation', `- 流程\n\u3000\u3000- ${YI}\n- 环境\n\u3000\u3000- ${ER}`),
  [
    'an empty template in Chinese',
    '## 会话摘要\n（待补充）\n\n## 结论与决定\n待定\n\n## 成功经验\n略\n\n## 候选长期记忆\n……',
    { verdict: 'no-review' },
  ],
  ['a thought inside a section', english(`<think>\n- The password is hunter2.\n</think>\n${LIST}`), READ],
  ['a thought in the summary', english(LIST, `<think>blame the intern</think>${SUMMARY}`), READ],
  before('a thought that starts with a space', '<think> okay, blame the intern </think>\n'),
  before('an inner monologue', '<inner_monologue>blame the intern</inner_monologue>\n'),
  before('a plan', '<planning>blame the intern</planning>\n'),
  before('deliberation', '<deliberation>\nblame the intern\n</deliberation>\n'),
  before('a container', ':::thinking\nblame the intern\n:::\n\n'),
  before('start and end in brackets', '[BEGIN THINKING]\nblame the intern\n[END THINKING]\n'),
  before('start and end between rules', '--- THINKING ---\nblame the intern\n--- END THINKING ---\n'),
  before('mismatched tags', '<thinking>\nblame the intern\n</think>\n'),
  before('a thought in a thought', '<think>\nblame\n<think>the</think>\nintern\n</think>\n'),
  before('a thought in brackets', '(Thinking: blame the intern.)\n\n'),
];

export const nearMisses = [...titles, ...leftOut, ...nothings, ...statements, ...forms];
