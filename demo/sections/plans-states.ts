import type { DraftEntry } from 'dsh-review-kit/elements';
import { empty, error, exhibit, loading, SAMPLE_TIME, SESSION, type Exhibits, type Translate } from './exhibit.js';
import { sampleRecord } from './plan-history-states.js';

const PATH = 'sample-plan.md';
/** Takes whatever is written or decided. */
const ACCEPTING_HOST = { drafts: { entries: [] }, 'drafts/save': {}, 'plans/record': {} };

const sampleDay = (t: Translate): string => t('Friday', '周五');

function samplePlan(t: Translate, day = sampleDay(t)): string {
  return t(
    `# Move the orders (sample)\n\nSwitch over on ${day}.\n\n## Steps\n\n1. Copy the table.\n2. Compare the counts.\n3. Point the API at the copy.\n`,
    `# 迁移订单（示例）\n\n在${day}切换。\n\n## 步骤\n\n1. 复制数据表。\n2. 核对行数。\n3. 让 API 指向新表。\n`,
  );
}

/** An unsent draft, as the host's backup holds it. */
function sampleDraft(t: Translate): { entries: DraftEntry[] } {
  const exact = sampleDay(t);
  const start = samplePlan(t).indexOf(exact);
  const place = { start, end: start + exact.length, lines: [3, 3] as [number, number] };
  const anchor = { version: 'sample', ...place, quote: exact, exact, prefix: '', suffix: '', repeated: false };
  const text = t('Nobody is on call at the weekend.', '周末没有人值班。');
  // Dated now, so that it comes back after it was discarded or sent.
  return {
    entries: [
      { plan: PATH, id: 'day', at: Date.now(), value: { id: 'day', kind: 'comment', text, anchor, saved: true } },
    ],
  };
}

/** A round whose question the agent has answered, and the same plan again. */
function sampleTalk(t: Translate): object {
  const { anchor } = sampleDraft(t).entries[0]?.value as { anchor: object };
  const question = { id: 'why', kind: 'question', text: t('Why then?', '为什么是这天？'), anchor };
  const answer = t(
    '1. Because orders are fewest then.\n\nThe plan is unchanged.',
    '1. 因为那天订单最少。\n\n计划保持不变。',
  );
  const round = { revision: 'first', shownAt: SAMPLE_TIME };
  return { rounds: [{ ...round, feedback: { comments: [question], note: '' }, answer }, round] };
}

const panel = exhibit(
  'plan-review-panel',
  'Read a plan, comment on it, see what changed, and decide.',
  '阅读计划、添加批注、查看改动并作出决定。',
).in((t) => {
  const markdown = samplePlan(t);
  const hosted = (name: string): { sessionId: string; path: string } => ({
    sessionId: `sample-${name}-${t('en', 'zh')}`,
    path: PATH,
  });
  const shown = (...revisions: string[]): object => ({
    rounds: revisions.map((revision) => ({ revision, shownAt: SAMPLE_TIME })),
  });
  const press = '.header button.primary';
  return [
    { name: t('Reading', '阅读中'), properties: { markdown } },
    {
      name: t('Commented', '有批注'),
      properties: { ...hosted('commented'), markdown },
      host: { ...ACCEPTING_HOST, 'plans/shown': shown('first'), drafts: sampleDraft(t) },
    },
    {
      name: t('Second round', '第二轮'),
      properties: { ...hosted('revised'), markdown: samplePlan(t, t('Tuesday', '周二')) },
      host: { ...ACCEPTING_HOST, 'plans/shown': shown('first', 'second'), 'plans/revision': { markdown } },
      press: '.toolbar [aria-pressed="false"]',
    },
    {
      name: t('Answered', '已回答'),
      properties: { ...hosted('answered'), markdown },
      host: { ...ACCEPTING_HOST, 'plans/shown': sampleTalk(t), 'plans/revision': { markdown } },
    },
    { name: t('Collapsed', '已收起'), properties: { markdown }, press: '.fold' },
    { name: t('Read-only', '只读'), properties: { record: sampleRecord(t) } },
    { name: t('Sending', '发送中'), properties: { markdown }, listener: ['plan-decision', 'pending'], press },
    { name: t('Not sent', '发送失败'), properties: { markdown }, listener: ['plan-decision', 'failing'], press },
    { ...loading(t), properties: { path: PATH } },
    empty(t),
    { ...error(t), properties: { path: PATH }, host: {} },
  ];
});

const notice = exhibit(
  'plan-draft-notice',
  'Keeps unsent feedback within reach after its review was closed.',
  '审阅关闭后，仍可取回尚未发送的反馈。',
).in((t) => [
  {
    name: t('Unsent', '未发送'),
    properties: { sessionId: `sample-unsent-${t('en', 'zh')}` },
    host: { ...ACCEPTING_HOST, drafts: sampleDraft(t) },
  },
  { ...empty(t), properties: SESSION, isBlank: true },
]);

export const planReviewExhibits: Exhibits = [panel, notice];
