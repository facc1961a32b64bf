import type { BranchOutcome, BranchPreview, ModelOption, RestoreItem, RestorePreview } from 'dsh-review-kit/elements';
import {
  empty,
  error,
  exhibit,
  loading,
  SESSION,
  unread,
  type Exhibits,
  type State,
  type Translate,
} from './exhibit.js';

export const MODELS: ModelOption[] = ['Small', 'Large'].map((name) => ({
  provider: 'sample',
  providerName: 'Sample',
  model: name,
  name: `${name} model`,
  acceptsImages: true,
  efforts: [
    { id: 'low', name: 'Low' },
    { id: 'high', name: 'High' },
  ],
  defaultEffort: 'high',
}));

export function samplePreview(t: Translate): BranchPreview {
  return {
    // An unsent edit is kept by message, and each language has its own.
    messageId: t('sample-en', 'sample-zh'),
    text: t(
      'Raise the limit to 200 requests a minute, and run the tests.',
      '把上限提高到每分钟 200 次，然后运行测试。',
    ),
    images: [],
    uncarried: [],
    steering: [],
    joinsEarlier: false,
    goesBack: false,
    laterTurns: 0,
    isRunning: false,
    effects: { files: ['src/limits.ts'], commands: 1, tools: [] },
    model: { provider: 'sample', model: 'Small' },
  };
}

export function sampleFiles(): RestorePreview {
  const file = (digit: string): RestoreItem['now'] => ({
    kind: 'file',
    hash: digit.repeat(64),
    size: 900,
    mode: 0o644,
  });
  const items: RestoreItem[] = [
    { path: 'src/limits.ts', now: file('1'), wanted: file('2') },
    { path: 'test/limits.test.ts', now: file('3'), wanted: { kind: 'absent' } },
    { path: 'README.md', now: file('4'), wanted: file('5'), concern: 'conflict' },
  ];
  return { id: 'sample', items, gaps: [], hasHeadMoved: false, isBusy: false };
}

export function sampleOutcome(t: Translate): BranchOutcome {
  const steering = [t('Only run the unit tests.', '只运行单元测试。')];
  return { ...SESSION, text: samplePreview(t).text, imageCount: 0, steering, goesBack: false };
}

function actionStates(t: Translate, event: 'edit-request' | 'retry-request'): State<'retry-button'>[] {
  const properties = { ...SESSION, turn: 1 };
  return [
    { name: t('Ready', '就绪'), properties },
    { name: t('Busy', '处理中'), properties, listener: [event, 'pending'], press: 'button' },
  ];
}

const dialog = exhibit(
  'message-edit-dialog',
  'Edits a sent message, or retries its turn, in a new branch.',
  '在新分支中编辑已发送的消息，或重试该轮对话。',
).in((t) => {
  const preview = samplePreview(t);
  const properties = { open: true, target: SESSION, preview, models: MODELS };
  const { steering } = sampleOutcome(t);
  const busier = { ...preview, steering, uncarried: ['traffic.csv'], laterTurns: 2, isRunning: true };
  const press = '.buttons .primary';
  const answers = [
    { question: t('Per user or per address?', '按用户还是按地址？'), answers: [t('Per user', '按用户')] },
  ];
  const approval = { seq: 9, steering: [], laterTurns: 0, effects: preview.effects };
  const restorePreview = sampleFiles();
  const stillWorking = { ...preview, background: { subagents: 1, jobs: ['npm run dev'] } };
  return [
    { name: t('Closed', '已关闭'), isBlank: true },
    { name: t('Editing', '编辑中'), properties },
    { name: t('With warnings', '带提示'), properties: { ...properties, preview: busier } },
    { name: t('With files to restore', '可还原文件'), properties: { ...properties, restorePreview } },
    { name: t('With answers', '带回答'), properties: { ...properties, preview: { ...preview, answers } } },
    {
      name: t('From the approval', '从批准处重做'),
      properties: {
        ...properties,
        preview: { ...preview, messageId: 'sample-approved', answers, approval },
        restorePreview,
      },
      press: '.starts input',
    },
    {
      name: t('While a subagent works', '子智能体工作中'),
      properties: { ...properties, preview: stillWorking, restorePreview: { ...restorePreview, isBusy: true } },
    },
    { name: t('Sending', '发送中'), properties, listener: ['branch-submit', 'pending'], press },
    { name: t('Not sent', '发送失败'), properties, listener: ['branch-submit', 'failing'], press },
    { ...loading(t), properties: { open: true, target: SESSION } },
    { ...error(t), properties: { open: true, target: SESSION }, host: {} },
  ];
});

const pager = exhibit('branch-pager', 'Moves between the versions of a turn.', '在同一轮对话的各个版本之间切换。').in(
  (t) => {
    const properties = { ...SESSION, sessions: ['sample-before', 'sample', 'sample-after'] };
    return [
      { name: t('In the middle', '中间版本'), properties },
      { name: t('At the end', '最新版本'), properties: { ...properties, sessionId: 'sample-after' } },
      { ...loading(t), properties: SESSION, isBlank: true },
      { ...empty(t), properties: { ...SESSION, sessions: ['sample'] }, isBlank: true },
      { ...error(t), properties, listener: ['branch-select', 'failing'], press: '[data-arrow="next"]' },
      unread(t),
    ];
  },
);

const notice = exhibit(
  'branch-notice',
  'Says, in a new branch, what was not sent and why.',
  '在新分支中说明哪些内容没有发送，以及原因。',
).in((t) => {
  const plain = { ...sampleOutcome(t), steering: [] };
  return [
    { name: t('Words left out', '有内容未带入'), properties: { outcome: sampleOutcome(t) } },
    { name: t('Went back', '已回退'), properties: { outcome: { ...plain, goesBack: true } } },
    { name: t('Held', '暂未发送'), properties: { outcome: { ...plain, held: 'permissions' } } },
    {
      name: t('Command held', '命令未运行'),
      properties: { outcome: { ...plain, text: '/model', held: 'composer-command' } },
    },
    { name: t('Feedback left out', '反馈未带入'), properties: { outcome: { ...plain, dropsFeedback: true } } },
    { ...empty(t), isBlank: true },
  ];
});

export const branchExhibits: Exhibits = [
  dialog,
  exhibit('edit-message-button', 'Asks to edit a sent message.', '请求编辑已发送的消息。').in((t) =>
    actionStates(t, 'edit-request'),
  ),
  exhibit('retry-button', 'Asks for a turn to be done again.', '请求重做一轮对话。').in((t) =>
    actionStates(t, 'retry-request'),
  ),
  pager,
  notice,
];
