import type { PlanRecord } from 'dsh-review-kit/elements';
import { empty, exhibit, loading, SAMPLE_TIME, SESSION, unread, type Exhibits, type Translate } from './exhibit.js';

const HOUR = 3_600_000;

/** A plan that was revised once and then accepted. */
export function sampleRecord(t: Translate): PlanRecord {
  const title = t('Move the orders (sample)', '迁移订单（示例）');
  const [exact, better] = t(['Friday', 'Tuesday'], ['周五', '周二']);
  const first = t(`# ${title}\n\nSwitch over on ${exact}.\n`, `# ${title}\n\n在${exact}切换。\n`);
  const start = first.indexOf(exact);
  const place = { start, end: start + exact.length, lines: [3, 3] as [number, number] };
  const anchor = { version: 'sample', ...place, quote: exact, exact, prefix: '', suffix: '', repeated: false };
  const text = t('Nobody is on call at the weekend.', '周末没有人值班。');
  const acceptedAt = SAMPLE_TIME + HOUR;
  return {
    id: 'orders',
    title,
    acceptedAt,
    texts: { first, second: first.replace(exact, better) },
    rounds: [
      {
        revision: 'first',
        shownAt: SAMPLE_TIME,
        feedback: { comments: [{ id: 'day', kind: 'comment', text, anchor }], note: '' },
      },
      { revision: 'second', shownAt: acceptedAt, feedback: { comments: [], note: '' }, answeredAt: acceptedAt },
    ],
  };
}

const button = exhibit(
  'plans-button',
  "Leads from a session's header to the plans that were reviewed.",
  '从会话顶部打开审阅过的计划。',
).in((t) => [
  { name: t('With plans', '有计划'), properties: { count: 2 } },
  { ...loading(t), properties: SESSION, isBlank: true },
  { ...empty(t), properties: { count: 0 }, isBlank: true },
  unread(t),
]);

const list = exhibit('plan-list', "Lists a session's plans, to choose one.", '列出会话中的计划，供你选择。').in((t) => {
  const unanswered = (id: string, title: string, shownAt: number): PlanRecord => ({
    id,
    title,
    path: `plans/${id}.md`,
    rounds: [{ revision: id, shownAt }],
  });
  const plans = [
    unanswered('search', t('Search the orders', '搜索订单'), SAMPLE_TIME + 3 * HOUR),
    { ...unanswered('export', t('Export to CSV', '导出 CSV'), SAMPLE_TIME + 2 * HOUR), setAsideAt: SAMPLE_TIME },
    sampleRecord(t),
  ];
  return [
    { name: t('Three plans', '三份计划'), properties: { plans, waiting: true } },
    { ...loading(t), properties: SESSION },
    { ...empty(t), properties: { plans: [] } },
    unread(t),
  ];
});

export const planHistoryExhibits: Exhibits = [button, list];
