import type { Translations } from '../foundation/language.js';

const en = {
  before: 'Restore to before this turn',
  branch: "Use this branch's files",
  undo: 'Undo restore',
};

/** By the kind of target. Apart from the other strings, since a page starts with these alone. */
export const targetStrings: Translations<typeof en> = {
  en,
  zh: { before: '还原到这一轮之前', branch: '使用此分支的文件', undo: '撤销还原' },
};
