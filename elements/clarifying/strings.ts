import type { Translations } from '../foundation/language.js';

const en = {
  name: 'Follow-up clarification',
  short: 'Clarification',
  hint: (isOn: boolean): string =>
    isOn
      ? 'Clarification is on: the agent asks when unsure, and changes nothing until you answer.'
      : 'Clarification is off. Switch it on to have the agent ask before it acts.',
  loadFailed: (reason: string): string => `The switch could not be read. ${reason}`,
  saveFailed: (reason: string): string => `The switch was not saved. ${reason}`,
  waiting: 'Waiting for your answer',
  useDefaults: 'Use defaults',
  releaseFailed: (reason: string): string => `The agent is still waiting. ${reason}`,
};

export const clarifyStrings: Translations<typeof en> = {
  en,
  zh: {
    name: '追问澄清',
    short: '追问澄清',
    hint: (isOn) =>
      isOn
        ? '追问澄清已开启：智能体拿不准时会先提问，在你回答前不做任何改动。'
        : '追问澄清已关闭。开启后，智能体会先问清楚再动手。',
    loadFailed: (reason) => `无法读取开关状态。${reason}`,
    saveFailed: (reason) => `开关未能保存。${reason}`,
    waiting: '等待你的回答',
    useDefaults: '使用默认值',
    releaseFailed: (reason) => `智能体仍在等待。${reason}`,
  },
};
