// The shapes in this folder are model-written. Each is `[name, reply, reading]`, and a reading names what must hold:
// `verdict` (by default `review`), `summary`, `candidates`, or the whole stored `text`.
export const FENCE = '```';
export const SUMMARY = 'We moved the queue to Redis.';
export const ITEMS = ['Use `pnpm`, never npm.', 'The API port is 8081.'];
export const SUMMARY_ZH = '把队列迁移到了 Redis。';
export const ITEMS_ZH = ['提交前先运行测试。', '接口端口是 8081。'];

export const bullets = (items) => items.map((item) => `- ${item}`).join('\n');

export const english = (memories = bullets(ITEMS), summary = SUMMARY) =>
  `## Session summary\n${summary}\n\n## Conclusions and decisions\n- Redis, because it already runs.\n\n## Successful practices\n- Drain the old queue first.\n\n## Candidate long-term memories\n${memories}`;

export const chinese = (memories = bullets(ITEMS_ZH), summary = SUMMARY_ZH) =>
  `## 会话摘要\n${summary}\n\n## 结论与决定\n- 选用 Redis，因为已经部署。\n\n## 成功经验\n- 先清空旧队列。\n\n## 候选长期记忆\n${memories}`;

export const READ = { summary: SUMMARY, candidates: ITEMS };
export const READ_ZH = { summary: SUMMARY_ZH, candidates: ITEMS_ZH };
