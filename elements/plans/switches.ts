import type { plans } from '../../host/contract/plans/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const plansSwitches: SwitchLabels<typeof plans> = {
  planReview: {
    en: { name: 'Plan review', description: 'Read and comment on a plan when the agent asks you to approve it.' },
    zh: { name: '计划审阅', description: '智能体请你批准计划时，可通读全文并添加批注。' },
  },
  nativePlanReview: {
    en: {
      name: 'Also in plan mode',
      description: 'Review plans from /plan the same way, in place of the built-in card.',
    },
    zh: { name: '同时用于计划模式', description: '以同样方式审阅 /plan 生成的计划，取代内置卡片。' },
  },
};
