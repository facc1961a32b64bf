import type { Translations } from '../foundation/language.js';

const en = {
  risks: {
    pageOnly: 'Your feedback could not be stored, and would not survive a reload. Copy it to be safe.',
    browserOnly:
      'Your latest words are only in this browser, and are not backed up yet. Trying again. Copy them if the app may restart at another address.',
    unreadable:
      'Some feedback stored in this browser is damaged, or from a newer version of the kit. It is not shown, and was left as it is.',
  },
};

/** What is said while a draft is not safely stored. */
export const draftStrings: Translations<typeof en> = {
  en,
  zh: {
    risks: {
      pageOnly: '意见未能保存，刷新页面后会丢失。建议先复制一份。',
      browserOnly: '最新写下的内容只在此浏览器中，尚未备份，正在重试。如果应用可能换一个地址重启，请先复制一份。',
      unreadable: '此浏览器中有部分意见已损坏，或来自更新版本的审阅工具。这些意见未显示，也未被改动。',
    },
  },
};
