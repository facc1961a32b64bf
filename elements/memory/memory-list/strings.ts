import type { Translations } from '../../foundation/language.js';
import { memoryStrings } from '../strings.js';

const en = {
  ...memoryStrings.en,
  narrowed: 'This memory applies everywhere now. Other projects will lose it.',
  loading: 'Loading…',
  loadFailed: (reason: string): string => `The memories could not be loaded. ${reason}`,
  hasProblems: 'Some stored memories need your attention. See Settings → Review kit.',
  tryAgain: 'Try again',
  empty: 'No memories yet. Approve some after a review, or add one here.',
  add: 'Add memory',
  export: 'Export as Markdown',
  exportTitle: 'Memories',
  memory: 'Memory',
  scope: 'Scope',
  save: 'Save',
  cancel: 'Cancel',
  edit: 'Edit',
  delete: 'Delete',
  deleted: (text: string): string => `Deleted “${text}”`,
  addedByYou: 'Added by you',
  budget: 'What a session is given',
  otherProjects: 'Other projects',
  used: (used: string, budget: string): string => `${used} of ${budget} characters`,
  leftOutIn: (places: string[]): string => `Does not fit the budget in: ${places.join(', ')}`,
};

export type ListStrings = typeof en;

export const listStrings: Translations<ListStrings> = {
  en,
  zh: {
    ...memoryStrings.zh,
    narrowed: '这条记忆目前适用于所有项目，其他项目将失去它。',
    loading: '正在加载…',
    loadFailed: (reason) => `无法加载记忆。${reason}`,
    hasProblems: '部分已保存的记忆需要处理，请查看“设置 → 审阅工具”。',
    tryAgain: '重试',
    empty: '还没有记忆。可在复盘后批准，也可在此添加。',
    add: '添加记忆',
    export: '导出为 Markdown',
    exportTitle: '记忆',
    memory: '记忆内容',
    scope: '适用范围',
    save: '保存',
    cancel: '取消',
    edit: '编辑',
    delete: '删除',
    deleted: (text) => `已删除“${text}”`,
    addedByYou: '由你添加',
    budget: '提供给会话的记忆',
    otherProjects: '其他项目',
    used: (used, budget) => `${used} / ${budget} 字`,
    leftOutIn: (places) => `超出容量，不会提供给：${places.join('、')}`,
  },
};
