import type { EvidencePlace, Note, ObserverSession } from 'dsh-review-kit/elements';
import { MODELS } from './branches-states.js';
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
import type { Language } from './section.js';

type Sample = Pick<Note, 'line' | 'tag' | 'explanation' | 'evidence'>;

const SAMPLES: Record<Language, Sample[]> = {
  en: [
    {
      tag: 'heads-up',
      line: 'The migration passes only because the agent skipped the 312 orders that have no currency.',
      evidence: 'skipped 312 rows where currency is null',
      explanation:
        'The new `orders.currency` column is required, and 312 old orders have no value for it. The agent filtered them out to get the migration through.\n\nThose orders will be **missing from the new table**. Give them a currency before you drop the old one.',
    },
    {
      tag: 'know',
      line: 'Creating this index blocks writes to the orders table until it is built.',
      explanation:
        'PostgreSQL blocks writes while it builds a plain index. `CREATE INDEX CONCURRENTLY` is slower, but does not.',
    },
  ],
  zh: [
    {
      tag: 'heads-up',
      line: '迁移之所以通过，是因为智能体跳过了 312 条没有币种的订单。',
      evidence: 'skipped 312 rows where currency is null',
      explanation:
        '新的 `orders.currency` 列不能为空，而 312 条旧订单没有这个值。智能体为了让迁移通过，把它们过滤掉了。\n\n这些订单**不会出现在新表中**。删除旧表之前，请先为它们补上币种。',
    },
    {
      tag: 'know',
      line: '创建这个索引期间，订单表将无法写入。',
      explanation: 'PostgreSQL 在建立普通索引时会阻塞写入。`CREATE INDEX CONCURRENTLY` 较慢，但不会阻塞。',
    },
  ],
};

const USAGE = { calls: 4, input: 52_000, cached: 47_000, output: 900 };
const ACCOUNT: ObserverSession = { today: USAGE, usage: USAGE, dailyCalls: 100, isChecking: false };

export function sampleNotes(t: Translate): Note[] {
  const language = t<Language>('en', 'zh');
  return SAMPLES[language].map((sample, index) => ({
    id: `sample-${index}`,
    ...sample,
    language,
    shownAt: SAMPLE_TIME,
    origin: 'auto',
  }));
}

const note = exhibit('ysk-note', "The observer's open note.", '观察者当前的提醒。').in((t) => {
  const [first, second] = sampleNotes(t) as [Note, Note];
  const unexplained = { ...second, explanation: undefined };
  return [
    { name: t('Offered', '新提醒'), properties: { note: first } },
    { name: t('Explaining', '解释中'), properties: { note: unexplained, stage: 'explaining' } },
    { name: t('Explained', '已解释'), properties: { note: first, stage: 'explained' } },
    { name: t('Dismissed', '已忽略'), properties: { note: first, stage: 'asked' } },
    { name: t('Known', '已知道'), properties: { note: first, stage: 'known' } },
    // A note stays minimized for as long as the page lasts, so this one has an id of its own.
    {
      name: t('Minimized', '最小化'),
      properties: { note: { ...first, id: 'sample-minimized' } },
      press: '.corner button',
    },
    { name: t('Waiting', '等待中'), properties: { note: first, waits: true } },
    { ...loading(t), properties: SESSION, isBlank: true },
    { ...empty(t), isBlank: true },
    { ...error(t), properties: { note: unexplained, stage: 'failed' } },
    unread(t),
  ];
});

const evidence = exhibit('ysk-evidence', "The ways to where a note's evidence is from.", '前往提醒原文的出处。').in(
  (t) => {
    const [quoted] = sampleNotes(t) as [Note];
    const places: EvidencePlace[] = [
      { kind: 'tool-result', turn: 1, callId: 'sample' },
      { kind: 'changes', turn: 1, location: { path: 'db/migrate-orders.sql', line: 12 } },
    ];
    const asking = { ...SESSION, note: quoted };
    return [
      { name: t('Found', '已找到'), properties: { note: quoted, places } },
      { ...loading(t), properties: asking },
      { ...empty(t), properties: { note: quoted, places: [] }, isBlank: true },
      { ...error(t), properties: asking, host: {} },
    ];
  },
);

const history = exhibit(
  'ysk-history',
  "A session's earlier notes, and what the observer has cost.",
  '会话中以往的提醒，以及观察者的用量。',
).in((t) => {
  const notes = sampleNotes(t);
  const opened = { press: 'button', isTall: true };
  return [
    { name: t('Closed', '收起'), properties: { notes } },
    { name: t('Open', '展开'), properties: { notes, session: ACCOUNT }, ...opened },
    { name: t('Checking', '检查中'), properties: { notes, session: { ...ACCOUNT, isChecking: true } }, ...opened },
    {
      name: t('Paused', '已暂停'),
      properties: { notes, session: { ...ACCOUNT, pause: { kind: 'daily-cap' } } },
      ...opened,
    },
    { ...loading(t), properties: SESSION, ...opened },
    { ...empty(t), ...opened },
    { ...error(t), properties: SESSION, host: {}, ...opened },
  ];
});

const settings = exhibit('ysk-settings', "The observer's settings, topics and usage.", '观察者的设置、话题和用量。').in(
  (t) => {
    const { overview } = document.createElement('ysk-settings');
    const topics = { ...overview.topics, seen: sampleNotes(t).map(({ line }) => line) };
    const seen = topics.seen.map((line, index) => ({ line, project: index === 0 ? '' : '/work/shop' }));
    const inUse = {
      ...overview,
      topics,
      topicsByProject: { seen, known: [], irrelevant: [], unclear: [] },
      today: USAGE,
    };
    return [
      { name: t('In use', '使用中'), properties: { overview: inUse, models: MODELS } },
      {
        name: t('Damaged', '已损坏'),
        properties: {
          overview: { ...inUse, pause: { kind: 'settings-damaged', lost: ['dailyCalls'] } },
          models: MODELS,
        },
      },
      loading(t),
      empty(t),
      { ...error(t), host: {} },
    ];
  },
);

export const observerExhibits: Exhibits = [note, evidence, history, settings];
