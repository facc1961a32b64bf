import type { Translations } from '../foundation/language.js';

const en = {
  changes: 'Changes',
  review: 'Review changes',
  files: (count: string): string => `${count} ${count === '1' ? 'file' : 'files'} changed`,
  turns: (count: number): string => `Files changed in ${count} ${count === 1 ? 'turn' : 'turns'}`,
  unread: (reason: string): string => `The changes could not be read. ${reason}`,
  comment: 'Comment on this reply',
  hasDraft: 'Unsent feedback',
};

/** The words of the controls that lead to a review, which are in the page long before it. */
export const openerStrings: Translations<typeof en> = {
  en,
  zh: {
    changes: '改动',
    review: '审阅改动',
    files: (count) => `改动了 ${count} 个文件`,
    turns: (count) => `${count} 轮对话改动了文件`,
    unread: (reason) => `无法读取改动。${reason}`,
    comment: '批注这条回复',
    hasDraft: '有未发送的意见',
  },
};
