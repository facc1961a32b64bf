import type { RequirementItem, TaskContract } from 'dsh-review-kit/elements';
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

export function sampleQuestion(t: Translate): string {
  return t('Should the limit apply to each key, or to each account?', '上限应按密钥计算，还是按账户计算？');
}

/** The two revisions differ in one constraint. */
export function sampleRecord(t: Translate, revision: 1 | 2): TaskContract {
  return {
    id: 'sample',
    ...SESSION,
    sourceVersion: 'sample',
    revision,
    readiness: 'pending',
    updatedAt: SAMPLE_TIME,
    goal: t('Limit how often the public API can be called', '限制公开 API 的调用频率'),
    deliverables: t(
      ['A limiter in front of every public route', 'A 429 reply that says when to try again'],
      ['为每个公开路由加上限流', '返回 429 并说明何时可以重试'],
    ),
    constraints: [
      t('Keep the present error format', '保持现有的错误格式'),
      revision === 1
        ? t('Keep the counts in memory', '计数保存在内存中')
        : t('Keep the counts in Redis', '计数保存在 Redis 中'),
    ],
    assumptions: [t('One region is enough for now', '目前只需支持一个区域')],
    questions: [sampleQuestion(t)],
    inScope: [],
    outOfScope: [],
    acceptance: [t('The 101st call in a minute gets a 429', '一分钟内的第 101 次调用返回 429')],
    evidence: [],
  };
}

/** The second revision line by line, with an item of each source. */
export function sampleItems(t: Translate): RequirementItem[] {
  const record = sampleRecord(t, 2);
  const parts = ['goal', 'deliverables', 'constraints', 'acceptance', 'assumptions', 'questions'] as const;
  const claim = { isMet: true, evidence: t('limiter.test.ts passes', 'limiter.test.ts 已通过'), turn: 2 };
  const agents = parts.flatMap((part) =>
    [record[part]].flat().map((text, index): RequirementItem => {
      const item = { id: part === 'goal' ? part : `${part}-${index}`, part, text };
      return { ...item, source: 'agent', isConfirmed: part === 'goal', ...(part === 'acceptance' && { claim }) };
    }),
  );
  const question = t('How many calls a minute?', '每分钟允许多少次调用？');
  return [
    ...agents,
    { id: 'own', part: 'outOfScope', text: t('The admin API', '管理 API'), source: 'person', isConfirmed: true },
    { id: 'answer', part: 'answers', question, text: '100', source: 'answer', isConfirmed: true },
  ];
}

const toggle = exhibit(
  'clarify-toggle',
  'Switches follow-up clarification for one session.',
  '为一个会话开启或关闭追问澄清。',
).in((t) => [
  { name: t('Off', '关闭') },
  { name: t('On', '开启'), properties: { enabled: true } },
  { name: t('Not saved', '保存失败'), properties: SESSION, host: { clarify: { enabled: false } }, press: 'button' },
  { ...loading(t), properties: SESSION },
  { ...error(t), properties: SESSION, host: {} },
]);

const waiting = exhibit(
  'clarify-waiting',
  'Shows that the agent changes nothing until you answer.',
  '表明在你回答之前，智能体不会做任何改动。',
).in((t) => {
  const properties = { questions: [sampleQuestion(t)] };
  return [
    { name: t('On a question', '等待回答'), properties },
    { name: t('On a plan', '等待计划答复'), properties: SESSION, host: { clarify: { isWaitingOnPlan: true } } },
    {
      name: t('With a job that cannot be held', '有无法暂停的任务'),
      properties: SESSION,
      host: { clarify: { waitingFor: properties.questions, stillRunning: ['npm run migrate'] } },
    },
    { ...loading(t), properties: SESSION, isBlank: true },
    { ...empty(t), isBlank: true },
    { ...error(t), properties, listener: ['clarify-defaults', 'failing'], press: '.pill button' },
    unread(t),
  ];
});

const card = exhibit('requirements-card', 'What the agent understood of the task.', '智能体对任务的理解。').in((t) => {
  const record = sampleRecord(t, 2);
  const opened = { press: 'button', isTall: true };
  return [
    { name: t('Closed', '收起'), properties: { record } },
    { name: t('Revised', '已修订'), properties: { record, previous: sampleRecord(t, 1) }, ...opened },
    { name: t('Editable', '可编辑'), properties: { record, items: sampleItems(t), inline: true, open: true } },
    { name: t('Out of date', '已过时'), properties: { record: { ...record, readiness: 'stale' } }, ...opened },
    { name: t('Inline', '内嵌'), properties: { record, inline: true, open: true } },
    { ...loading(t), properties: SESSION, isBlank: true },
    { ...empty(t), isBlank: true },
    { ...error(t), properties: { ...SESSION, inline: true, open: true }, host: {} },
  ];
});

export const clarifyExhibits: Exhibits = [toggle, waiting, card];
