import type { checkpoints } from '../../host/contract/checkpoints/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const checkpointsSwitches: SwitchLabels<typeof checkpoints> = {
  checkpoints: {
    en: {
      name: 'Checkpoints',
      description: "Save the project's files around each turn, so that you can restore them.",
    },
    zh: { name: '检查点', description: '在每轮对话前后保存项目文件，以便随时还原。' },
  },
};
