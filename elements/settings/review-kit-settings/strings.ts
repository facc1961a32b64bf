import type { RecordKind } from '../../../host/contract/settings/gone-sessions.js';
import type { ImportKind } from '../../../host/contract/originals/index.js';
import type { KeptFile } from '../../../host/contract/status.js';
import type { Translations } from '../../foundation/language.js';
import { SETTINGS_TITLE } from '../title.js';

const en = {
  title: SETTINGS_TITLE.en,
  loading: 'Loading settings…',
  loadFailed: (reason: string): string => `Settings could not be loaded. ${reason}`,
  saveFailed: (reason: string): string => `The change was not saved. ${reason}`,
  tryAgain: 'Try again',
  disk: 'Disk use',
  imported: 'Imported from other plugins',
  importedHint: 'These are copies. The files that they came from are unchanged.',
  importKinds: {
    planSettings: 'Plan review settings',
    observerSettings: 'You should know settings',
    clarify: 'Sessions with clarification on',
    requirements: 'Requirements records',
    topics: 'Seen and Known topics',
    notes: 'You should know notes',
    reviews: 'Session reviews',
    lessons: 'Lessons, offered for your approval under Reviews › Memories',
  } satisfies Record<ImportKind, string>,
  importsFailed: (reason: string): string => `What was imported could not be read. ${reason}`,
  keptFile: {
    damaged: 'A damaged file was set aside. What could be read of it is still in use. The file as it was:',
    merged: 'A conflicted copy of your memories was merged into them. The copy as it was:',
    'unused-copy': 'A copy of a record, perhaps from a sync tool, is not used:',
  } satisfies Record<KeptFile['kind'], string>,
  dismiss: 'Dismiss',
  gone: {
    title: 'Deleted sessions',
    hint: 'These sessions are gone, and the kit still has their records. Archived reviews and memories are not affected.',
    kinds: {
      plans: 'Plans',
      drafts: 'Drafts',
      requirements: 'Requirements',
      notes: 'Notes',
      candidates: 'Memory candidates',
      state: 'Session state',
    } satisfies Record<RecordKind, string>,
    delete: 'Delete',
    deleteAll: 'Delete all',
    confirm: (count: number): string =>
      `Delete the records of ${count === 1 ? 'this session' : `these ${count} sessions`}? This cannot be undone.`,
    deleteForGood: 'Delete permanently',
    cancel: 'Cancel',
    deleted: (count: number): string => `Deleted the records of ${count === 1 ? '1 session' : `${count} sessions`}.`,
    listFailed: (reason: string): string => `Deleted sessions could not be looked for. ${reason}`,
    deleteFailed: (reason: string): string => `Not everything was deleted. ${reason}`,
  },
  status: 'Status',
  found: 'Found',
  missing: 'Missing',
  copy: 'Copy status report',
  copied: 'Copied',
  copyFailed: 'Could not copy',
};

export type SettingsStrings = typeof en;

export const settingsStrings: Translations<SettingsStrings> = {
  en,
  zh: {
    title: SETTINGS_TITLE.zh,
    loading: '正在加载设置…',
    loadFailed: (reason) => `无法加载设置。${reason}`,
    saveFailed: (reason) => `更改未保存。${reason}`,
    tryAgain: '重试',
    disk: '磁盘占用',
    imported: '从其他插件导入',
    importedHint: '导入的是副本，原文件保持不变。',
    importKinds: {
      planSettings: '计划审阅的设置',
      observerSettings: '“你应该知道”的设置',
      clarify: '开启了追问澄清的会话',
      requirements: '需求记录',
      topics: '已提醒和已知的话题',
      notes: '“你应该知道”的提醒',
      reviews: '会话复盘',
      lessons: '经验，请在“复盘记录 › 记忆”中确认',
    },
    importsFailed: (reason) => `无法读取导入记录。${reason}`,
    keptFile: {
      damaged: '有一个文件已损坏，其中能读出的内容仍在使用。原文件已另存为：',
      merged: '已合并记忆的一份冲突副本。副本已另存为：',
      'unused-copy': '这份记录副本可能来自同步工具，未被使用：',
    },
    dismiss: '不再提示',
    gone: {
      title: '已删除的会话',
      hint: '这些会话已不存在，但相关记录仍保留着。已归档的复盘和记忆不受影响。',
      kinds: {
        plans: '计划',
        drafts: '草稿',
        requirements: '需求',
        notes: '提醒',
        candidates: '候选记忆',
        state: '会话状态',
      },
      delete: '删除',
      deleteAll: '全部删除',
      confirm: (count) => `删除${count === 1 ? '此会话' : `这 ${count} 个会话`}的记录？此操作无法撤销。`,
      deleteForGood: '永久删除',
      cancel: '取消',
      deleted: (count) => `已删除 ${count} 个会话的记录。`,
      listFailed: (reason) => `无法查找已删除的会话。${reason}`,
      deleteFailed: (reason) => `未能全部删除。${reason}`,
    },
    status: '状态',
    found: '已找到',
    missing: '缺失',
    copy: '复制状态报告',
    copied: '已复制',
    copyFailed: '复制失败',
  },
};
