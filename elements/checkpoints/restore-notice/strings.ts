import type { Translations } from '../../foundation/language.js';
import { targetStrings } from '../button-strings.js';
import { checkpointStrings, files } from '../strings.js';

const en = {
  ...checkpointStrings.en,
  undo: targetStrings.en.undo,
  restored: (count: number): string => `Restored ${files(count)}.`,
  reverted: (count: number): string => `Reverted a change in ${files(count)}.`,
  undoing: 'Putting the files back…',
  failed: 'The restore was not undone.',
  unread: "This session's restores could not be read.",
};

export type NoticeStrings = typeof en;

export const noticeStrings: Translations<NoticeStrings> = {
  en,
  zh: {
    ...checkpointStrings.zh,
    undo: targetStrings.zh.undo,
    restored: (count) => `已还原 ${count} 个文件。`,
    reverted: (count) => `已回退 ${count} 个文件中的改动。`,
    undoing: '正在放回文件…',
    failed: '未能撤销这次还原。',
    unread: '无法读取此会话的还原记录。',
  },
};
