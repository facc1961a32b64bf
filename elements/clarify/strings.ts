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
  waitingOnPlan: 'Waiting for your word on the plan',
  planHint: 'The plan was not accepted. Send a message to let the agent go on.',
  waitUnknown: (reason: string): string => `Could not tell whether the agent is waiting. Press to try again. ${reason}`,
  useDefaults: 'Use defaults',
  notHeld: (count: number): string => (count === 1 ? '1 job not held' : `${count} jobs not held`),
  cannotHold: 'Background work that has already begun cannot be held, and may still change files:',
  releaseFailed: (reason: string): string => `The agent is still waiting. ${reason}`,
};

export type ClarifyStrings = typeof en;

export const clarifyStrings: Translations<ClarifyStrings> = {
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
    waitingOnPlan: '等待你对计划的答复',
    planHint: '计划尚未被接受。发送一条消息即可让智能体继续。',
    waitUnknown: (reason) => `无法得知智能体是否在等待，点击重试。${reason}`,
    useDefaults: '使用默认值',
    notHeld: (count) => `${count} 个任务未暂停`,
    cannotHold: '已经开始的后台任务无法暂停，仍可能改动文件：',
    releaseFailed: (reason) => `智能体仍在等待。${reason}`,
  },
};
