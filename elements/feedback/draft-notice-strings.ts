import type { Translations } from '../foundation/language.js';
import { draftStrings } from './draft-strings.js';

const en = {
  ...draftStrings.en,
  discarded: 'Feedback discarded.',
  copy: 'Copy as Markdown',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  discard: 'Discard',
  undo: 'Undo',
};

export const draftNoticeStrings: Translations<typeof en> = {
  en,
  zh: {
    ...draftStrings.zh,
    discarded: '意见已丢弃。',
    copy: '复制为 Markdown',
    copied: '已复制',
    copyFailed: '复制失败',
    discard: '丢弃',
    undo: '撤销',
  },
};
