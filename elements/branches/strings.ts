import type { HoldReason } from '../../host/contract/branches/index.js';
import type { Translations } from '../foundation/language.js';

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

const en = {
  edit: 'Edit message',
  retry: 'Retry',
  steering: 'You also steered this turn. That is not sent again:',
  goesBack: 'You did not start that turn, so this goes back to the last message you typed.',
  dropsFeedback: 'Your feedback on the plan was not sent again. Editing the original can carry it over.',
  previous: 'Previous branch',
  next: 'Next branch',
  position: (index: number, count: number): string => `Branch ${index} of ${count}`,
  failed: (reason: string): string => `That did not work. ${reason}`,
  branchesUnknown: (reason: string): string => `The branches could not be read. Press to try again. ${reason}`,
  pagerFailed: (reason: string): string => `The branch could not be opened. ${reason}`,
  held: {
    permissions:
      "Your message was not sent, because this branch could not be given the original's permissions. Check the permission mode, then send.",
    'plan-mode':
      "Your message was not sent, because this branch could not be put in the original turn's plan mode. Check the mode, then send.",
    directory: "Your message was not sent, because this branch could not enter the original's folder.",
    'composer-command': 'Your command was not run, because it works only from the composer.',
    'missing-command': 'Your command was not run, because this session does not have it.',
    'failed-command': 'Your command failed.',
  } satisfies Record<HoldReason, string>,
  heldImages: (count: number): string => `Attach its ${counted(count, 'image')} again.`,
  copy: 'Copy text',
  copied: 'Copied',
  copyFailed: 'Could not copy',
  dismiss: 'Got it',
};

export type BranchStrings = typeof en;

export const branchStrings: Translations<BranchStrings> = {
  en,
  zh: {
    edit: '编辑消息',
    retry: '重试',
    steering: '你在这一轮中途还有补充，以下内容不会重新发送：',
    goesBack: '那一轮不是由你发起的，因此回到你输入的上一条消息。',
    dropsFeedback: '你对计划的意见没有重新发送。编辑原消息时可以带上它。',
    previous: '上一个分支',
    next: '下一个分支',
    position: (index, count) => `第 ${index} 个分支，共 ${count} 个`,
    failed: (reason) => `操作未完成。${reason}`,
    branchesUnknown: (reason) => `无法读取分支，点击重试。${reason}`,
    pagerFailed: (reason) => `无法打开该分支。${reason}`,
    held: {
      permissions: '消息尚未发送：无法让此分支沿用原会话的权限。请确认权限模式后再发送。',
      'plan-mode': '消息尚未发送：无法让此分支沿用原来那一轮的计划模式。请确认模式后再发送。',
      directory: '消息尚未发送：此分支无法进入原会话的文件夹。',
      'composer-command': '命令未运行：它只能在输入框中运行。',
      'missing-command': '命令未运行：此会话没有这条命令。',
      'failed-command': '命令运行失败。',
    },
    heldImages: (count) => `请重新添加其中的 ${count} 张图片。`,
    copy: '复制文字',
    copied: '已复制',
    copyFailed: '复制失败',
    dismiss: '知道了',
  },
};
