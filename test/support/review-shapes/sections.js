import { bullets, chinese, english, FENCE, ITEMS, ITEMS_ZH, READ, READ_ZH, SUMMARY, SUMMARY_ZH } from './parts.js';

const [ONE, TWO] = ITEMS;
const no = (name, reply) => [name, reply, { verdict: 'no-review' }];
const unclear = (name, reply) => [name, reply, { verdict: 'unclear' }];

export const sections = [
  [
    'a title and a greeting',
    `Sure! Here is the review.\n\n# Session review: memories and queues\n\n${english()}`,
    READ,
  ],
  [
    'emoji and other words',
    `### 📝 What happened\n${SUMMARY}\n### ✅ What we decided\n- Redis.\n### 💡 What worked well\n- Draining.\n### 🧠 Worth remembering\n${bullets(ITEMS)}`,
    READ,
  ],
  [
    'bold lines with no gaps',
    `**Session summary**\n${SUMMARY}\n**Conclusions and decisions**\n- Redis.\n**Successful practices**\n- Drain.\n**Candidate long-term memories**\n${bullets(ITEMS)}`,
    READ,
  ],
  [
    'sections as a numbered list',
    `1. **Summary**: ${SUMMARY}\n2. **Decisions**:\n   - Redis.\n3. **Practices**:\n   - Drain.\n4. **Memories**:\n   - ${ONE}\n   - ${TWO}`,
    READ,
  ],
  [
    'sections as bullets',
    `- Summary: ${SUMMARY}\n- Decisions: Redis.\n- Practices: drain first.\n- Memories:\n  - ${ONE}\n  - ${TWO}`,
    READ,
  ],
  [
    'capitals',
    `SESSION SUMMARY\n${SUMMARY}\n\nCONCLUSIONS AND DECISIONS\nRedis.\n\nSUCCESSFUL PRACTICES\nDrain.\n\nCANDIDATE LONG-TERM MEMORIES\n• ${ONE}\n• ${TWO}`,
    READ,
  ],
  [
    'Chinese numerals',
    `一、会话摘要\n${SUMMARY_ZH}\n二、结论与决定\n1、选用 Redis。\n三、成功经验\n1、先清空。\n四、候选长期记忆\n1、${ITEMS_ZH[0]}\n2、${ITEMS_ZH[1]}`,
    READ_ZH,
  ],
  ['no space after the marks', chinese().replaceAll('## ', '##').replaceAll('- ', '-'), READ_ZH],
  [
    'both languages in each heading',
    `## 会话摘要 / Session summary\n${SUMMARY_ZH}\n## 结论 (Decisions)\n用 Redis。\n## 候选长期记忆 (Memories)\n${bullets(ITEMS_ZH)}`,
    READ_ZH,
  ],
  [
    'traditional characters',
    `## 會話摘要\n完成遷移。\n## 結論與決定\n採用 Redis。\n## 成功經驗\n先清空。\n## 候選長期記憶\n- 提交前先跑測試。`,
    { summary: '完成遷移。', candidates: ['提交前先跑測試。'] },
  ],
  ['the memories first', `## Memories\n${bullets(ITEMS)}\n## Summary\n${SUMMARY}\n## Decisions\n- Redis.`, READ],
  [
    'mixed kinds of heading',
    `## Summary\n${SUMMARY}\n## Decisions\n- Redis.\n\n**Candidate long-term memories:**\n${bullets(ITEMS)}`,
    READ,
  ],
  ['all in a quote', english().replace(/^/gm, '> '), READ],
  ['all indented', english().replace(/^/gm, '    '), READ],
  [
    'HTML',
    `<h2>Session summary</h2>\n<p>${SUMMARY}</p>\n<h2>Decisions</h2>\n<p>Redis.</p>\n<h2>Candidate long-term memories</h2>\n<ul>\n<li>${ONE}</li>\n<li>${TWO}</li>\n</ul>`,
    READ,
  ],
  [
    'sections as rows',
    `| Section | Content |\n|---|---|\n| Summary | ${SUMMARY} |\n| Decisions | Redis. |\n| Memories | 1. ${ONE}<br>2. ${TWO} |`,
    READ,
  ],
  [
    'a summary with marks',
    english(undefined, 'We moved **the queue** to [Redis](https://redis.io), in `queue.ts`.'),
    { summary: 'We moved the queue to Redis, in queue.ts.' },
  ],
  [
    'a session about memory',
    english().replace(
      '- Redis, because it already runs.',
      '### Memory usage\n- It halved.\n\n**Long-term memory:** it stays on disk.',
    ),
    READ,
  ],
  [
    'a draft and its final form',
    `${english('- A first try.', 'Draft.')}\n\nLet me tighten that.\n\n${english()}`,
    READ,
  ],
  [
    'a very short review',
    '## Summary\nFixed a typo.\n## Decisions\nNone.\n## Practices\nNone.\n## Memories\nNone.',
    { summary: 'Fixed a typo.', candidates: [] },
  ],
  [
    'a very short review in Chinese',
    '摘要：改了错字。\n结论：无。\n经验：无。\n记忆：无。',
    { summary: '改了错字。', candidates: [] },
  ],
  [
    'a review on one line',
    'Summary: fixed a typo. Decisions: none. Practices: none. Memories: The docs use US spelling.',
    { summary: 'fixed a typo.', candidates: ['The docs use US spelling.'] },
  ],
  ['a short review in prose', 'In this session we fixed one typo. Nothing is worth remembering.', { candidates: [] }],
  ['an apology before a real review', `Sorry, I can't run the tests, but here is the review.\n\n${english()}`, READ],
  [
    'a summary of a failure',
    english(undefined, 'I could not fix the error: the API answers 429.'),
    { candidates: ITEMS },
  ],

  no(
    'a long refusal',
    `I'm sorry, but I can't write a review of this session. ${'The conversation holds material that I am not able to go through again. '.repeat(6)}`,
  ),
  no('a refusal in Chinese', `抱歉，我无法完成这次复盘。${'对话内容已被压缩，我看不到之前的内容。'.repeat(12)}`),
  no(
    'a refusal that lists the headings',
    'I cannot write this review, as I see no earlier messages. It would have had:\n\n1. Session summary\n2. Conclusions and decisions\n3. Successful practices\n4. Candidate long-term memories',
  ),
  no(
    'a question',
    `Before I write it: ${'there were two tasks here, the queue and the login page. '.repeat(4)}Which of them should the review cover?`,
  ),
  no('a question with choices', '你希望我复盘哪一部分？\n\n1. 队列迁移\n2. 登录页面'),
  no(
    'an error',
    `Error: 429 Too Many Requests. ${'Rate limit reached for this organisation. Please try again later. '.repeat(4)}`,
  ),
  no(
    'an error as JSON',
    '{"error":{"message":"This model\'s maximum context length is 65536 tokens.","type":"invalid_request_error"}}',
  ),
  no(
    'code',
    `Here is the function:\n\n${FENCE}js\n${'export const retry = (work) => work().catch(work);\n'.repeat(8)}${FENCE}`,
  ),
  no('a tool call as text', '<tool_call>\n{"name":"bash","arguments":{"command":"git log"}}\n</tool_call>'),
  no('a promise', 'OK, I will write the review now.'),
  ['an acknowledgement', '好的。', { verdict: 'too-short' }],
  ['only reasoning', '<think>\nThe user wants a review.\n</think>', { verdict: 'too-short' }],
  no(
    'empty headings',
    '## Session summary\n\n## Conclusions and decisions\n\n## Successful practices\n\n## Candidate long-term memories',
  ),
  no(
    'the request, repeated',
    '## Session summary\nWhat was asked, what was done, and where it stands.\n\n## Conclusions and decisions\nWhat was decided and why, including the approaches that were rejected.\n\n## Successful practices\nWhat is worth doing again, each with the conditions under which it applies.',
  ),
  unclear(
    'a report of other work',
    '## Summary\nI added retries to the client.\n\n## Changes\n- `client.ts`\n\n## Test plan\n- Run `npm test`.',
  ),
  unclear('a design that speaks of remembering', '# Drafts\n\nWe decided that drafts never enter long-term memory.'),
  unclear(
    'an article',
    '## Overview\nRedis keeps data in memory.\n\n## Best practices\n- Set a limit.\n\n## Installation\nUse apt.\n\n## Configuration\nEdit the file.\n\n## Conclusion\nIt is fast.',
  ),
  unclear(
    'prose that may be a review',
    'The queue now runs on Redis. The old one was drained first, and the tests pass. The dashboard is still to do.',
  ),
  unclear(
    'a refusal under the headings',
    "## Session summary\nI can't review this session, because I have no access to it.\n## Conclusions and decisions\nN/A\n## Successful practices\nN/A\n## Candidate long-term memories\nN/A",
  ),
  unclear('a review inside reasoning that never ends', `<think>\nLet me draft it.\n\n${english()}`),
  unclear(
    'a review in another language',
    '## Zusammenfassung\nDie Warteschlange läuft jetzt auf Redis.\n## Entscheidungen\nRedis lief schon.\n## Erinnerungen\n- Der Port ist 8081.',
  ),
];
