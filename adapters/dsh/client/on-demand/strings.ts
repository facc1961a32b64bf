import type { Translations } from '../../../../elements/foundation/language.js';

const en = {
  loading: 'Loading…',
  unreachable: 'This part of the review kit could not be loaded. Check that DSH is running, then try again.',
  outdated: 'The review kit was updated after this page opened. Reload the page. If this message stays, restart DSH.',
  tryAgain: 'Try again',
  reload: 'Reload page',
  cancel: 'Cancel',
  planWaits: 'A plan is waiting for your review.',
  answerPlainly: 'Answer without the panel',
};

export type OnDemandStrings = typeof en;

export const onDemandStrings: Translations<OnDemandStrings> = {
  en,
  zh: {
    loading: '正在加载…',
    unreachable: '无法加载审阅工具的这一部分。请确认 DSH 正在运行，然后重试。',
    outdated: '本页面打开后，审阅工具已更新。请刷新页面；如果仍显示此消息，请重启 DSH。',
    tryAgain: '重试',
    reload: '刷新页面',
    cancel: '取消',
    planWaits: '有一份计划等待你审阅。',
    answerPlainly: '不使用面板直接回答',
  },
};
