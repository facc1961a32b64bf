import type { Words } from './words.js';

/** The steps that a runtime may refuse. */
export const branchSteps = {
  'unreadable-image': ({ name }: { name: string }): Words => ({
    en: `The image ${name} could not be read. Remove it, or try again.`,
    zh: `无法读取图片 ${name}。请移除它或重试。`,
  }),
  'unknown-session-model': (): Words => ({
    en: "The session's model is unknown. Choose one, or try again.",
    zh: '无法确定此会话的模型。请选择一个模型或重试。',
  }),
  'unknown-branch-model': ({ model }: { model: string }): Words => ({
    en: `The model ${model} is unknown. Choose another.`,
    zh: `无法识别模型 ${model}。请换一个模型。`,
  }),
  'unusable-model': ({ model }: { model: string }): Words => ({
    en: `The branch could not use the model ${model}. Choose another.`,
    zh: `分支无法使用模型 ${model}。请换一个模型。`,
  }),
  'not-forked': (): Words => ({
    en: 'The session could not be forked. Try again.',
    zh: '无法从此会话创建分支。请重试。',
  }),
  'not-prepared': (): Words => ({
    en: "The branch could not be given the session's settings. Try again.",
    zh: '无法将会话的设置应用到分支。请重试。',
  }),
  'not-taken': (): Words => ({
    en: 'The branch did not take the message. Try again.',
    zh: '分支未能接收这条消息。请重试。',
  }),
};

/** Why an edit or a retry did not start. */
export const branchReasons = {
  ...branchSteps,
  'child-session': (): Words => ({
    en: 'This session belongs to a child agent, so there is nothing of yours to send again.',
    zh: '此会话属于子智能体，因此没有可以重新发送的消息。',
  }),
  'remove-images': ({ model }: { model: string }): Words => ({
    en: `${model} cannot read images. Remove them or choose another model.`,
    zh: `${model} 无法读取图片。请移除图片或换一个模型。`,
  }),
  'earlier-images': ({ model }: { model: string }): Words => ({
    en: `${model} cannot read images. Earlier turns hold some, so choose another model.`,
    zh: `${model} 无法读取图片，而之前的对话中含有图片。请换一个模型。`,
  }),
  'no-image': (): Words => ({ en: 'The message has no such image.', zh: '这条消息中没有该图片。' }),
  'restored-first': (): Words => ({
    en: 'The files were restored first, and then the branch failed.',
    zh: '文件已先行还原，但随后创建分支失败。',
  }),
  'restored-elsewhere': (): Words => ({
    en: 'The files were restored for another starting point. Undo that first.',
    zh: '文件已按另一个起点还原。请先撤销那次还原。',
  }),
};
