import type { Translations } from '../../foundation/language.js';

const en = {
  title: (count: number): string => (count === 1 ? 'The agent has a question' : `The agent has ${count} questions`),
  other: 'Something else',
  ownAnswer: 'Your answer',
  several: 'Choose any that apply.',
  submit: 'Send answer',
  submitAll: 'Send answers',
  sending: 'Sending…',
  dismiss: 'Close without answering',
  needsAnswer: 'Choose or write an answer first.',
  skips: (count: number): string => `${count} unanswered will be skipped.`,
  sendFailed: (reason: string): string => `The agent was not told. ${reason}`,
  readFailed: (reason: string): string => `Could not check whether the agent has a question. ${reason}`,
  tryAgain: 'Try again',
};

export type QuestionStrings = typeof en;

export const questionStrings: Translations<QuestionStrings> = {
  en,
  zh: {
    title: (count) => (count === 1 ? '智能体有一个问题' : `智能体有 ${count} 个问题`),
    other: '其他',
    ownAnswer: '你的回答',
    several: '可多选。',
    submit: '发送回答',
    submitAll: '发送回答',
    sending: '正在发送…',
    dismiss: '关闭，不作回答',
    needsAnswer: '请先选择或填写回答。',
    skips: (count) => `未回答的 ${count} 个问题将被跳过。`,
    sendFailed: (reason) => `未能告知智能体。${reason}`,
    readFailed: (reason) => `无法查看智能体是否有问题。${reason}`,
    tryAgain: '重试',
  },
};
