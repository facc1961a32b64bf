import type { Translations } from '../../foundation/language.js';
import { accountStrings } from '../account-strings.js';

const en = {
  ...accountStrings.en,
  lostSetting: 'The saved value was lost. This is the default.',
  followInterface: 'Follow the interface',
  sentTo: (provider: string): string =>
    `Each check sends the whole context to ${provider}, including file contents and command output.`,
  range: (least: number, greatest: number): string => `Enter a whole number from ${least} to ${greatest}.`,
  topics: 'Topics',
  topicsHint:
    "None is shown again in its project. A check tells the model that project's latest 50 of a list, and no others.",
  unknownProject: 'Unknown project',
  lists: { seen: 'Seen', known: 'Known', irrelevant: 'Not relevant', unclear: 'Hard to follow' },
  refresh: 'Refresh',
  noTopics: 'Nothing here yet.',
  remove: 'Remove',
  clear: 'Clear list',
  confirm: (list: string): string => `Empty the list “${list}”? This cannot be undone.`,
  removeAll: 'Remove all',
  cancel: 'Cancel',
};

export type OptionStrings = typeof en;

export const optionStrings: Translations<OptionStrings> = {
  en,
  zh: {
    ...accountStrings.zh,
    lostSetting: '保存的值已丢失，当前显示的是默认值。',
    followInterface: '跟随界面',
    sentTo: (provider) => `每次检查都会把完整上下文发送给 ${provider}，包括文件内容和命令输出。`,
    range: (least, greatest) => `请输入 ${least} 到 ${greatest} 之间的整数。`,
    topics: '话题',
    topicsHint: '这些话题不会在所属项目中再次提醒。每次检查只把本项目各列表最近的 50 条告知模型。',
    unknownProject: '未知项目',
    lists: { seen: '已提醒', known: '已知', irrelevant: '不相关', unclear: '看不懂' },
    refresh: '刷新',
    noTopics: '暂无内容。',
    remove: '移除',
    clear: '清空列表',
    confirm: (list) => `清空“${list}”列表？此操作无法撤销。`,
    removeAll: '全部移除',
    cancel: '取消',
  },
};
