import { useSyncExternalStore } from 'react';
import type { Translations } from '../../../elements/foundation/language.js';
import { pageLanguage, watchPageLanguage } from './seams/page-language.js';

const en = {
  plan: (round: number | undefined, ...facts: string[]): string =>
    `Plan${round ? `, round ${round}` : ''}: ${facts.filter(Boolean).join(', ')}`,
  comments: (count: number): string => `${count} comment${count === 1 ? '' : 's'}`,
  note: 'a note',
  writing: 'being written',
  waiting: 'waiting for your review',
  stopped: 'stopped',
  failed: 'failed',
  /** A tool's error is written for the model, in English. */
  toolError: (text: string): string => text,
  notes: 'Notes on the accepted plan',
  continued: 'Plan feedback, continued',
  requirements: (state: string): string => `Requirements: ${state}`,
  read: 'read',
  recorded: (revision: number): string => `revision ${revision} recorded`,
  claimed: (met: number, all: number): string => `${met} of ${all} criteria claimed as met`,
  heldBack: 'Held back for your answer',
  notAskedAgain: 'Question not asked again',
};

export type RowStrings = typeof en;

const rowStrings: Translations<RowStrings> = {
  en,
  zh: {
    plan: (round, ...facts) => `计划${round ? `，第 ${round} 轮` : ''}：${facts.filter(Boolean).join('，')}`,
    comments: (count) => `${count} 条批注`,
    note: '附总体意见',
    writing: '正在编写',
    waiting: '等待你审阅',
    stopped: '已停止',
    failed: '失败',
    toolError: () => '调用未成功，展开可查看原因',
    notes: '接受计划时的意见',
    continued: '对计划的意见（续）',
    requirements: (state) => `需求：${state}`,
    read: '已读取',
    recorded: (revision) => `已记录第 ${revision} 版`,
    claimed: (met, all) => `声称 ${all} 项验收标准中已满足 ${met} 项`,
    heldBack: '因等待你的回答而未执行',
    notAskedAgain: '未重复提问',
  },
};

/** The words of the transcript's rows. Renders again when the page's language changes. */
export function useRowStrings(): RowStrings {
  return rowStrings[useSyncExternalStore(watchPageLanguage, pageLanguage)];
}
