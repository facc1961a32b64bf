import { draftStrings } from '../../feedback/draft-strings.js';
import type { Translations } from '../../foundation/language.js';
import { planStrings } from '../strings.js';

const en = {
  ...draftStrings.en,
  ...planStrings.en,
  unsent: (file: string): string =>
    file ? `Your feedback on ${file} was not sent.` : 'Your feedback on the plan was not sent.',
  discarded: 'Feedback discarded.',
  copy: 'Copy as Markdown',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  discard: 'Discard',
  undo: 'Undo',
};

export const noticeStrings: Translations<typeof en> = {
  en,
  zh: {
    ...draftStrings.zh,
    ...planStrings.zh,
    unsent: (file) => (file ? `你对 ${file} 的意见尚未发送。` : '你对计划的意见尚未发送。'),
    discarded: '意见已丢弃。',
    copy: '复制为 Markdown',
    copied: '已复制',
    copyFailed: '复制失败',
    discard: '丢弃',
    undo: '撤销',
  },
};
