import type { RequirementSource } from '../../../host/contract/requirements/items.js';
import type { Translations } from '../../foundation/language.js';

const en = {
  title: 'Acceptance criteria',
  tickedCount: (ticked: number, all: number): string => `${ticked} of ${all} ticked`,
  unmetCount: (count: number): string => `${count} reported not met`,
  hint: 'Tick off what you have checked yourself.',
  stale: 'The requirements may be out of date.',
  sources: { agent: "The agent's reading", answer: 'From your answer', person: 'Your own' } satisfies Record<
    RequirementSource,
    string
  >,
  confirmed: "The agent's reading, confirmed by you",
  carriedOver: { item: 'From an earlier request.', tick: 'Ticked for an earlier request.' },
  saysMet: 'The agent says: met',
  saysUnmet: 'The agent says: not met',
  noClaim: 'The agent has not reported on it.',
  older: (turn: number): string => `Said in turn ${turn}, before the latest of these changes.`,
  add: 'Add to feedback',
  added: 'In your feedback · Edit',
  notRead: 'The acceptance criteria could not be read.',
  notTicked: (reason: string): string => `That was not saved: ${reason}`,
  changed: 'This criterion has changed or is gone. Read the list again.',
  tryAgain: 'Try again',
};

export type CriteriaStrings = typeof en;

export const criteriaStrings: Translations<CriteriaStrings> = {
  en,
  zh: {
    title: '验收标准',
    tickedCount: (ticked, all) => `已勾选 ${ticked}/${all}`,
    unmetCount: (count) => `${count} 项报告为未满足`,
    hint: '请勾选你亲自核实过的项目。',
    stale: '需求可能已过时。',
    sources: { agent: '智能体的理解', answer: '来自你的回答', person: '你写的' },
    confirmed: '智能体的理解，你已确认',
    carriedOver: { item: '来自之前的请求。', tick: '为之前的请求勾选。' },
    saysMet: '智能体称：已满足',
    saysUnmet: '智能体称：未满足',
    noClaim: '智能体尚未报告。',
    older: (turn) => `这是第 ${turn} 轮对话时的说法，早于这里最新的改动。`,
    add: '加入意见',
    added: '已加入意见 · 编辑',
    notRead: '无法读取验收标准。',
    notTicked: (reason) => `未能保存：${reason}`,
    changed: '这条标准已被修改或删除，请重新查看列表。',
    tryAgain: '重试',
  },
};
