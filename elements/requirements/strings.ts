import type { RequirementList } from '../../host/contract/requirements/index.js';
import type { Translations } from '../foundation/language.js';

const en = {
  name: 'Requirements',
  caption: "The agent's understanding. You have not confirmed it.",
  editableCaption: "The agent's understanding. It cannot change what you confirm or write.",
  revision: (revision: number): string => `Revision ${revision}`,
  stale: 'Out of date',
  staleHint: 'You have asked or answered something since this was written.',
  goal: 'Goal',
  lists: {
    deliverables: 'Deliverables',
    inScope: 'In scope',
    outOfScope: 'Out of scope',
    constraints: 'Constraints',
    acceptance: 'Done when',
    assumptions: 'Assumptions',
    questions: 'Open questions',
  } satisfies Record<RequirementList, string>,
  added: 'New',
  removed: 'Removed',
  changes: (since: number, added: number, removed: number): string =>
    added + removed === 0
      ? `No change since revision ${since}`
      : `Since revision ${since}: ${added} new, ${removed} removed`,
  correct: 'Correct this',
  correction: (revision: number): string => `Correction to your recorded requirements (revision ${revision}): `,
  outOfSight:
    'Your correction is started in the composer, which returns once you have answered or dismissed the question.',
  loadFailed: (reason: string): string => `The record could not be read. ${reason}`,
  tryAgain: 'Try again',
};

export type RequirementStrings = typeof en;

export const requirementStrings: Translations<RequirementStrings> = {
  en,
  zh: {
    name: '需求',
    caption: '这是智能体的理解，并非你的确认。',
    editableCaption: '这是智能体的理解。你确认或写下的内容，它无法更改。',
    revision: (revision) => `第 ${revision} 版`,
    stale: '已过时',
    staleHint: '记录之后，你又提出了新的请求或作出了回答。',
    goal: '目标',
    lists: {
      deliverables: '交付物',
      inScope: '范围内',
      outOfScope: '范围外',
      constraints: '约束',
      acceptance: '验收标准',
      assumptions: '假设',
      questions: '待确认的问题',
    },
    added: '新增',
    removed: '已移除',
    changes: (since, added, removed) =>
      added + removed === 0 ? `与第 ${since} 版相同` : `相比第 ${since} 版：新增 ${added} 项，移除 ${removed} 项`,
    correct: '更正',
    correction: (revision) => `更正你记录的需求（第 ${revision} 版）：`,
    outOfSight: '更正内容已写入输入框。回答或关闭当前问题后即可继续编辑。',
    loadFailed: (reason) => `无法读取需求记录。${reason}`,
    tryAgain: '重试',
  },
};
