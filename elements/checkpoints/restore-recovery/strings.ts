import type { Translations } from '../../foundation/language.js';
import { checkpointStrings, files } from '../strings.js';

const en = {
  ...checkpointStrings.en,
  title: 'A restore was cut short',
  explanation: (count: number): string =>
    `It was changing ${files(count)}, and may have done only part. Nothing is lost: finish it, or undo it.`,
  finish: 'Finish',
  undo: 'Undo',
  later: 'Later',
  working: 'Changing the files…',
  failed: 'That did not finish.',
  finished: 'The restore is finished.',
  unread: 'It could not be checked whether a restore was cut short.',
};

export type RecoveryStrings = typeof en;

export const recoveryStrings: Translations<RecoveryStrings> = {
  en,
  zh: {
    ...checkpointStrings.zh,
    title: '一次还原被中断',
    explanation: (count) => `它正在改动 ${count} 个文件，可能只完成了一部分。没有内容丢失：请完成或撤销它。`,
    finish: '完成',
    undo: '撤销',
    later: '稍后',
    working: '正在改动文件…',
    failed: '操作未完成。',
    finished: '还原已完成。',
    unread: '无法检查是否有还原被中断。',
  },
};
