import type { Translations } from '../foundation/language.js';

const en = {
  states: {
    accepted: 'Accepted',
    acceptedWithNotes: 'Accepted with notes',
    revise: 'Revision requested',
    answered: 'Answered',
    unanswered: 'Closed without an answer',
    replaced: 'Replaced before an answer',
    waiting: 'Waiting for your review',
    setAside: 'Set aside',
  },
  ownLabel: (label: string): string => `Answered “${label}”`,
  untitled: 'Untitled plan',
  readOnly: 'Read-only',
  allPlans: 'All plans',
  close: 'Close',
  chooseRound: 'Round',
  roundOf: (number: number, total: number): string => `Round ${number} of ${total}`,
  roundCount: (count: number): string => `${count} ${count === 1 ? 'round' : 'rounds'}`,
  commentCount: (count: number): string => `${count} ${count === 1 ? 'comment' : 'comments'}`,
  file: {
    changed: 'The file has changed since. This is the text that you reviewed.',
    gone: 'The file is gone. This is the text that you reviewed.',
  },
  loadingPlans: 'Loading the plans…',
  noPlans: 'This session has no plans. They are deleted with its records.',
  listFailed: (reason: string): string => `The plans could not be read. ${reason}`,
  tryAgain: 'Try again',
};

export type RecordStrings = typeof en;

/** What the list of plans and the read-only panel say. */
export const recordStrings: Translations<RecordStrings> = {
  en,
  zh: {
    states: {
      accepted: '已接受',
      acceptedWithNotes: '已接受并附意见',
      revise: '已要求修改',
      answered: '已答复',
      unanswered: '未答复即关闭',
      replaced: '答复前已被替换',
      waiting: '等待你审阅',
      setAside: '已搁置',
    },
    ownLabel: (label) => `已答复“${label}”`,
    untitled: '未命名的计划',
    readOnly: '只读',
    allPlans: '全部计划',
    close: '关闭',
    chooseRound: '轮次',
    roundOf: (number, total) => `第 ${number} 轮，共 ${total} 轮`,
    roundCount: (count) => `${count} 轮`,
    commentCount: (count) => `${count} 条批注`,
    file: {
      changed: '文件此后已有改动。这里是你当时审阅的内容。',
      gone: '文件已不存在。这里是你当时审阅的内容。',
    },
    loadingPlans: '正在加载计划…',
    noPlans: '此会话没有计划。计划会随会话的记录一起删除。',
    listFailed: (reason) => `无法读取计划。${reason}`,
    tryAgain: '重试',
  },
};
