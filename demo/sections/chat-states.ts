import type { ChatSessionState, OpenAsk } from 'dsh-review-kit/elements';
import { empty, error, exhibit, SAMPLE_TIME, SESSION, unread, type Exhibits, type Translate } from './exhibit.js';

type Replies = Partial<Record<string, object>>;

const FEATURES = [
  'planReview',
  'changeReview',
  'checkpoints',
  'branches',
  'clarify',
  'requirements',
  'reviews',
  'memory',
  'observer',
];

/** A host on which only these features are on. */
function hostWith(on: string[], replies: Replies): Replies {
  const off = FEATURES.filter((id) => !on.includes(id)).map((id) => [id, { kind: 'switched-off' }] as const);
  return { status: { settings: {}, seams: [], problems: [], off: Object.fromEntries(off) }, ...replies };
}

function sampleQuestions(t: Translate): OpenAsk {
  const options = [
    {
      label: t('Each API key (Recommended)', '每个 API 密钥（推荐）'),
      description: t('Fair to offices that share an address.', '对共用地址的办公室更公平。'),
    },
    { label: t('Each IP address', '每个 IP 地址'), description: t('Also covers anonymous calls.', '也涵盖匿名调用。') },
  ];
  const question = t('What should the limit count by?', '限流按什么计数？');
  return { id: t('sample-en', 'sample-zh'), callId: 'call', questions: [{ id: 'unit', question, options }] };
}

function severalQuestions(t: Translate): OpenAsk {
  const options = ['/orders', '/search', '/health'].map((label) => ({ label }));
  const questions = [
    { id: 'routes', question: t('Which routes get a limit?', '哪些路由需要限流？'), options, multiSelect: true },
    { id: 'rate', question: t('How many requests a minute?', '每分钟多少次请求？') },
  ];
  return { id: t('several-en', 'several-zh'), callId: 'call', questions };
}

function samplePlan(t: Translate): OpenAsk {
  const markdown = t('# Rate limits\n\nCount requests for each API key.', '# 限流\n\n按每个 API 密钥统计请求。');
  const question = { id: 'plan-review', labels: ['Accept plan', 'Revise plan'] };
  return { id: 'plan', callId: 'call', questions: [], plan: { markdown, path: '', heading: '', question } };
}

function session(asks: OpenAsk[] = []): ChatSessionState {
  const turns = [{ number: 1, state: 'complete' as const, messageId: 'asked', replyId: 'reply' }];
  const messages = ['asked', 'reply'].map((id) => ({ id, turn: 1 }));
  return { isRunning: asks.length > 0, turns, messages, asks };
}

const CHANGES = { turns: [{ turn: 1, files: 2, added: 31, removed: 4 }], scopes: ['session'] };

const question = exhibit(
  'agent-question',
  'What the agent is waiting on: its plan, or its questions with their options.',
  '智能体正在等待的内容：它的计划，或带选项的问题。',
).in((t) => [
  { name: t('A question', '一个问题'), properties: { ask: sampleQuestions(t) } },
  { name: t('Several', '多个问题'), properties: { ask: severalQuestions(t) } },
  { name: t('A plan', '计划'), properties: { ask: samplePlan(t) } },
  {
    ...error(t),
    properties: { ask: sampleQuestions(t) },
    listener: ['question-dismiss', 'failing'],
    press: 'button.icon',
  },
  unread(t),
  { ...empty(t), isBlank: true },
]);

const toolbar = exhibit(
  'review-kit-toolbar',
  "A session's buttons in one row, each while its feature is on and has something to show.",
  '一个会话的按钮排成一行；功能开启且有内容时才显示。',
).in((t) => [
  {
    name: t('After a turn', '一轮对话之后'),
    properties: SESSION,
    host: hostWith(['planReview', 'changeReview', 'clarify', 'reviews'], {
      plans: { rounds: [{ planId: 'plan', number: 1 }] },
      'change-review': CHANGES,
      clarify: { enabled: true, waitingFor: [] },
      review: { stage: 'idle', hasTurns: true },
    }),
  },
  { name: t('Every feature off', '功能全部关闭'), properties: SESSION, host: hostWith([], {}) },
]);

const message = exhibit(
  'review-kit-message',
  'Wraps one message, and puts under it the controls that belong there.',
  '包裹一条消息，并在其下方放上相应的控件。',
).in((t) => {
  const host = hostWith(['branches', 'changeReview', 'checkpoints'], {
    'chat/session': session(),
    branches: { points: [{ turn: 1, sessions: ['earlier', SESSION.sessionId] }], fixedTurns: [] },
    checkpoints: { turns: [{ turn: 1, changed: true }] },
    'checkpoints/restores': { restores: [] },
    'change-review': CHANGES,
    'feedback/messages': { messages: [] },
    drafts: { entries: [] },
  });
  return [
    {
      name: t('A reply', '回复'),
      properties: { ...SESSION, index: 1 },
      host,
      content: t('The limit is in place.', '限流已经加好。'),
    },
    { name: t("The person's", '用户的消息'), properties: SESSION, host, content: t('Add a rate limit.', '加上限流。') },
  ];
});

const dock = exhibit(
  'review-kit-dock',
  "All that belongs above a session's composer: the agent's plan or questions, a note, and every notice.",
  '会话输入框上方的全部内容：智能体的计划或问题、提醒，以及各种通知。',
).in((t) => {
  const asks = [sampleQuestions(t)];
  const quiet = { 'chat/session': session(), 'chat/asks': { asks: [] }, drafts: { entries: [] } };
  const review = { stage: 'idle', hasTurns: true, outcome: { kind: 'archived' } };
  return [
    {
      name: t('A question', '一个问题'),
      properties: SESSION,
      host: hostWith([], { ...quiet, 'chat/session': session(asks), 'chat/asks': { asks } }),
    },
    { name: t('After a review', '复盘之后'), properties: SESSION, host: hostWith(['reviews'], { ...quiet, review }) },
    { ...empty(t), isBlank: true },
  ];
});

const dialogs = exhibit(
  'review-kit-dialogs',
  'Everything that opens over the page. It shows nothing until it is asked, or a restore was cut short.',
  '所有在页面之上打开的内容。只有收到请求，或有还原被中断时才会显示。',
).in((t) => [
  {
    name: t('A restore was cut short', '还原被中断'),
    host: hostWith(['checkpoints'], {
      'checkpoints/interrupted': { restores: [{ id: 'cut', root: '/projects/shop', at: SAMPLE_TIME, pathCount: 3 }] },
    }),
  },
  { ...empty(t), isBlank: true },
]);

export const chatExhibits: Exhibits = [toolbar, message, dock, question, dialogs];
