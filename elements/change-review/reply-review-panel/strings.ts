import type { ErrorCode } from '../../../host/contract/errors.js';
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
  causes: {
    NOT_FOUND: 'It is no longer in this session.',
    SESSION_NOT_FOUND: 'Its session no longer exists.',
    HOST_UNREACHABLE: 'The host did not answer. Check that it is running.',
  } as Partial<Record<ErrorCode, string>>,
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
    causes: {
      NOT_FOUND: '此会话中已没有这条回复。',
      SESSION_NOT_FOUND: '它所在的会话已不存在。',
      HOST_UNREACHABLE: '宿主没有响应，请确认它正在运行。',
    },
    roundsUnread: (reason) => `无法读取之前发出的意见。${reason}`,
    tryAgain: '重试',
  },
};
