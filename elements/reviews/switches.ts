import type { reviews } from '../../host/contract/reviews/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const reviewsSwitches: SwitchLabels<typeof reviews> = {
  reviews: {
    en: { name: 'Session reviews', description: 'Ask for a review of a session, and keep it in a searchable archive.' },
    zh: { name: '会话复盘', description: '为会话生成复盘，并保存到可搜索的记录中。' },
  },
};
