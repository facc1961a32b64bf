import type { branches } from '../../host/contract/branches/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const branchesSwitches: SwitchLabels<typeof branches> = {
  branches: {
    en: { name: 'Edit and retry', description: 'Redo a message or a turn in a new branch, and move between branches.' },
    zh: { name: '编辑与重试', description: '在新分支中重做一条消息或一轮对话，并在分支之间切换。' },
  },
};
