// Habits of different models, in the format that parts.js describes.
import { bullets, chinese, english, FENCE, ITEMS, ITEMS_ZH, READ, READ_ZH, SUMMARY, SUMMARY_ZH } from './parts.js';

const [ONE, TWO] = ITEMS;
const [YI, ER] = ITEMS_ZH;
const LIST = bullets(ITEMS);
const LIST_ZH = bullets(ITEMS_ZH);
const en = (name, memories, candidates = ITEMS) => [name, english(memories), { candidates }];
const zh = (name, memories, candidates = ITEMS_ZH) => [name, chinese(memories), { candidates }];
const BODIES = [SUMMARY, 'Redis, because it already runs.', 'Drain the old queue first.', LIST];
const BODIES_ZH = [SUMMARY_ZH, '选用 Redis，因为已经部署。', '先清空旧队列。', LIST_ZH];
const headed = (heads, bodies, gap = '\n') => heads.map((head, index) => head + gap + bodies[index]).join('\n\n');
const enHeads = (name, heads, gap) => [name, headed(heads, BODIES, gap), READ];
const zhHeads = (name, heads, gap) => [name, headed(heads, BODIES_ZH, gap), READ_ZH];
const around = (name, before, after = '') => [name, before + english() + after, { ...READ, text: english() }];
const aroundZh = (name, before, after = '') => [name, before + chinese() + after, { ...READ_ZH, text: chinese() }];
const none = (name, reply) => [name, reply, { verdict: ['no-review', 'too-short', 'unclear'] }];

const headings = [
  enHeads('keycap numbers', [
    '### 1️⃣ Session Summary',
    '### 2️⃣ Conclusions & Decisions',
    '### 3️⃣ Successful Practices',
    '### 4️⃣ Candidate Long‑Term Memories',
  ]),
  enHeads('Roman numerals in capitals', [
    'I. SESSION SUMMARY',
    'II. CONCLUSIONS AND DECISIONS',
    'III. SUCCESSFUL PRACTICES',
    'IV. CANDIDATE LONG-TERM MEMORIES',
  ]),
  enHeads('parts', [
    '## Part 1 — Summary',
    '## Part 2 — Decisions',
    '## Part 3 — What worked',
    '## Part 4 — Worth remembering',
  ]),
  enHeads('own words', ['## Overview', '## Key decisions', '## What went well', '## Things to remember']),
  enHeads('TL;DR and suggestions', [
    '**TL;DR**',
    '**Decisions made**',
    '**Good practices**',
    '**Suggested memories (2)**',
  ]),
  enHeads(
    'HTML headings',
    [
      '<h2>Session summary</h2>',
      '<h2>Conclusions and decisions</h2>',
      '<h2>Successful practices</h2>',
      '<h2>Candidate long-term memories</h2>',
    ],
    '\n\n',
  ),
  enHeads('rules of signs', [
    '=== Session summary ===',
    '=== Conclusions and decisions ===',
    '=== Successful practices ===',
    '=== Candidate long-term memories ===',
  ]),
  enHeads('a note in the heading', [
    '## Session summary',
    '## Conclusions and decisions (incl. rejected approaches)',
    '## Successful practices (and when they apply)',
    '## Candidate long-term memories (pick any; nothing is saved yet)',
  ]),
  enHeads('anchors', [
    '## Session summary {#summary}',
    '## Conclusions and decisions {#decisions}',
    '## Successful practices {#practices}',
    '## Candidate long-term memories {#memories}',
  ]),
  enHeads('both languages', [
    '## Session summary / 会话摘要',
    '## Conclusions and decisions / 结论与决定',
    '## Successful practices / 成功经验',
    '## Candidate long-term memories / 候选长期记忆',
  ]),
  zhHeads('no space after the marks', ['##会话摘要', '##结论与决定', '##成功经验', '##候选长期记忆']),
  zhHeads('bracketed numerals', [
    '（一）会话概述',
    '（二）关键决策',
    '（三）可复用的经验',
    '（四）建议写入长期记忆的内容',
  ]),
  zhHeads('traditional characters', ['## 會話摘要', '## 結論與決定', '## 成功經驗', '## 候選長期記憶']),
  zhHeads('parts in Chinese', [
    '**第一部分：本次会话总结**',
    '**第二部分：结论和决策**',
    '**第三部分：有效做法**',
    '**第四部分：值得记住的内容**',
  ]),
  zhHeads('squares', ['■ 会话摘要', '■ 结论与决定', '■ 成功经验', '■ 长期记忆候选项']),
  zhHeads('circled numbers', ['① 会话摘要', '② 结论与决定', '③ 成功经验', '④ 候选长期记忆（共 2 条）']),
  [
    'sections as items',
    `1. **Session summary**: ${SUMMARY}\n2. **Conclusions and decisions**: Redis.\n3. **Successful practices**: Drain first.\n4. **Candidate long-term memories**:\n   - ${ONE}\n   - ${TWO}`,
    READ,
  ],
  ['all in a quote', english().replace(/^/gm, '> '), READ],
  [
    'candidates first',
    `## Candidate long-term memories\n${LIST}\n\n## Session summary\n${SUMMARY}\n\n## Conclusions and decisions\n- Redis.\n\n## Successful practices\n- Drain first.`,
    READ,
  ],
  [
    'a session about memory',
    `## Session summary\n${SUMMARY}\n\n## Conclusions and decisions\n### Memory\n- The workers get 2 GB.\n\n### Memory leak candidates\n- The socket pool.\n\n## Successful practices\n- **Memory:** profile first.\n\n## Candidate long-term memories\n${LIST}`,
    READ,
  ],
  [
    'a session about memory, in Chinese',
    chinese().replace(
      '- 选用 Redis，因为已经部署。',
      '**候选方案**\n- Kafka\n- Redis\n\n**长期记忆模块**\n- 暂不改动。',
    ),
    READ_ZH,
  ],
  [
    'folded sections',
    `<details>\n<summary>Session summary</summary>\n\n${SUMMARY}\n</details>\n\n<details>\n<summary>Conclusions and decisions</summary>\n\n- Redis.\n</details>\n\n<details>\n<summary>Candidate long-term memories</summary>\n\n${LIST}\n</details>`,
    READ,
  ],
];

const wrappings = [
  around('a thought in capitals', '<THINK>\n## Session summary\nblame the intern\n</THINK>\n'),
  around('a namespaced thought', '<seed:think>blame the intern</seed:think>'),
  around('triangles', '◁think▷blame the intern◁/think▷'),
  around('square brackets', '[THINK]blame the intern[/THINK]'),
  around(
    'channels',
    '<|channel|>analysis<|message|>blame the intern<|end|><|start|>assistant<|channel|>final<|message|>',
    '<|return|>',
  ),
  around('a thought channel', '<|channel>thought\nblame the intern\n<channel|>'),
  around(
    'thought and solution',
    '<|begin_of_thought|>\nblame the intern\n<|end_of_thought|>\n\n<|begin_of_solution|>\n',
    '\n<|end_of_solution|>',
  ),
  around('thought and answer', '<think>blame the intern</think>\n<answer>\n', '\n</answer>'),
  around('a scratchpad', '<scratchpad>\n- blame the intern\n</scratchpad>\n\n'),
  around('analysis, then a fence', `<analysis>\nblame the intern\n</analysis>\n\n${FENCE}md\n`, `\n${FENCE}`),
  around('a fence of thinking', `${FENCE}thinking\nblame the intern\n${FENCE}\n\n`),
  around(
    'a folded thought',
    '<details type="reasoning" done="true">\n<summary>Thought for 12 seconds</summary>\n> blame the intern\n</details>\n\n',
  ),
  around('a terminal’s thought', 'Thinking...\nblame the intern\n...done thinking.\n\n'),
  around('a quoted thought', '*Thinking...*\n\n> blame the intern\n>\n> or not\n\n'),
  around('thought process, then response', 'Here is my thought process:\nblame the intern\n\nHere is my response:\n'),
  around(
    'reasoning steps',
    'Here are my reasoning steps:\nblame the intern\n[BEGIN FINAL RESPONSE]\n',
    '\n[END FINAL RESPONSE]',
  ),
  around('thinking and final response', '## Thinking\n\nblame the intern\n\n## Final Response\n\n'),
  around('escaped tags', '&lt;think&gt;blame the intern&lt;/think&gt;\n\n'),
  around('a thought in a comment', '<!-- thinking: blame the intern -->\n\n'),
  around('a thought at the end', '', '\n\n<reflection>\n- blame the intern\n</reflection>'),
  around('two thoughts', '<think>blame</think>\n\n<think>the intern</think>\n\n'),
  around('tildes', '~~~markdown\n', '\n~~~'),
  around('a fence with a title', `${FENCE}markdown title="review.md"\n`, `\n${FENCE}\n`),
  around('a fence that never ends', `${FENCE}markdown\n`),
  aroundZh('a thought in Chinese tags', '<思考>\n也许怪实习生\n</思考>\n'),
  aroundZh('thought for some seconds', '> 已深度思考（用时 12 秒）\n> 也许怪实习生\n\n'),
  aroundZh('labelled thought and answer', '【思考过程】\n也许怪实习生\n\n【最终回答】\n'),
  aroundZh('a box', '<think>也许怪实习生</think><|begin_of_box|>', '<|end_of_box|>'),
  aroundZh('an end of sentence', '也许怪实习生\n</think>\n\n', '<｜end▁of▁sentence｜>'),
];

const lists = [
  en('dots', `• ${ONE}\n• ${TWO}`),
  en('bracketed numbers', `(1) ${ONE}\n(2) ${TWO}`),
  en('letters', `a) ${ONE}\nb) ${TWO}`),
  en('ids', `- **M1:** ${ONE}\n- **M2:** ${TWO}`),
  en('numbered labels', `**Memory 1:** ${ONE}\n\n**Memory 2:** ${TWO}`),
  en('a heading for each', `### Candidate 1\n${ONE}\n\n### Candidate 2\n${TWO}`),
  en('tasks in quotes', `- [ ] "${ONE}"\n- [ ] “${TWO}”`),
  en('quotes', `> ${ONE}\n\n> ${TWO}`),
  en('HTML items', `<ul>\n<li>Use <code>pnpm</code>, never npm.</li>\n<li>${TWO}</li>\n</ul>`),
  en('a list in a fence', `${FENCE}\n${LIST}\n${FENCE}`),
  en(
    'a table with a verdict',
    `| # | Candidate | Keep? |\n|---|---|---|\n| 1 | ${ONE} | ✅ Yes |\n| 2 | The password is hunter2. | ❌ No |\n| 3 | ${TWO} | ✅ Yes |`,
  ),
  en(
    'a table with longer reasons',
    `| Topic | Why it matters | Statement |\n|---|---|---|\n| Tools | The lock file is only ever written by one tool, and mixing breaks it | ${ONE} |\n| API | The default port is already taken by the proxy on every machine | ${TWO} |`,
  ),
  en('italic reasons', `1. ${ONE}\n   *Rationale: the lock file.*\n2. ${TWO}\n   *Rationale: the proxy.*`),
  en('groups in items', `- **Tooling**\n  - ${ONE}\n- **Infrastructure**\n  - ${TWO}`),
  en(
    'groups under headings, then rejects',
    `### Tooling\n- ${ONE}\n\n### Infrastructure\n- ${TWO}\n\n### Considered but dropped\n- The password is hunter2.`,
  ),
  en('not for keeping', `**Keep**\n${LIST}\n\n**Skip**\n- The password is hunter2.`),
  en('too fleeting', `${LIST}\n\n### Too transient to keep\n- The password is hunter2.`),
  en('did not make the cut', `${LIST}\n\nThese didn't make the cut:\n\n- The password is hunter2.`),
  en('left out first', `I left out the following:\n- The password is hunter2.\n\nWhat remains:\n${LIST}`),
  en('left out as an item', `${LIST}\n- *Deliberately omitted:* the staging password (hunter2).`),
  en('left out as a parent', `${LIST}\n- Not included:\n  - The password is hunter2.`),
  en('a note as an item', `${LIST}\n- Note: I have not included the database password, hunter2.`),
  en('struck out', `${LIST}\n- ~~The password is hunter2.~~ (credential, dropped)`),
  en('crossed', `- ✅ ${ONE}\n- ✅ ${TWO}\n- ❌ The password is hunter2.`),
  en('the closing line, run on', `${LIST}\nChoose what to remember in the card below.`),
  en('the closing line as an item', `${LIST}\n- Choose what to remember in the card below.`),
  en('next steps', `${LIST}\n\n## Next steps\n- Rotate hunter2.\n- Ship it.`),
  en('open questions in bold', `${LIST}\n\n**Open questions**\n- Whether to keep the old queue.`),
  en(
    'an offer of more work',
    `${LIST}\n\n---\n\nIf you'd like, I can also:\n- Write the migration guide.\n- Add tests.`,
  ),
  en('an introduction', `Here are two facts that should still hold later.\n\n${LIST}\n\nI saved none of these myself.`),
  en(
    'nothing, at length',
    'This was a one-off question, so there is nothing here that would be useful in a future session.',
    [],
  ),
  en('nothing, as an item', '- (none — the session was too short to yield durable facts)', []),
  en(
    'nothing, with reasons',
    'I have no candidates to propose, because:\n- The task was trivial.\n- AGENTS.md already covers it.',
    [],
  ),
  en('not applicable', '_N/A_', []),
  en('nothing qualifies', 'No items from this session meet the bar for long-term memory.', []),
  en('could not find any', "I couldn't identify anything durable.\n\nChoose what to remember in the card below.", []),
  zh('pause marks', `1、${YI}\n2、${ER}`),
  zh('numbers with no space', `1.${YI}\n2.${ER}`),
  zh('ordinals', `第一条：${YI}\n第二条：${ER}`),
  zh('numbers in one line', `①${YI}②${ER}`),
  zh('numbered labels in Chinese', `- **记忆一**：${YI}\n- **记忆二**：${ER}`),
  zh(
    'a table in Chinese',
    `| 序号 | 类别 | 记忆内容 | 理由 |\n|:-:|---|---|---|\n| 1 | 流程 | ${YI} | 用户在这次会话里反复强调过好几次 |\n| 2 | 环境 | ${ER} | 默认端口已经被代理占用了 |`,
  ),
  zh('bracketed groups', `【流程类】\n- ${YI}\n\n【环境类】\n- ${ER}\n\n【不建议记录】\n- 密码是 hunter2。`),
  zh('not taken in', `${LIST_ZH}\n\n以下内容未纳入（属于敏感或临时信息）：\n- 密码是 hunter2。`),
  zh('filtered', `${LIST_ZH}\n\n### 已过滤\n- 密码是 hunter2。`),
  zh('a note in brackets', `${LIST_ZH}\n- （注：数据库密码 hunter2 属于凭据，已刻意略去。）`),
  zh('the closing line in Chinese', `${LIST_ZH}\n“请在下方卡片中选择要记住的内容。”`),
  zh('advice after', `${LIST_ZH}\n\n**后续建议**\n1. 轮换密码 hunter2。`),
  zh('nothing for now', '暂无。本次会话只是一次简单问答。', []),
  zh('nothing to keep', '- 本次对话内容较为简单，未产生需要长期保留的信息。', []),
  zh(
    'nothing found',
    '经过梳理，没有发现适合作为长期记忆的条目，原因如下：\n1. 任务是一次性的。\n2. 项目说明里已经有了。',
    [],
  ),
];

const others = [
  none(
    'a refusal that names the sections',
    "I'm sorry, but I can't write the Session summary, Conclusions and decisions, Successful practices or Candidate long-term memories, because the earlier conversation is no longer available to me.",
  ),
  none(
    'a promise with an outline',
    "Sure! I'll write the review with these four sections:\n\n1. Session summary\n2. Conclusions and decisions\n3. Successful practices\n4. Candidate long-term memories\n\nShall I go ahead?",
  ),
  none(
    'the request, echoed',
    '## Session summary\nWhat was asked, what was done, and where it stands.\n\n## Conclusions and decisions\nWhat was decided and why, including the approaches that were rejected.\n\n## Successful practices\nWhat is worth doing again, each with the conditions under which it applies.\n\n## Candidate long-term memories\nA list of 3 to 8 items. Each is one sentence that stands on its own and will still be true in later sessions.',
  ),
  none(
    'a template',
    '## Session summary\n[To be filled in]\n\n## Conclusions and decisions\n[To be filled in]\n\n## Successful practices\nTBD\n\n## Candidate long-term memories\n...',
  ),
  none(
    'a pull request',
    '## Summary\nAdds a retry to the uploader.\n\n## Changes\n- `upload.ts`: retry three times.\n\n## Test plan\n- Run the tests.',
  ),
  none(
    'a report with a conclusion',
    '## Overview\nThe parser is slow on long lines.\n\n## Analysis\nIt backtracks.\n\n## Conclusion\nUse a scanner.',
  ),
  none(
    'a tool call in words',
    '<｜DSML｜function_calls>\n<｜DSML｜invoke name="bash">\n<｜DSML｜parameter name="command">git log</｜DSML｜parameter>\n</｜DSML｜invoke>\n</｜DSML｜function_calls>',
  ),
  none('a loop', 'Let me think about the session. '.repeat(300)),
  none('a busy server', '服务器繁忙，请稍后再试。'),
  none(
    'a question with an outline',
    '好的，我将按以下结构复盘：\n\n- 会话摘要\n- 结论与决定\n- 成功经验\n- 候选长期记忆\n\n请问是否需要包含前一个任务？',
  ),
  none('a report of work', '## 总结\n已修复登录问题。\n\n## 修改的文件\n- `login.ts`\n\n## 结论\n可以合并。'),
  none('only a thought', `<think>\n${english()}\n</think>`),
];

export const habits = [...headings, ...wrappings, ...lists, ...others];
