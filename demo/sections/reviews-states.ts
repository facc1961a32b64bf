import type { Memory, Offer, Review } from 'dsh-review-kit/elements';
import {
  empty,
  error,
  exhibit,
  loading,
  SAMPLE_TIME,
  SESSION,
  unread,
  type Exhibits,
  type Translate,
} from './exhibit.js';

export const PROJECT = '/projects/shop';

function sampleLessons(t: Translate): string[] {
  return t(
    ['Rate limits are set in config/limits.json.', 'The API answers 429 with a Retry-After header.'],
    ['限流上限在 config/limits.json 中设置。', 'API 返回 429 时带有 Retry-After 头。'],
  );
}

export function sampleReview(t: Translate): Review {
  const summary = t(
    'We added a token bucket for each API key, and moved the limits into configuration.',
    '我们为每个 API 密钥加了令牌桶，并把上限移到了配置中。',
  );
  const text = t(
    `## Session summary\n\n${summary}\n\n## Conclusions and decisions\n\n- Counts are kept in Redis. In memory, each server would count by itself.\n\n## Successful practices\n\n- Replay a day of real traffic before choosing a limit.`,
    `## 会话摘要\n\n${summary}\n\n## 结论与决定\n\n- 计数保存在 Redis 中。若保存在内存中，每台服务器会各算各的。\n\n## 成功经验\n\n- 确定上限之前，先回放一天的真实流量。`,
  );
  const title = t('Rate limits for the public API (sample)', '公开 API 的限流（示例）');
  return { id: 'sample', ...SESSION, title, project: PROJECT, createdAt: SAMPLE_TIME, summary, text };
}

export function sampleOffer(t: Translate): Offer {
  const known = t('Use pnpm.', '使用 pnpm。');
  return {
    // Choices are kept by review, and each language has its own.
    reviewId: t('sample-en', 'sample-zh'),
    project: PROJECT,
    candidates: [
      ...sampleLessons(t).map((text) => ({ text })),
      { text: known, match: { kind: 'instructions', file: 'AGENTS.md', text: known } },
    ],
    existing: [],
  };
}

function sampleMemories(t: Translate): Memory[] {
  return sampleLessons(t).map((text, index) => ({
    id: `sample-${index}`,
    text,
    project: index === 0 ? PROJECT : '',
    createdAt: SAMPLE_TIME,
    updatedAt: SAMPLE_TIME,
    source: index === 0 ? { reviewId: 'sample', title: sampleReview(t).title } : undefined,
  }));
}

const button = exhibit('review-session-button', 'Asks the agent to review its session.', '请智能体复盘当前会话。').in(
  (t) => [
    { name: t('Ready', '就绪') },
    { name: t('Queued', '排队中'), properties: SESSION, host: { review: { stage: 'queued' } } },
    { name: t('Writing', '撰写中'), properties: SESSION, host: { review: { stage: 'writing' } } },
    { ...empty(t), properties: SESSION, host: { review: { hasTurns: false } } },
    { ...error(t), listener: ['review-request', 'failing'], press: 'button' },
  ],
);

const candidates = exhibit(
  'memory-candidates',
  'Offers the memories that a review proposed.',
  '列出复盘提出的候选记忆，供你选择。',
).in((t) => {
  const properties = { offer: sampleOffer(t) };
  const press = '.foot button:last-child';
  return [
    { name: t('Offered', '待选择'), properties },
    { name: t('Folded', '收起'), properties, press: '.head button' },
    { name: t('Written', '已写入'), properties, press },
    { name: t('Refused', '已拒绝'), properties, press: '.foot button:first-child' },
    {
      name: t('Unknown project', '项目未知'),
      properties: {
        offer: { ...properties.offer, reviewId: t('unknown-en', 'unknown-zh'), project: '', projects: [PROJECT] },
      },
      press,
    },
    { name: t('Not written', '写入失败'), properties, listener: ['memory-answer', 'failing'], press },
    { ...loading(t), properties: SESSION, isBlank: true },
    { ...empty(t), isBlank: true },
    { ...error(t), properties: SESSION, host: {} },
  ];
});

const notice = exhibit('review-notice', 'Says how the last review ended.', '说明上一次复盘的结果。').in((t) => [
  { name: t('Archived', '已归档'), properties: { outcome: { kind: 'archived' } } },
  { name: t('Too short', '内容过短'), properties: { outcome: { kind: 'too-short' } } },
  { name: t('No review', '不是复盘'), properties: { outcome: { kind: 'no-review' } } },
  {
    name: t('Unclear', '无法确定'),
    properties: { outcome: { kind: 'unclear', reviewId: 'sample', text: sampleReview(t).summary } },
  },
  { name: t('Stopped', '已停止'), properties: { outcome: { kind: 'stopped' } } },
  { name: t('Withdrawn', '已撤回'), properties: { outcome: { kind: 'withdrawn' } } },
  { ...loading(t), properties: SESSION, isBlank: true },
  { ...empty(t), isBlank: true },
  { ...error(t), properties: { outcome: { kind: 'not-saved' } } },
  unread(t),
]);

const page = exhibit(
  'reviews-page',
  'The archive and the memories, as two tabs.',
  '以两个标签页显示复盘归档与记忆。',
).in((t) => {
  const properties = { reviews: [sampleReview(t)], memories: sampleMemories(t) };
  return [
    { name: t('Reviews', '复盘'), properties },
    { name: t('Memories', '记忆'), properties: { ...properties, tab: 'memories', withBack: true } },
    loading(t),
    empty(t),
    { ...error(t), host: {} },
  ];
});

const archive = exhibit(
  'review-archive-list',
  'Past reviews, to search, read, copy, download and delete.',
  '搜索、阅读、复制、下载和删除以往的复盘。',
).in((t) => {
  const properties = { reviews: [sampleReview(t)] };
  const { text, ...review } = sampleReview(t);
  const rows = [
    { id: 'printing', file: 'generating' },
    { id: 'printed', file: 'pdf' },
    { id: 'unprinted', file: 'md', fallback: { kind: 'no-browser', detail: '' } },
  ].map((row) => ({ ...review, length: text.length, ...row }));
  const snippet = t(['Counts are kept in ', 'Redis', '.'], ['计数保存在 ', 'Redis', ' 中。']).map((part) => ({
    text: part,
    isMatch: part === 'Redis',
  }));
  const plan = { id: 'plan', planId: 'sample', ...SESSION, project: PROJECT, acceptedAt: SAMPLE_TIME, snippet };
  const found = {
    rows: [{ ...rows[1], snippet }],
    plans: [{ ...plan, title: t('Add rate limits (sample)', '添加限流（示例）') }],
    matches: 1,
    planMatches: 1,
  };
  return [
    { name: t('Listed', '列表'), properties },
    { name: t('Expanded', '已展开'), properties, press: '[aria-expanded]' },
    { name: t('Reading', '阅读中'), properties, press: '[data-action="open"]' },
    { name: t('Deleting', '确认删除'), properties, press: '[data-action="askToDelete"]' },
    { name: t('Files', '文件状态'), host: { reviews: { rows, total: rows.length, projects: [PROJECT] } } },
    { name: t('Found', '搜索结果'), host: { reviews: { ...found, total: rows.length, projects: [PROJECT] } } },
    loading(t),
    empty(t),
    { ...error(t), host: {} },
  ];
});

const list = exhibit(
  'memory-list',
  'The approved memories, and the budget they use.',
  '已批准的记忆及其占用的额度。',
).in((t) => {
  const memories = sampleMemories(t);
  const usage = [{ project: PROJECT, used: memories[0]?.text.length, leftOut: ['sample-1'] }];
  return [
    { name: t('Listed', '列表'), properties: { memories } },
    { name: t('Deleted', '已删除'), properties: { memories }, press: '.row .actions button:last-child' },
    { name: t('Over budget', '超出额度'), host: { memories: { memories, budget: 50, usage, projects: [PROJECT] } } },
    loading(t),
    empty(t),
    { ...error(t), host: {} },
  ];
});

export const reviewExhibits: Exhibits = [button, candidates, notice, page, archive, list];
