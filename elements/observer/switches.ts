import type { observer } from '../../host/contract/observer/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const observerSwitches: SwitchLabels<typeof observer> = {
  observer: {
    en: {
      name: 'You should know',
      description: 'A second reading of long turns points out what you may have missed. It makes extra model calls.',
    },
    zh: { name: '你应该知道', description: '在较长的任务中旁观对话，提醒你可能忽略的内容。会产生额外的模型调用。' },
  },
};
