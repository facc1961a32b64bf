import type { Obstacle } from '../checkpoints/restores.js';
import type { FolderRefusal } from '../checkpoints/turns.js';
import type { Words } from './words.js';

export const OBSTACLE_WORDS: Record<Obstacle, Words> = {
  'not-saved': { en: 'no checkpoint holds it', zh: '没有检查点保存过它' },
  'not-empty': { en: 'it is a folder that holds other files', zh: '它是含有其他文件的文件夹' },
  'linked-parent': { en: 'a folder above it is now a link', zh: '它的上级文件夹现在是链接' },
  'blocked-parent': { en: 'a file stands where its folder was', zh: '它原来的文件夹位置上现在是一个文件' },
  'hard-link': { en: 'it is a hard link, so it has other names too', zh: '它是硬链接，还有其他名称' },
  'name-collision': {
    en: 'this disk takes another name there for the same one',
    zh: '此磁盘把那里的另一个名称视为同名',
  },
};

const REFUSAL_WORDS: Record<FolderRefusal, Words> = {
  'no-folder': { en: 'the session has no folder', zh: '此会话没有文件夹' },
  remote: { en: "the session's files are on another machine", zh: '此会话的文件在另一台机器上' },
  home: { en: 'the folder is your home folder, or holds it', zh: '该文件夹是你的主目录，或包含主目录' },
  'too-many-files': { en: 'the folder holds too many files', zh: '该文件夹中的文件过多' },
  'too-large': { en: 'the files in the folder are too large in all', zh: '该文件夹中的文件总量过大' },
  'disk-full': { en: 'too little of the disk is free', zh: '磁盘可用空间不足' },
};

/** Why changes are not shown, reverted or restored. */
export const changeReasons = {
  'needs-checkpoints': (): Words => ({
    en: 'This needs checkpoints, which are off. Switch them on in Settings.',
    zh: '此操作需要检查点，但检查点已关闭。请在设置中开启。',
  }),
  'folder-refused': ({ refusal }: { refusal: FolderRefusal }): Words => ({
    en: `Checkpoints cannot be used here: ${REFUSAL_WORDS[refusal].en}.`,
    zh: `无法使用检查点：${REFUSAL_WORDS[refusal].zh}。`,
  }),
  'folder-gone': ({ path }: { path: string }): Words => ({
    en: `The folder ${path} is gone, or cannot be opened. Put it back to use its checkpoints.`,
    zh: `文件夹 ${path} 已不存在或无法打开。恢复该文件夹后才能使用它的检查点。`,
  }),
  'folder-moved': ({ path, target }: { path: string; target: string }): Words => ({
    en: `${path} now leads to ${target}, where its checkpoints were not taken.`,
    zh: `${path} 现在指向 ${target}，而它的检查点不是在那里创建的。`,
  }),
  'folder-reserved': ({ path }: { path: string }): Words => ({
    en: `${path} gets no checkpoints: it holds the data of git, the kit or its runtime.`,
    zh: `${path} 存放着 git、审阅工具或运行环境的数据，因此不会为它创建检查点。`,
  }),
  'no-checkpoints': ({ path }: { path: string }): Words => ({
    en: `There are no checkpoints of ${path}. They may have been cleared already.`,
    zh: `${path} 没有检查点，可能已被清除。`,
  }),
  'no-turn': ({ turn }: { turn: number }): Words => ({
    en: `This session has no turn ${turn}.`,
    zh: `此会话没有第 ${turn} 轮。`,
  }),
  'no-turns': (): Words => ({ en: 'This session has no turn yet.', zh: '此会话还没有对话。' }),
  'no-approval': (): Words => ({ en: 'This session has no approved plan.', zh: '此会话没有已批准的计划。' }),
  'no-earlier-review': (): Words => ({ en: 'This session has no earlier review.', zh: '此会话此前没有审阅过改动。' }),
  'change-stale': ({ path }: { path: string }): Words => ({
    en: `The change to ${path} is no longer the one that was shown. Look at it again.`,
    zh: `${path} 的改动已与显示的不同。请重新查看。`,
  }),
  'no-lines': ({ path }: { path: string }): Words => ({
    en: `${path} has no lines that can be reverted. Revert the whole file.`,
    zh: `${path} 没有可单独回退的行。请回退整个文件。`,
  }),
  'changed-since': ({ path }: { path: string }): Words => ({
    en: `${path} has changed since, so nothing was changed.`,
    zh: `${path} 此后又有改动，因此操作未执行。`,
  }),
  'preview-expired': (): Words => ({
    en: 'The list of files is out of date, so nothing was changed. Check the list again.',
    zh: '文件列表已过期，因此未做任何改动。请重新核对列表。',
  }),
  'preview-used': (): Words => ({
    en: 'This list of files has been used for a restore already, so nothing was changed. Check the list again.',
    zh: '这份文件列表已用于一次还原，因此未做任何改动。请重新核对列表。',
  }),
  'changed-after-preview': ({ path }: { path: string }): Words => ({
    en: `${path} has changed since the files were listed, so nothing was changed. Check the list again.`,
    zh: `${path} 在文件列出之后又有变化，因此未做任何改动。请重新核对列表。`,
  }),
  'agent-went-on': (): Words => ({
    en: 'The agent has changed more files since they were listed, so nothing was changed. Check the list again.',
    zh: '智能体在文件列出之后又有新的改动，因此未做任何改动。请重新核对列表。',
  }),
  'changed-meanwhile': ({ path }: { path: string }): Words => ({
    en: `Another program may be changing ${path}.`,
    zh: `可能有其他程序正在修改 ${path}。`,
  }),
  'restore-unfinished': (): Words => ({
    en: 'That restore was cut short. Finish or undo it first; a reload offers both again.',
    zh: '那次还原被中断。请先完成或撤销它；刷新页面即可重新选择。',
  }),
  'restore-open': ({ path }: { path: string }): Words => ({
    en: `A restore of ${path} has not ended. Finish or undo it first, in a session of that folder.`,
    zh: `${path} 有一次还原尚未结束。请先在该文件夹的会话中完成或撤销它。`,
  }),
  'no-restore': (): Words => ({
    en: 'That restore is no longer recorded. It may have been cleared.',
    zh: '已没有那次还原的记录，它可能已被清除。',
  }),
  'restore-too-old': (): Words => ({
    en: 'That restore is too old to be undone.',
    zh: '那次还原时间过久，已无法撤销。',
  }),
  'already-finished': (): Words => ({ en: 'That restore has already been finished.', zh: '那次还原已经完成。' }),
  'already-undone': (): Words => ({ en: 'That restore has already been undone.', zh: '那次还原已经撤销。' }),
  'journal-damaged': (): Words => ({
    en: 'The journal of that restore is damaged, so it can be neither finished nor undone. The files stay as they are.',
    zh: '那次还原的日志已损坏，既无法完成也无法撤销。文件保持现状。',
  }),
  blocked: ({ path, obstacle }: { path: string; obstacle: Obstacle }): Words => ({
    en: `${path} cannot be restored: ${OBSTACLE_WORDS[obstacle].en}. No file was changed.`,
    zh: `无法还原 ${path}：${OBSTACLE_WORDS[obstacle].zh}。未做任何改动。`,
  }),
};
