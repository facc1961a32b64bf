import type { Obstacle } from '../checkpoints/restores.js';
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

/** Why changes are not shown, reverted or restored. */
export const changeReasons = {
  'needs-checkpoints': (): Words => ({
    en: 'This needs checkpoints, which are off. Switch them on in Settings.',
    zh: '此操作需要检查点，但检查点已关闭。请在设置中开启。',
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
