import type { Words } from './words.js';

/** Why a memory, a requirement, a review or a note was not read or changed. */
export const recordReasons = {
  'memory-deleted': (): Words => ({ en: 'This memory has been deleted.', zh: '这条记忆已被删除。' }),
  'memories-deleted': (): Words => ({ en: 'These memories have been deleted.', zh: '这些记忆已被删除。' }),
  'candidates-gone': (): Words => ({
    en: 'These candidates can no longer be brought back.',
    zh: '这些候选记忆已无法找回。',
  }),
  'undo-gone': (): Words => ({ en: 'This can no longer be undone.', zh: '此操作已无法撤销。' }),
  'text-too-long': ({ limit }: { limit: number }): Words => ({
    en: `The text is over ${limit} characters. Shorten it.`,
    zh: `文本超过 ${limit} 个字符。请缩短后重试。`,
  }),
  'list-full': ({ limit }: { limit: number }): Words => ({
    en: `A list holds at most ${limit} items. Remove one first.`,
    zh: `每个列表最多 ${limit} 条。请先移除一条。`,
  }),
  'goal-stays': (): Words => ({ en: 'The goal can be edited, but not removed.', zh: '目标可以修改，但不能移除。' }),
  'own-words': (): Words => ({
    en: 'Your own words are always confirmed. Edit or remove them instead.',
    zh: '你自己写的内容始终视为已确认。请改为编辑或移除它。',
  }),
  'review-deleted': (): Words => ({ en: 'This review has been deleted.', zh: '这篇复盘已被删除。' }),
  'unknown-model': ({ model }: { model: string }): Words => ({
    en: `The model ${model} is not configured. Choose another.`,
    zh: `模型 ${model} 未配置。请换一个模型。`,
  }),
  'no-endpoint': (): Words => ({ en: 'No model endpoint is set.', zh: '尚未设置模型接口地址。' }),
  'daily-cap': (): Words => ({
    en: "Today's calls are used up. Raise the limit in Settings, or wait until tomorrow.",
    zh: '今天的调用次数已用完。请在设置中提高上限，或等到明天。',
  }),
  'child-not-observed': (): Words => ({ en: 'Child agents are not observed.', zh: '观察者不检查子智能体。' }),
};
