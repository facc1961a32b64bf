import type { Translations } from '../../foundation/language.js';

const en = {
  inConversation: 'Show in conversation',
  inChanges: 'Show in Changes',
  looking: 'Looking for its place…',
  going: 'Going there…',
  notLookedUp: 'Its place could not be looked up.',
  notShown: 'Its place could not be shown.',
  unheard: 'This page has no way to go there.',
  notInPage: 'It is not in the part of the conversation that has loaded. Try again to load more.',
  tryAgain: 'Try again',
};

export type EvidenceStrings = typeof en;

export const evidenceStrings: Translations<EvidenceStrings> = {
  en,
  zh: {
    inConversation: '在对话中查看',
    inChanges: '在改动中查看',
    looking: '正在查找出处…',
    going: '正在前往…',
    notLookedUp: '无法查找出处。',
    notShown: '无法显示出处。',
    unheard: '此页面无法跳转到该处。',
    notInPage: '已加载的对话中没有这一处，请重试以加载更多。',
    tryAgain: '重试',
  },
};
