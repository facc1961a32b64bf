import type { Status } from 'dsh-review-kit/elements';
import { USAGE } from './checkpoints-states.js';
import { error, exhibit, loading, SAMPLE_TIME, SESSION, type Exhibits } from './exhibit.js';

const DIAGNOSIS: Omit<Status, 'settings'> = {
  seams: [
    { name: 'routes', found: true, detail: 'a sample seam' },
    { name: 'sessions', found: false, detail: 'a sample of one that is missing' },
  ],
  off: { branches: { kind: 'seam-missing', seam: 'sessions' } },
  problems: ['A sample problem: a damaged file was set aside.'],
};

const SETTINGS: Status['settings'] = {
  planReview: true,
  nativePlanReview: true,
  changeReview: true,
  checkpoints: true,
  branches: true,
  clarify: true,
  clarifyNewSessions: false,
  requirements: true,
  reviews: true,
  memory: true,
  observer: false,
};

const settings = exhibit(
  'review-kit-settings',
  'A switch for each feature, and what the kit found in its runtime.',
  '各项功能的开关，以及运行环境的检查结果。',
).in((t) => [
  { name: t('Ready', '就绪') },
  { name: t('With problems', '有问题'), properties: { diagnosis: DIAGNOSIS } },
  {
    name: t('With imports', '有导入内容'),
    properties: { imports: [{ kind: 'reviews', from: 'sample.json', count: 12, values: [], problems: [] }] },
  },
  {
    name: t('With deleted sessions', '有已删除的会话'),
    host: {
      status: { settings: SETTINGS, seams: [], off: {}, problems: [] },
      imports: { imports: [] },
      'checkpoints/usage': USAGE,
      'gone-sessions': { sessions: [{ sessionId: 'sample', kinds: ['plans', 'drafts'], changedAt: SAMPLE_TIME }] },
    },
  },
  loading(t),
  { ...error(t), host: {} },
]);

const provider = exhibit(
  'review-kit-provider',
  'Gives the elements inside it a host, a language and a place for drafts.',
  '为其中的元素提供服务端、语言和草稿存储。',
).in((t) => {
  const content = `<clarify-toggle session-id="${SESSION.sessionId}"></clarify-toggle>`;
  return [
    { name: t('With nothing', '不提供服务'), content },
    { name: t('With a host', '提供服务端'), content, host: { clarify: { enabled: true } } },
    { name: t('With a locale', '指定语言'), content, properties: { locale: t('zh-CN', 'en') } },
  ];
});

export const settingsExhibits: Exhibits = [settings, provider];
