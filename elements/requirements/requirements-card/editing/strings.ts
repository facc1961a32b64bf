import type { RequirementSource } from '../../../../host/contract/requirements/items.js';
import type { Translations } from '../../../foundation/language.js';

const en = {
  answers: 'Answers',
  sources: { agent: "Agent's reading", answer: 'Your answer', person: 'Your own' } satisfies Record<
    RequirementSource,
    string
  >,
  confirmed: 'Confirmed',
  confirm: 'Confirm',
  unconfirm: 'Take back your confirmation',
  edit: 'Edit',
  remove: 'Remove',
  restore: 'Restore',
  answer: 'Answer',
  tick: 'Tick off',
  about: (action: string, text: string): string => `${action}: ${text}`,
  addTo: (list: string): string => `Add to ${list}`,
  newIn: (list: string): string => `New item in ${list}`,
  yourAnswer: 'Your answer',
  save: 'Save',
  cancel: 'Cancel',
  claim: (isMet: boolean, turn: number): string => `The agent claims in turn ${turn}: ${isMet ? 'met' : 'not met'}.`,
  removedByYou: (count: number): string => `Removed by you (${count})`,
  told: 'Saved. The agent is told before its next step.',
  nowReads: (text: string): string => `It now reads: “${text}”`,
  isGone: 'This is no longer in the record. Saving keeps your words.',
  tooLong: (length: number, limit: number): string => `${length} characters. The limit is ${limit}.`,
  editedElsewhere: 'It was changed elsewhere, so yours is not saved yet. Save again to replace it.',
  changedMeanwhile: 'That item had just changed, so nothing was done. Read it, and try again.',
  isFull: 'This list is full. Remove an item first.',
  notSaved: (reason: string): string => `Not saved. ${reason}`,
};

export type EditingStrings = typeof en;

export const editingStrings: Translations<EditingStrings> = {
  en,
  zh: {
    answers: '问答',
    sources: { agent: '智能体的理解', answer: '你的回答', person: '你写的' },
    confirmed: '已确认',
    confirm: '确认',
    unconfirm: '撤回确认',
    edit: '编辑',
    remove: '移除',
    restore: '恢复',
    answer: '回答',
    tick: '勾选为已完成',
    about: (action, text) => `${action}：${text}`,
    addTo: (list) => `添加到“${list}”`,
    newIn: (list) => `“${list}”的新条目`,
    yourAnswer: '你的回答',
    save: '保存',
    cancel: '取消',
    claim: (isMet, turn) => `智能体在第 ${turn} 轮声称：${isMet ? '已满足' : '未满足'}。`,
    removedByYou: (count) => `你移除的条目（${count}）`,
    told: '已保存，智能体会在下一步之前得知。',
    nowReads: (text) => `现在的内容是：“${text}”`,
    isGone: '这一条已不在记录中。保存后仍会保留你写的内容。',
    tooLong: (length, limit) => `已有 ${length} 个字符，上限为 ${limit}。`,
    editedElsewhere: '这一条已在别处被修改，你的内容尚未保存。再次保存即可替换。',
    changedMeanwhile: '该条目刚刚发生了变化，操作未执行。请查看后重试。',
    isFull: '此列表已满，请先移除一项。',
    notSaved: (reason) => `未能保存。${reason}`,
  },
};
