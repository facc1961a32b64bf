import { MAX_MEMORY_LENGTH } from '../../host/contract/memory/index.js';
import type { Translations } from '../foundation/language.js';

const memories = (count: number): string => `${count} ${count === 1 ? 'memory' : 'memories'}`;

const en = {
  offerTitle: 'Remember any of these?',
  offerHint: 'Nothing is stored until you choose. Later sessions are given what you write.',
  importedTitle: 'Lessons from dsh-thinking-review',
  firstOf: (count: number): string => `1 of ${count} waiting`,
  fromEarlier: (title: string): string => (title ? `From an earlier review of “${title}”` : 'From an earlier review'),
  fromProject: (name: string): string => `From the project ${name}`,
  unknownProject: 'Their project is unknown, so choose where each applies.',
  waiting: (count: number): string => `${count} awaiting approval`,
  tick: (number: number): string => `Remember item ${number}`,
  item: (number: number): string => `Item ${number}`,
  scopeOf: (number: number): string => `Where item ${number} applies`,
  replacesOf: (number: number): string => `What item ${number} replaces`,
  thisProject: 'This project',
  everywhere: 'Everywhere',
  chooseScope: 'Choose where…',
  noScope: 'Choose where this applies.',
  othersLoseIt: 'That memory applies everywhere now. Other projects will lose it.',
  replacesNothing: 'Add as new',
  replaces: (text: string): string => `Replace: ${text}`,
  inInstructions: (file: string, text: string): string => `Already in ${file}: “${text}”`,
  repeat: (text: string): string => `Already remembered: “${text}”`,
  similar: (text: string): string => `Like an earlier memory: “${text}”`,
  replaceIt: 'Replace it',
  blank: 'This is empty.',
  tooLong: (length: number): string => `${length} characters. The limit is ${MAX_MEMORY_LENGTH}.`,
  writeAll: 'Write all',
  writeSelected: 'Write selected',
  refuse: "Don't write",
  fold: 'Fold the candidates away',
  unfold: 'Show the candidates',
  written: (count: number): string => `${memories(count)} written.`,
  remembered: (project: string, text: string): string => `Remembered for ${project}: ${text}`,
  more: (count: number): string => `and ${count} more`,
  moreBelow: (count: number): string => `${count} more below`,
  showMemories: (count: number): string => (count === 1 ? 'Show memory' : 'Show memories'),
  proposed: 'Proposed by the agent',
  missing: (project: string, count: number): string =>
    `The folder ${project} cannot be found, so no session is given its ${count === 1 ? 'memory' : memories(count)}.`,
  parted: (folder: string, project: string, count: number): string =>
    `${folder} is no longer part of the project ${project}, so its sessions are not given that project's ${count === 1 ? 'memory' : memories(count)}.`,
  crowded: (project: string, count: number): string =>
    `The folders of ${project} now share their memories, and the size budget leaves out ${count}.`,
  refused: (count: number): string => `${count} ${count === 1 ? 'candidate' : 'candidates'} not written.`,
  leftOut: (count: number): string =>
    count === 1
      ? 'This no longer fits the size budget, so sessions in this project are not given it:'
      : `These ${count} no longer fit the size budget, so sessions in this project are not given them:`,
  gotIt: 'Got it',
  failed: (reason: string): string => `That was not saved. ${reason}`,
  offerFailed: (reason: string): string => `The memory candidates could not be read. ${reason}`,

  undo: 'Undo',
  from: (title: string): string => (title ? `From the review of “${title}”` : 'From a review'),
};

export type MemoryStrings = typeof en;

export const memoryStrings: Translations<MemoryStrings> = {
  en,
  zh: {
    offerTitle: '要记住其中哪些？',
    offerHint: '在你选择之前不会保存任何内容。写入的记忆将提供给之后的会话。',
    importedTitle: '来自 dsh-thinking-review 的经验',
    firstOf: (count) => `第 1 组，共 ${count} 组待确认`,
    fromEarlier: (title) => (title ? `来自“${title}”较早的一次复盘` : '来自较早的一次复盘'),
    fromProject: (name) => `来自项目 ${name}`,
    unknownProject: '所属项目未知，请为每一条选择适用范围。',
    waiting: (count) => `${count} 条待确认`,
    tick: (number) => `记住第 ${number} 条`,
    item: (number) => `第 ${number} 条`,
    scopeOf: (number) => `第 ${number} 条的适用范围`,
    replacesOf: (number) => `第 ${number} 条要替换的记忆`,
    thisProject: '仅此项目',
    everywhere: '所有项目',
    chooseScope: '选择范围…',
    noScope: '请选择适用范围。',
    othersLoseIt: '被替换的记忆目前适用于所有项目，其他项目将失去它。',
    replacesNothing: '作为新记忆',
    replaces: (text) => `替换：${text}`,
    inInstructions: (file, text) => `${file} 中已有：“${text}”`,
    repeat: (text) => `已经记住：“${text}”`,
    similar: (text) => `与已有记忆相近：“${text}”`,
    replaceIt: '替换它',
    blank: '内容为空。',
    tooLong: (length) => `共 ${length} 字，上限为 ${MAX_MEMORY_LENGTH} 字。`,
    writeAll: '全部写入',
    writeSelected: '写入所选',
    refuse: '不写入',
    fold: '收起候选记忆',
    unfold: '展开候选记忆',
    written: (count) => `已写入 ${count} 条记忆。`,
    remembered: (project, text) => `已为 ${project} 记住：${text}`,
    more: (count) => `另有 ${count} 条`,
    moreBelow: (count) => `下方还有 ${count} 条`,
    showMemories: () => '查看记忆',
    proposed: '由智能体提议',
    missing: (project, count) => `找不到文件夹 ${project}，它的 ${count} 条记忆不会提供给任何会话。`,
    parted: (folder, project, count) => `${folder} 已不再属于项目 ${project}，其会话不会收到该项目的 ${count} 条记忆。`,
    crowded: (project, count) => `${project} 的各个文件夹现已共用记忆，其中 ${count} 条超出了容量。`,
    refused: (count) => `${count} 条候选记忆未写入。`,
    leftOut: (count) => `以下 ${count} 条记忆超出了容量，此项目的会话不会收到：`,
    gotIt: '知道了',
    failed: (reason) => `未能保存。${reason}`,
    offerFailed: (reason) => `无法读取候选记忆。${reason}`,

    undo: '撤销',
    from: (title) => (title ? `来自“${title}”的复盘` : '来自一篇复盘'),
  },
};

/** Why a text cannot be a memory. */
export function problemOf(text: string, strings: MemoryStrings): string | undefined {
  const { length } = text.trim();
  return length === 0 ? strings.blank : length > MAX_MEMORY_LENGTH ? strings.tooLong(length) : undefined;
}
