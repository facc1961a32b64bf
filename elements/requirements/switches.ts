import type { requirements } from '../../host/contract/requirements/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const requirementsSwitches: SwitchLabels<typeof requirements> = {
  requirements: {
    en: {
      name: 'Requirements record',
      description: 'The agent writes down what it understood, and you can edit and confirm it.',
    },
    zh: { name: '需求记录', description: '智能体记下它对任务的理解，你可以编辑并确认。' },
  },
};
