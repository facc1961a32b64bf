import type { ChangeSummary, Feedback, FeedbackComment } from 'dsh-review-kit/elements';
import { empty, exhibit, loading, SAMPLE_TIME, SESSION, unread, type Exhibits, type Translate } from './exhibit.js';

export const SUMMARY: ChangeSummary = {
  turns: [
    { turn: 1, files: 3, added: 42, removed: 7 },
    { turn: 2, files: 12_480, added: 0, removed: 0, isPartial: true },
  ],
  scopes: ['session'],
};
const NO_CHANGES: ChangeSummary = { turns: [], scopes: [] };

export function sampleReply(t: Translate): string {
  return t(
    'There are two ways to limit requests:\n\n1. **A fixed window** is simplest, but allows a burst at each boundary.\n2. **A token bucket** is smoother, and needs one more field for each client.\n\nI would start with the fixed window, at 100 requests a minute.',
    '限制请求有两种做法：\n\n1. **固定窗口**最简单，但在窗口交界处会出现突发流量。\n2. **令牌桶**更平滑，但每个客户端需要多存一个字段。\n\n我建议先用固定窗口，每分钟 100 次请求。',
  );
}

function commentOn(quote: string, line: number, text: string, path?: string): FeedbackComment {
  const passage = { start: 0, end: quote.length, quote, exact: quote, prefix: '', suffix: '', repeated: false };
  const anchor = { ...passage, version: 'sample', ...(path && { document: { path } }) };
  return { id: `line-${line}`, kind: 'comment', text, anchor: { ...anchor, lines: [line, line] } };
}

function replyFeedback(t: Translate): Feedback {
  const words = t('Bursts are the very problem. Use the bucket.', '突发流量正是问题所在，请用令牌桶。');
  return { comments: [commentOn(t('the fixed window', '先用固定窗口'), 6, words)], note: '' };
}

function codeFeedback(t: Translate): Feedback {
  const path = 'src/limits.ts';
  return {
    comments: [
      { ...commentOn('const LIMIT = 100;', 3, 'const LIMIT = settings.limit;', path), kind: 'replace' },
      commentOn('  if (count > LIMIT) return;', 12, t('Answer with 429 here.', '这里应返回 429。'), path),
    ],
    note: t('Add a test for the boundary.', '请为边界情况加一个测试。'),
  };
}

const panel = exhibit(
  'reply-review-panel',
  "Takes comments on the passages of one of the agent's replies.",
  '对智能体某条回复中的段落添加批注。',
).in((t) => {
  const markdown = sampleReply(t);
  const ofHost = { ...SESSION, messageId: 'sample-reply' };
  const sent = (progress: object): Record<string, object> => ({
    drafts: { entries: [] },
    'feedback/reply': { markdown },
    'feedback/snapshot': { snapshot: markdown },
    'feedback/rounds': { rounds: [{ revision: 'sample', shownAt: SAMPLE_TIME, feedback: replyFeedback(t), progress }] },
  });
  const answer = t('Agreed. I will use a token bucket.', '同意，我会改用令牌桶。');
  return [
    { name: t('Reading', '阅读中'), properties: { markdown } },
    { name: t('Queued', '排队中'), properties: ofHost, host: sent({ state: 'queued', turn: 2 }) },
    { name: t('Answered', '已回答'), properties: ofHost, host: sent({ state: 'answered', turn: 2, answer }) },
    { ...loading(t), properties: ofHost },
    { ...empty(t) },
    { ...unread(t), properties: ofHost },
  ];
});

const replyButton = exhibit(
  'reply-comment-button',
  'Asks to comment on a reply, and shows whether it has unsent feedback.',
  '请求批注一条回复，并显示它是否有未发送的意见。',
).in((t) => [
  { name: t('Ready', '就绪'), properties: { messageId: 'sample-reply' } },
  { name: t('With a draft', '有草稿'), properties: { messageId: 'sample-reply', hasDraft: true } },
]);

const row = exhibit('turn-changes', 'Sums up what one turn changed.', '概括一轮对话改动的内容。').in((t) => [
  { name: t('Changed', '有改动'), properties: { turn: 1, summary: SUMMARY } },
  { name: t('Too many to count', '改动过多'), properties: { turn: 2, summary: SUMMARY } },
  { ...loading(t), properties: SESSION, isBlank: true },
  { ...empty(t), properties: { summary: NO_CHANGES }, isBlank: true },
  unread(t),
]);

const headerButton = exhibit(
  'changes-button',
  "Leads from a session's header to all of its changes.",
  '从会话顶栏打开该会话的全部改动。',
).in((t) => [
  { name: t('Changed', '有改动'), properties: { summary: SUMMARY } },
  { ...loading(t), properties: SESSION, isBlank: true },
  { ...empty(t), properties: { summary: NO_CHANGES }, isBlank: true },
  unread(t),
]);

const card = exhibit(
  'sent-feedback',
  'Shows feedback that was sent, in a transcript.',
  '在对话记录中显示已发送的意见。',
).in((t) => [
  { name: t('On changes', '针对改动'), properties: { feedback: codeFeedback(t) } },
  { name: t('On a reply', '针对回复'), properties: { kind: 'reply', feedback: replyFeedback(t) } },
  { ...empty(t), isBlank: true },
]);

const notice = exhibit(
  'feedback-draft-notice',
  'Keeps unsent feedback on changes and replies within reach.',
  '让针对改动和回复的未发送意见随时可以找回。',
).in((t) => {
  const noteIn = (plan: string, value: string): object => ({ plan, id: 'note', at: SAMPLE_TIME, value });
  const entries = [
    noteIn('\n\nchanges\nsession', codeFeedback(t).note),
    noteIn('\n\nreply\nsample-reply', t('Use the bucket.', '请用令牌桶。')),
  ];
  const host = { drafts: { entries }, 'drafts/save': {} };
  const properties = { sessionId: t('sample-unsent-en', 'sample-unsent-zh') };
  return [
    { name: t('Unsent', '未发送'), properties, host },
    { name: t('Switched off', '功能已关闭'), properties: { ...properties, copyOnly: true }, host },
    { ...empty(t), isBlank: true },
  ];
});

export const replyExhibits: Exhibits = [panel, replyButton, card, row, headerButton, notice];
