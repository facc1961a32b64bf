import type { Translations } from '../../foundation/language.js';
import { checkpointStrings } from '../strings.js';

const en = {
  ...checkpointStrings.en,
  titles: {
    before: 'Restore to before this turn?',
    branch: "Use this branch's files?",
    undo: 'Undo the restore?',
  },
  intros: {
    before: 'What this turn and later ones changed is put back. The conversation stays, and the agent is told.',
    branch: 'The files become as this branch left them. The conversation stays, and the agent is told.',
    undo: 'The files become as they were before the restore. Your own later edits are kept unless you tick them.',
  },
  restore: 'Restore',
  restoring: 'Restoring…',
  failed: 'The restore did not finish.',
};

export type RestoreDialogStrings = typeof en;

export const restoreDialogStrings: Translations<RestoreDialogStrings> = {
  en,
  zh: {
    ...checkpointStrings.zh,
    titles: { before: '还原到这一轮之前？', branch: '使用此分支的文件？', undo: '撤销这次还原？' },
    intros: {
      before: '这一轮及之后各轮对文件的改动将被撤回。对话保持不变，智能体会得到通知。',
      branch: '文件将变为此分支留下的样子。对话保持不变，智能体会得到通知。',
      undo: '文件将回到还原之前的样子。你此后做的修改，不勾选则保留。',
    },
    restore: '还原',
    restoring: '正在还原…',
    failed: '还原未完成。',
  },
};
