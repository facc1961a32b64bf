import type { clarify } from '../../host/contract/clarify/feature.js';
import type { SwitchLabels } from '../foundation/switch-labels.js';

export const clarifySwitches: SwitchLabels<typeof clarify> = {
  clarify: {
    en: {
      name: 'Clarification',
      description: 'A switch by the composer makes the agent ask first, and wait for your answer.',
    },
    zh: { name: '追问澄清', description: '输入框旁的开关可让智能体先提问，并等待你的回答。' },
  },
  clarifyNewSessions: {
    en: { name: 'On in new sessions', description: 'Sessions that have begun keep their own switch.' },
    zh: { name: '新会话默认开启', description: '已开始的会话保留各自的开关。' },
  },
};
