import { feedbackStrings } from '../../feedback/strings.js';
import type { Translations } from '../../foundation/language.js';

const en = {
  ...feedbackStrings.en,
  title: 'Feedback on a reply',
  document: 'Reply',
  send: 'Send feedback',
  close: 'Close',
  loading: 'Loading the reply…',
  empty: 'This reply has no text.',
  unreadable: 'The reply could not be read.',
  roundsUnread: (reason: string): string => `The feedback that you sent earlier could not be read. ${reason}`,
  tryAgain: 'Try again',
};

export type ReplyStrings = typeof en;

export const replyStrings: Translations<ReplyStrings> = {
  en,
  zh: {
    ...feedbackStrings.zh,
    title: '对回复的意见',
    document: '回复',
    send: '发送意见',
    close: '关闭',
    loading: '正在加载回复…',
    empty: '这条回复没有文字。',
    unreadable: '无法读取这条回复。',
    roundsUnread: (reason) => `无法读取之前发出的意见。${reason}`,
    tryAgain: '重试',
  },
};
