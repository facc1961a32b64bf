import type { changeReview } from '../../host/contract/change-review/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const changeReviewSwitches: SwitchLabels<typeof changeReview> = {
  changeReview: {
    en: { name: 'Change review', description: "Comment on the agent's changes and replies. Changes need checkpoints." },
    zh: { name: '改动审阅', description: '对智能体的改动和回复添加批注。查看改动需要开启检查点。' },
  },
};
