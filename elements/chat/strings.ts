import type { Translations } from '../foundation/language.js';

const en = {
  unread: (reason: string): string => `Could not read this conversation. ${reason}`,
  tryAgain: 'Try again',
  guessed: 'Repeated messages were removed, so it is not certain which turn this is. It cannot be restored or retried.',
};

export const chatStrings: Translations<typeof en> = {
  en,
  zh: {
    unread: (reason) => `无法读取此对话。${reason}`,
    tryAgain: '重试',
    guessed: '有重复的消息被删除，无法确定这是哪一轮，因此不能还原或重试。',
  },
};
