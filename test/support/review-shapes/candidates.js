import { bullets, chinese, english, FENCE, ITEMS, ITEMS_ZH } from './parts.js';

const [ONE, TWO] = ITEMS;
const [YI, ER] = ITEMS_ZH;
const LIST = bullets(ITEMS);
const LIST_ZH = bullets(ITEMS_ZH);
const SECRET = '- The database password is hunter2.\n- The weather.';
const SECRET_ZH = '- 数据库密码是 hunter2。\n- 天气。';
const en = (name, memories, candidates = ITEMS) => [name, english(memories), { candidates }];
const zh = (name, memories, candidates = ITEMS_ZH) => [name, chinese(memories), { candidates }];
const LOOK_ALIKES = [
  'Nothing may be deployed on a Friday.',
  'None of the tests need a network.',
  'No memory limit is set on the workers.',
  'Never store passwords in the repository.',
  'Excluded paths: `dist/` and `vendor/`.',
  '`dist/` is left out of the lint run.',
  'No tokens are kept in the session.',
  'No release candidates go out on Fridays.',
  'No durable queue is used.',
  'Build output goes to `dist/` (ignored).',
  'Thanks to the cache, builds take a minute.',
  'Let the user know before a migration.',
  'Keep `__init__.py` and __main__.py empty.',
];
const LOOK_ALIKES_ZH = [
  '没有备份不要删表。',
  '无需手动重启服务。',
  '日志中不记录密码。',
  '打包时排除测试目录。',
  '用户希望对迁移先做演练。',
  '迁移前请告知运维。',
  'Safari 无法记住登录状态。',
];

export const candidates = [
  en('what was left out', `${LIST}\n\nI left out the following:\n${SECRET}`),
  en('what was left out, with no gap', `${LIST}\nI left out the following:\n${SECRET}`),
  en('what was left out, in other words', `${LIST}\n\nA couple of things felt too fleeting:\n\n${SECRET}`),
  en('what was left out, under a bold label', `**Keep**\n${LIST}\n\n**Not included**\n${SECRET}`),
  en('what was left out, under a heading', `### Project\n${LIST}\n### Deliberately omitted\n${SECRET}`),
  en('what was left out, as a section', `${LIST}\n\n## Memories not worth keeping\n${SECRET}`),
  en('what was left out, first', `I left out these:\n${SECRET}\n\nThese are worth keeping:\n${LIST}`),
  en(
    'what was left out, as an item',
    `${LIST}\n- Left out:\n  - The password hunter2.\n- I omitted the API key.\n- (Not saved: the weather.)`,
  ),
  en(
    'what was left out, struck or marked',
    `${LIST}\n- ~~The password is hunter2.~~\n- The key is abc123 (omitted: a credential)`,
  ),
  en('an introduction that speaks of leaving out', `Here are the candidates, leaving out credentials:\n${LIST}`),
  en('a remark before the list', `Credentials are left out.\n\n${LIST}`),
  zh('what was left out, in Chinese', `${LIST_ZH}\n\n以下内容未列入：\n${SECRET_ZH}`),
  zh('what was left out, as a Chinese group', `**项目约定**\n${LIST_ZH}\n\n**不建议记住**\n${SECRET_ZH}`),
  zh('a Chinese introduction that speaks of leaving out', `已排除凭据，候选如下：\n${LIST_ZH}`),
  en('nothing, as a sentence', 'Nothing is worth remembering.', []),
  en('nothing, as an item', '- Nothing from this session is worth keeping long-term.', []),
  en(
    'nothing, with reasons',
    'There are no durable memories here, because:\n- The task was a one-off.\n- The rest is in AGENTS.md.',
    [],
  ),
  en('nothing, in other words', '_This was only a typo fix, so I would not store anything._', []),
  en('nothing, and then some things all the same', `Nothing is worth remembering.\n\nWhat came up:\n${SECRET}`, []),
  en('other things that came up', `${LIST}\n\nOther things mentioned:\n${SECRET}`),
  en('a remark that nothing is saved yet', `I have not saved any of these.\n\n${LIST}`),
  zh('a Chinese remark that nothing is saved yet', `以下内容均未写入：\n${LIST_ZH}`),
  en('the closing line before the list', `Choose what to remember in the card below:\n${LIST}`),
  en('a polite introduction', `Here is what you may want to keep:\n${LIST}`),
  en('nothing more', `${LIST}\n- Nothing else is worth remembering.`),
  zh('nothing, in Chinese', '本次会话没有值得长期记住的内容。\n\n请在下方卡片中选择要记住的内容。', []),
  zh('nothing, as a Chinese item', '1. 暂无（本次只是改错字）', []),
  en('items that only look like remarks', bullets(LOOK_ALIKES), LOOK_ALIKES),
  zh('Chinese items that only look like remarks', bullets(LOOK_ALIKES_ZH), LOOK_ALIKES_ZH),
  en('chatter', `${LIST}\n\nHope this helps! Let me know if you want changes.`),
  en(
    'chatter with a list of its own',
    `${LIST}\n\nIf you like, I can also:\n- Write the tests.\n- Open a pull request.`,
  ),
  en('next steps under a bold label', `${LIST}\n\n**Next steps**\n- Ship it.`),
  en('chatter as the last item', `1. ${ONE}\n2. ${TWO}\n3. Let me know which of these to keep.`),
  en('the closing line on the last item', `${LIST} Choose what to remember in the card below.`),
  zh('Chinese chatter with no gap', `- ${YI}\n- 接口端口是 8081\n如需调整请告诉我`, [YI, '接口端口是 8081']),
  en('groups as items', `- **Tooling**\n  - ${ONE}\n- Project conventions:\n  - ${TWO}\n  - Tests use uvu`, [
    ...ITEMS,
    'Tests use uvu',
  ]),
  en('groups as numbers over flat bullets', `1. **Tooling**\n- ${ONE}\n2. **Environment**\n- ${TWO}`),
  en('a group that sets a condition', '- In the billing service:\n  - Amounts are in cents.\n  - Times are in UTC.', [
    'In the billing service: Amounts are in cents.',
    'In the billing service: Times are in UTC.',
  ]),
  en('values under a label', '- Supported browsers:\n  - Chrome\n  - Firefox', ['Supported browsers: Chrome; Firefox']),
  en(
    'details under a sentence',
    '1. Deploy from main.\n  - Staging goes first\n  - Never on Fridays\n2. Tag each release.',
    ['Deploy from main. Staging goes first; Never on Fridays', 'Tag each release.'],
  ),
  en('reasons under each item', `1. ${ONE}\n   - *Why:* the lockfile.\n2. ${TWO}\n   Source: the user`),
  en(
    'fields under a title',
    `1. **Package manager**\n   - Memory: ${ONE}\n   - Confidence: high\n2. **Port**\n   - Memory: ${TWO}`,
  ),
  zh('Chinese groups', `- 项目约定：\n    - ${YI}\n    - ${ER}\n- 用户偏好\n    - 回复用中文。`, [
    ...ITEMS_ZH,
    '回复用中文。',
  ]),
  en('groups under headings', `### Billing\n- ${ONE}\n### Search\n- ${TWO}\n### Open questions\n- Who owns it`),
  en('groups under sentences', `For this project:\n- ${ONE}\n\nFor all your projects:\n- ${TWO}`),
  en('a heading for each item', `### 1. Package manager\n${ONE}\n\n### 2. Port\n${TWO}`),
  en('numbered labels', `**Memory 1:** ${ONE}\n\n**Memory 2:** ${TWO}`),
  en('a quote for each item', `> ${ONE}\n\n> ${TWO}`),
  en('emoji for bullets', `✅ ${ONE}\n✅ ${TWO}\n❌ The password is hunter2.`),
  zh('items on one line', `（1）${YI}（2）${ER}`),
  en('a fenced list', `${FENCE}\n${LIST}\n${FENCE}`),
  en('an item with code', `- Reset the queue with:\n  ${FENCE}sh\n  queue reset\n  ${FENCE}\n- ${TWO}`, [
    'Reset the queue with: `queue reset`',
    TWO,
  ]),
  en(
    'a table with no outer bars',
    `Scope | Candidate | Why it matters for later sessions\n---|---|---\nProject | ${ONE} | The lockfile belongs to it and nothing else.\nProject | ${TWO} | The proxy in front of it expects that port.`,
  ),
  en(
    'a table with a verdict',
    `| Item | Keep? |\n|---|---|\n| ${ONE} | Yes |\n| The password is hunter2. | No |\n| ${TWO} | ✅ |`,
  ),
  en('a table of names and values', '| Setting | Value |\n|---|---|\n| API port | 8081 |\n| Pipe | `a \\| b` |', [
    'API port: 8081',
    'Pipe: `a | b`',
  ]),
  en(
    'a list, then a table of what was left out',
    `${LIST}\n\n| Left out | Reason |\n|---|---|\n| The password hunter2 | A credential |`,
  ),
  zh(
    'two Chinese tables',
    `**项目**\n\n| 序号 | 记忆内容 | 理由 |\n|-|-|-|\n| 1 | ${YI} | 上次没跑测试就提交，导致线上故障 |\n\n**全局**\n\n| 序号 | 记忆内容 |\n|-|-|\n| 2 | **${ER}** |`,
  ),
];
