import type { memory } from '../../host/contract/memory/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const memorySwitches: SwitchLabels<typeof memory> = {
  memory: {
    en: { name: 'Memory', description: 'Give later sessions the memories that you approve after a review.' },
    zh: { name: '记忆', description: '把你在复盘后批准的记忆提供给之后的会话。' },
  },
};
