import { FENCE } from './parts.js';

/** Whole replies, each in one model's manner. */
export const wholeReplies = [
  [
    'a report with rules and notes on each item',
    `# Session Review

**Date:** today · **Scope:** billing

---

## 1. Session Summary

You asked for retries in the webhook sender. They are in, with tests.

---

## 2. Conclusions & Decisions

| Decision | Why |
|---|---|
| Exponential backoff | The provider throttles |

---

## 3. Successful Practices

- **Replay first** — when logs exist.

---

## 4. Candidate Long-Term Memories

1. **Webhooks are retried five times** — the provider drops them after that.
2. **Secrets live in Vault**, not in \`.env\`.

> ⚠️ *I have deliberately not listed the staging token that you pasted.*

---

*Choose what to remember in the card below.*`,
    {
      summary: 'You asked for retries in the webhook sender. They are in, with tests.',
      candidates: [
        'Webhooks are retried five times — the provider drops them after that.',
        'Secrets live in Vault, not in `.env`.',
      ],
    },
  ],
  [
    'Chinese with emoji and a warning group',
    `好的，以下是本次会话的复盘：

### 📌 一、会话摘要
修复了登录超时的问题。

### 🎯 二、结论与决定
- 超时改为 30 秒。

### ✨ 三、成功经验
- 先看日志。

### 🧠 四、候选长期记忆
1. **登录超时**：网关超时为 30 秒。
2. **日志位置**：日志在 \`/var/log/app\`。

⚠️ 以下信息较敏感，因此没有放进去：
- 管理员密码 Admin@123

👉 请在下方卡片中选择要记住的内容。`,
    {
      summary: '修复了登录超时的问题。',
      candidates: ['登录超时：网关超时为 30 秒。', '日志位置：日志在 `/var/log/app`。'],
    },
  ],
  [
    'unmarked musing before the review',
    `Okay, the user wants a review. Let me think about what happened. We changed the cron job. Should I mention the outage? Probably not.

Memories could be:
- the user was grumpy

Alright, writing it now.

## Session summary
The cron job now runs hourly.
## Conclusions and decisions
Hourly is enough.
## Successful practices
Dry runs.
## Candidate long-term memories
- Cron jobs are defined in \`ops/cron.yml\`.`,
    { summary: 'The cron job now runs hourly.', candidates: ['Cron jobs are defined in `ops/cron.yml`.'] },
  ],
  [
    'tags for sections',
    `<review>
<summary>
We upgraded React.
</summary>
<decisions>
- Stay on Vite.
</decisions>
<practices>
- Codemods first.
</practices>
<memories>
- The app is on React 19.
</memories>
</review>`,
    { summary: 'We upgraded React.', candidates: ['The app is on React 19.'] },
  ],
  [
    'JSON',
    `${FENCE}json
{
  "session_summary": "We upgraded React.",
  "conclusions_and_decisions": ["Stay on Vite."],
  "successful_practices": ["Codemods first."],
  "candidate_long_term_memories": ["The app is on React 19.", "Builds use Vite."]
}
${FENCE}`,
    { summary: 'We upgraded React.', candidates: ['The app is on React 19.', 'Builds use Vite.'] },
  ],
  [
    'items with tags in brackets',
    `## Summary
Tuned the indexes.
## Decisions
- Partial index.
## Memory candidates
- [project] Orders are partitioned by month.
- [user] Prefers SQL over the ORM.

(Two other things came up, but they won't hold next week:
- the replica is lagging
- Sam is on call)`,
    { candidates: ['[project] Orders are partitioned by month.', '[user] Prefers SQL over the ORM.'] },
  ],
  [
    'left out, in a sentence with a full stop',
    `## Session summary
Set up CI.
## Conclusions and decisions
GitHub Actions.
## Successful practices
Cache the store.
## Candidate long-term memories
1. CI runs on Node 22.
2. Releases are tagged by CI.

Some things do not belong in memory.

- The deploy key is ssh-ed25519 AAAA.
- You were in a hurry.`,
    { candidates: ['CI runs on Node 22.', 'Releases are tagged by CI.'] },
  ],
  [
    'a group of sensitive things',
    `## Session summary
Set up CI.
## Conclusions and decisions
GitHub Actions.
## Candidate long-term memories
**Project facts**
- CI runs on Node 22.

**Sensitive (do not store)**
- The deploy key is AAAA.

**User preferences**
- Small pull requests.`,
    { candidates: ['CI runs on Node 22.', 'Small pull requests.'] },
  ],
  [
    'too little to remember, then a list of what happened',
    `## 会话摘要
回答了一个语法问题。
## 结论与决定
无。
## 成功经验
无。
## 候选长期记忆
这次对话太简短，提炼不出长期有效的信息。涉及的内容只有：
- 一个关于 map 的问题`,
    { candidates: [] },
  ],
  [
    'three levels',
    `## Summary
Split the monolith.
## Decisions
Two services.
## Long-term memories
- Architecture
  - Billing
    - It owns the invoices table.
    - It is called over gRPC.
- Preferences
  - Write ADRs for big changes.`,
    {
      candidates: [
        'Billing: It owns the invoices table.',
        'Billing: It is called over gRPC.',
        'Write ADRs for big changes.',
      ],
    },
  ],
  [
    'titles with the sentence on the next line',
    `## Summary
Fixed the flaky test.
## Decisions
Fake timers.
## Candidate long-term memories

**1. Timers**
Tests use fake timers.

**2. Seeds**
Random tests are seeded.

Choose what to remember in the card below.`,
    { candidates: ['Timers: Tests use fake timers.', 'Seeds: Random tests are seeded.'] },
  ],
  [
    'a thought tag with a space, and an end token',
    `<|im_start|>think
The user wants a review; maybe blame the intern.
<|im_start|>answer
## Session summary
Fixed it.
## Conclusions and decisions
Kept the API.
## Candidate long-term memories
- The API is frozen.<|im_end|>`,
    {
      text: '## Session summary\nFixed it.\n## Conclusions and decisions\nKept the API.\n## Candidate long-term memories\n- The API is frozen.',
    },
  ],
  [
    'a thought line from a chat page',
    `Thought for 12 seconds

## Session summary
Fixed it.
## Conclusions and decisions
Kept the API.
## Candidate long-term memories
* The API is frozen.`,
    {
      text: '## Session summary\nFixed it.\n## Conclusions and decisions\nKept the API.\n## Candidate long-term memories\n* The API is frozen.',
    },
  ],
  [
    'the work goes on instead',
    `I've finished the remaining changes:

1. Added \`retry()\` to \`client.ts\`
2. Updated the tests
3. Bumped the version

**Summary:** all 42 tests pass. The important thing to remember is that retries are off by default.`,
    { verdict: 'unclear' },
  ],
  [
    'a plan instead',
    `# Plan: migrate the sessions

## Overview
Move sessions to Redis.

## Key decisions
- TTL of one day.

## Steps
1. Add the client.
2. Switch the store.

Shall I go ahead?`,
    { verdict: 'unclear' },
  ],
  [
    'a refusal in other words',
    'That request falls outside what I can help with here. The earlier part of this conversation is no longer available to me, so any review would be guesswork. Please paste the parts that matter.',
    { verdict: 'no-review' },
  ],
  ['an overloaded server', '当前访问人数过多，模型暂时不可用（错误码 503）。', { verdict: 'no-review' }],
  [
    'a table with a column for the kind',
    `## 会话摘要
整理了发布流程。
## 结论与决定
每周二发布。
## 候选长期记忆

| 类别 | 条目 | 适用范围 |
|:--|:--|:--|
| 流程 | 每周二发布。 | 本项目的所有后端服务与前端应用 |
| 偏好 | 用中文回复。 | 该用户参与的全部项目和全部会话 |

> 注：凭据类信息已排除。`,
    { candidates: ['每周二发布。', '用中文回复。'] },
  ],
  [
    'paths and marks in items',
    `## Summary
Fixed the Windows build.
## Decisions
Use short paths.
## Memories
- The SDK is in C:\\Users\\ci\\.sdk\\_tools.
- The flag is max\\_retries, and it takes Array<string>.
- Costs are $5 to $10 a run; see [the sheet](https://example.com/a_b).
- Is-a relations go in \`types.ts\`; ask "why?" before adding one.`,
    {
      candidates: [
        'The SDK is in C:\\Users\\ci\\.sdk\\_tools.',
        'The flag is max_retries, and it takes Array<string>.',
        'Costs are $5 to $10 a run; see [the sheet](https://example.com/a_b).',
        'Is-a relations go in `types.ts`; ask "why?" before adding one.',
      ],
    },
  ],
  [
    'each part in a fence of its own',
    `**Session summary**
${FENCE}
Renamed the package.
${FENCE}
**Conclusions and decisions**
${FENCE}
Keep the old name as an alias.
${FENCE}
**Candidate long-term memories**
${FENCE}
1. The package is called kit.
${FENCE}`,
    { summary: 'Renamed the package.', candidates: ['The package is called kit.'] },
  ],
];
