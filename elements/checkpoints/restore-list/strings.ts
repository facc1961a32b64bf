import type { Concern, Obstacle } from '../../../host/contract/checkpoints/restores.js';
import type { Translations } from '../../foundation/language.js';
import { checkpointStrings, files } from '../strings.js';
import type { Group, Hold } from './selection.js';

const en = {
  ...checkpointStrings.en,
  restoreFiles: 'Restore files',
  loading: 'Comparing the files…',
  loadFailed: 'The files could not be compared.',
  nothing: 'Nothing to restore',
  staysAsIs: 'The files stay as they are',
  chosen: (count: number, total: number): string =>
    count === total ? files(total) : `${count.toLocaleString('en')} of ${files(total)}`,
  busy: 'An agent is working in this folder. Files can be restored once it has stopped.',
  headMoved: 'Git has moved to another commit since, so nothing starts ticked. Commits are never rewound.',
  gap: (turns: string, count: number, reason: string): string =>
    count === 1
      ? `Turn ${turns} has no checkpoint, so its changes stay: ${reason}.`
      : `Turns ${turns} have no checkpoint, so their changes stay: ${reason}.`,
  filter: 'Filter by path',
  noMatch: 'No path matches.',
  more: (count: number): string => `Show more (${count.toLocaleString('en')} left)`,
  groups: {
    returns: 'Comes back',
    goes: 'Goes',
    kept: 'Kept, unless you tick it',
    blocked: 'Cannot be restored',
  } satisfies Record<Group, string>,
  effects: {
    recreated: 'Was deleted',
    deleted: 'Will be deleted',
    rewritten: 'Earlier content',
    mode: (now: string, wanted: string): string => `Permissions ${now} → ${wanted}`,
    link: (target: string): string => `Link to ${target}`,
    file: 'A file again',
    folder: 'A folder again',
  },
  reworked: 'This replaces later work, which another undo can bring back.',
  ifTickedDeleted: 'Ticking deletes it.',
  reasons: {
    conflict: 'You, a program or another session changed it too.',
    overlap: 'Another session was working here at the time.',
    'no-after': "The turn's end was not saved, so this change may be yours.",
    background: 'It changed between turns while a background job ran, so this change may be yours.',
    'head-moved': 'Git has moved to another commit.',
    private: 'It is ignored, or may hold secrets.',
    'only-copy': 'It was moved here, and may be the only copy.',
    'not-saved': 'No copy was saved.',
    'not-empty': 'The folder holds other files.',
    'linked-parent': 'A folder above it is now a link.',
    'blocked-parent': 'Something else stands where its folder should be.',
    'hard-link': 'It is a hard link, shared with another file.',
    'name-collision': 'This disk cannot tell its name from another.',
    'holds-kept': 'The folder holds a file that is kept.',
    'under-kept': 'A file that is kept stands where its folder should be.',
  } satisfies Record<Concern | Obstacle | Hold, string>,
  diff: 'Diff',
  diffFailed: 'The file could not be read.',
  diffLegend: 'From the file as it is now to the file as it will be',
};

export type ListStrings = typeof en;

export const listStrings: Translations<ListStrings> = {
  en,
  zh: {
    ...checkpointStrings.zh,
    restoreFiles: '还原文件',
    loading: '正在比较文件…',
    loadFailed: '无法比较文件。',
    nothing: '没有可还原的内容',
    staysAsIs: '文件保持现状',
    chosen: (count, total) => (count === total ? `${total} 个文件` : `${total} 个文件中的 ${count} 个`),
    busy: '有智能体正在此文件夹中工作。它停止后才能还原。',
    headMoved: 'Git 此后已切换到另一个提交，因此默认不勾选任何文件。提交不会被回退。',
    gap: (turns, _count, reason) => `第 ${turns} 轮没有检查点，其改动将保留：${reason}。`,
    filter: '按路径筛选',
    noMatch: '没有匹配的路径。',
    more: (count) => `显示更多（还有 ${count} 个）`,
    groups: { returns: '将恢复', goes: '将移除', kept: '不勾选则保留', blocked: '无法还原' },
    effects: {
      recreated: '曾被删除',
      deleted: '将被删除',
      rewritten: '恢复原有内容',
      mode: (now, wanted) => `权限 ${now} → ${wanted}`,
      link: (target) => `指向 ${target} 的链接`,
      file: '恢复为文件',
      folder: '恢复为文件夹',
    },
    reworked: '将替换之后的改动，可再次撤销。',
    ifTickedDeleted: '勾选后将被删除。',
    reasons: {
      conflict: '你、其他程序或另一个会话也改动过它。',
      overlap: '当时另一个会话也在这里工作。',
      'no-after': '该轮结束时未能保存，这处改动可能是你做的。',
      background: '它是在两轮之间、后台任务运行期间改变的，这处改动可能是你做的。',
      'head-moved': 'Git 已切换到另一个提交。',
      private: '它被忽略，或可能含有机密。',
      'only-copy': '它是被移到这里的，可能是唯一的副本。',
      'not-saved': '没有保存副本。',
      'not-empty': '文件夹中还有其他文件。',
      'linked-parent': '它的上级文件夹现在是一个链接。',
      'blocked-parent': '它的文件夹位置被其他内容占用。',
      'hard-link': '它是硬链接，与另一个文件共用内容。',
      'name-collision': '此磁盘无法区分它和另一个名称。',
      'holds-kept': '文件夹中有要保留的文件。',
      'under-kept': '它的文件夹位置被一个要保留的文件占用。',
    },
    diff: '差异',
    diffFailed: '无法读取文件。',
    diffLegend: '从当前的文件到还原后的文件',
  },
};
