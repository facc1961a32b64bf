import type { SkipReason } from '../../host/contract/checkpoints/states.js';
import type { GapReason } from '../../host/contract/checkpoints/turns.js';
import type { Translations } from '../foundation/language.js';

export const files = (count: number): string => `${count.toLocaleString('en')} file${count === 1 ? '' : 's'}`;

const en = {
  tryAgain: 'Try again',
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  /** Each ends a sentence such as "This turn has no checkpoint: …". */
  gaps: {
    'no-folder': 'the session has no folder',
    remote: "the session's files are on another machine",
    home: 'the folder is your home folder, or holds it',
    'too-many-files': 'the folder holds more than 200,000 files',
    'too-large': 'the folder holds more than 1 GiB',
    'disk-full': 'less than 2 GiB of disk is free',
    'store-full': 'the space for checkpoints is full',
    'too-slow': 'saving the files took too long',
    failed: 'the files could not be saved',
    'not-taken': 'checkpoints were not on at the time',
    pruned: 'older checkpoints have been removed',
    cleared: "the project's checkpoints were cleared",
    moved: 'the session was in another folder at the time',
  } satisfies Record<GapReason, string>,
  skipped: {
    ignored: 'Ignored files are not saved.',
    secret: 'Files that may hold secrets are not saved.',
    dependencies: 'Installed packages are not saved.',
    'kit-data': "The kit's own data is not saved.",
    'too-large': 'Files over 10 MiB are not saved.',
    special: 'Only files, links and folders are saved.',
    unreadable: 'It could not be read.',
    'other-mount': 'It is on another disk.',
    unstable: 'It kept changing while it was read.',
  } satisfies Record<SkipReason, string>,
  refused: (reason: string): string => `This folder gets no checkpoints: ${reason}.`,
  noCheckpoint: (turns: number, reason: string): string =>
    `${turns === 1 ? 'This turn has' : `The ${turns} turns up to here have`} no checkpoint: ${reason}.`,
  kept: (count: number): string => `Kept ${files(count)} as ${count === 1 ? 'it was' : 'they were'}.`,
  undone: 'The restore was undone.',
};

/** What the elements of checkpoints share. */
export type CheckpointStrings = typeof en;

export const checkpointStrings: Translations<CheckpointStrings> = {
  en,
  zh: {
    tryAgain: '再试一次',
    cancel: '取消',
    dismiss: '关闭',
    gaps: {
      'no-folder': '该会话没有文件夹',
      remote: '该会话的文件在另一台机器上',
      home: '该文件夹是你的主目录，或包含主目录',
      'too-many-files': '该文件夹的文件超过 200,000 个',
      'too-large': '该文件夹的内容超过 1 GiB',
      'disk-full': '磁盘可用空间不足 2 GiB',
      'store-full': '检查点的存储空间已满',
      'too-slow': '保存文件用时过长',
      failed: '文件未能保存',
      'not-taken': '当时未开启检查点',
      pruned: '较早的检查点已被清理',
      cleared: '该项目的检查点已被清除',
      moved: '当时会话在另一个文件夹中',
    },
    skipped: {
      ignored: '被忽略的文件不会保存。',
      secret: '可能含有机密的文件不会保存。',
      dependencies: '已安装的依赖包不会保存。',
      'kit-data': '审阅工具自身的数据不会保存。',
      'too-large': '超过 10 MiB 的文件不会保存。',
      special: '只保存文件、链接和文件夹。',
      unreadable: '无法读取它。',
      'other-mount': '它在另一个磁盘上。',
      unstable: '读取期间它一直在变化。',
    },
    refused: (reason) => `此文件夹不保存检查点：${reason}。`,
    noCheckpoint: (turns, reason) => `${turns === 1 ? '这一轮' : `到此为止的 ${turns} 轮`}没有检查点：${reason}。`,
    kept: (count) => `${count} 个文件保持原样。`,
    undone: '这次还原已撤销。',
  },
};
