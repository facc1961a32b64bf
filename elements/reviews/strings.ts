import type { Translations } from '../foundation/language.js';

const en = {
  request: 'Review session',
  short: 'Review',
  stages: {
    idle: 'Review session: a summary, its decisions and what is worth remembering',
    queued: 'The review starts when this turn ends',
    stalled: 'The review is still queued. Press to start it',
    writing: 'The review is being written',
  },
  nothingYet: 'There is nothing to review yet',
  requestFailed: (reason: string): string => `The review was not started. ${reason}`,
  stateUnknown: (reason: string): string => `The state of this session's review could not be read. ${reason}`,
  gotIt: 'Got it',
  tryAgain: 'Try again',
  failed: (reason: string): string => `That did not work. ${reason}`,

  reviews: 'Reviews',
  memories: 'Memories',
  back: 'Back to the conversation',
};

export type ReviewStrings = typeof en;

export const reviewStrings: Translations<ReviewStrings> = {
  en,
  zh: {
    request: '复盘会话',
    short: '复盘',
    stages: {
      idle: '复盘会话：总结经过、决定和值得记住的内容',
      queued: '本轮结束后开始复盘',
      stalled: '复盘仍在排队，点击即可开始',
      writing: '正在撰写复盘',
    },
    nothingYet: '还没有可复盘的内容',
    requestFailed: (reason) => `复盘未能开始。${reason}`,
    stateUnknown: (reason) => `无法读取此会话的复盘状态。${reason}`,
    gotIt: '知道了',
    tryAgain: '重试',
    failed: (reason) => `操作未完成。${reason}`,

    reviews: '复盘记录',
    memories: '记忆',
    back: '返回对话',
  },
};
