import type { ErrorCode } from '../error-codes.js';
import { COMMON_WORDS } from './common-codes.js';
import type { Words } from './words.js';

/** What each code means, for an error whose params name no reason. */
export const CODE_WORDS: Record<ErrorCode, Words> = {
  ...COMMON_WORDS,
  BRANCH_NO_MESSAGE: {
    en: 'This session no longer has that message. Reload the page.',
    zh: '此会话中已没有这条消息。请刷新页面。',
  },
  BRANCH_NOT_TYPED: {
    en: 'You did not type this message, so there is nothing of yours to send again.',
    zh: '这条消息不是你输入的，因此无法重新发送。',
  },
  BRANCH_EMPTY: { en: 'The message is empty.', zh: '消息为空。' },
  BRANCH_IMAGE_REFUSED: {
    en: 'This model cannot read images. Choose another model.',
    zh: '此模型无法读取图片。请换一个模型。',
  },
  BRANCH_FAILED: { en: 'The branch could not be made. Try again.', zh: '无法创建分支。请重试。' },
  CHANGE_STALE: {
    en: 'The change is no longer the one that was shown. Look at it again.',
    zh: '这处改动已与显示的不同。请重新查看。',
  },
  CHANGE_NOT_TEXT: {
    en: 'This file has no lines that can be reverted. Revert the whole file.',
    zh: '此文件没有可单独回退的行。请回退整个文件。',
  },
  CHECKPOINT_MISSING: { en: 'There is no checkpoint for this.', zh: '没有对应的检查点。' },
  CHECKPOINT_DAMAGED: {
    en: 'A saved copy is damaged or missing, so nothing was changed.',
    zh: '保存的副本已损坏或丢失，因此未做任何改动。',
  },
  RESTORE_BUSY: {
    en: 'An agent was working in this folder. Try again once it has stopped.',
    zh: '当时有智能体在此文件夹中工作。请在它停止后重试。',
  },
  RESTORE_STALE: {
    en: 'The files have changed since they were listed, so nothing was changed. Check the list again.',
    zh: '文件在列出之后又有变化，因此未做任何改动。请重新核对列表。',
  },
  RESTORE_CONFLICT: {
    en: 'Some of the files have changed since, so nothing was changed.',
    zh: '部分文件此后又有改动，因此操作未执行。',
  },
  RESTORE_BLOCKED: {
    en: 'Something is in the way of a ticked file, so nothing was changed. Check the list again.',
    zh: '勾选的文件被其他内容挡住，因此未做任何改动。请重新核对列表。',
  },
  RESTORE_INTERRUPTED: {
    en: 'An earlier restore in this folder was cut short. Finish or undo that first; a reload offers both again.',
    zh: '此文件夹的上一次还原被中断。请先完成或撤销它；刷新页面即可重新选择。',
  },
  RESTORE_FAILED: {
    en: 'The restore stopped part-way, and nothing is lost. Once the cause is put right, finish it or undo it.',
    zh: '还原中途停止，没有内容丢失。排除原因后，请完成或撤销这次还原。',
  },
  CLARIFY_ANSWERS_DIFFER: {
    en: 'Two tabs hold different answers. Submit the one that you mean on its card.',
    zh: '两个标签页中的回答不一致。请在问题卡片上提交你想要的那个。',
  },
  CLARIFY_CARD_UNREADABLE: {
    en: 'You have begun to answer. Submit that on the card, skipping the rest, and then use defaults.',
    zh: '你已经开始作答。请先在问题卡片上提交并跳过其余问题，再使用默认值。',
  },
  MEMORY_ALREADY_ANSWERED: { en: 'These candidates have already been answered.', zh: '这些候选记忆已经处理过了。' },
  OBSERVER_BUSY: { en: 'A check is already running.', zh: '已有一次检查正在进行。' },
  OBSERVER_PAUSED: { en: 'The observer is paused. Settings says why.', zh: '观察者已暂停，原因见设置。' },
  OBSERVER_NOTHING_TO_CHECK: { en: 'Nothing has been said in this session yet.', zh: '此会话中还没有任何对话。' },
  OBSERVER_UNKNOWN_MODEL: { en: 'That model is not configured. Choose another.', zh: '该模型未配置。请换一个模型。' },
  PLAN_NOT_FOUND: { en: 'The file does not exist.', zh: '文件不存在。' },
  PLAN_OUTSIDE_WORKSPACE: {
    en: "The file is outside every workspace and the session's directory.",
    zh: '文件不在任何工作区或会话目录内。',
  },
  PLAN_LINKS_OUTSIDE: { en: 'The file is a link to one outside the workspace.', zh: '文件是指向工作区之外的链接。' },
  PLAN_AMBIGUOUS_PATH: {
    en: 'The file exists in several workspaces. Give its full path.',
    zh: '多个工作区都有此文件，请使用完整路径。',
  },
  PLAN_WRONG_EXTENSION: { en: 'The file is not Markdown or text.', zh: '该文件不是 Markdown 或文本文件。' },
  PLAN_NOT_A_FILE: { en: 'This is not a regular file.', zh: '这不是普通文件。' },
  PLAN_TOO_LARGE: { en: 'The file is over the size limit.', zh: '文件超过大小上限。' },
  PLAN_BINARY: {
    en: 'The file holds a NUL character, so it is binary data, or UTF-16 without a byte order mark. Save it as UTF-8.',
    zh: '文件含有 NUL 字符：它是二进制数据，或是没有字节顺序标记的 UTF-16，请另存为 UTF-8。',
  },
  PLAN_WRONG_ENCODING: {
    en: "The file's encoding is not supported. Save it as UTF-8.",
    zh: '文件编码不受支持，请另存为 UTF-8。',
  },
  PLAN_UNREADABLE: {
    en: 'The system did not allow the file to be read. Check its permissions.',
    zh: '系统不允许读取该文件。请检查它的权限。',
  },
  LINK_TO_SECRET: {
    en: 'Files of this kind hold secrets, so it is not shown.',
    zh: '此类文件通常存有机密，因此不予显示。',
  },
  LINK_NOT_A_PICTURE: { en: 'This file is not a picture.', zh: '该文件不是图片。' },
  MOOD_SESSION_NOT_FOUND: {
    en: 'The session no longer exists, or is not loaded. Open it again.',
    zh: '该会话已不存在或尚未加载。请重新打开它。',
  },
  MOOD_INVALID: { en: 'The requirements are not in a form that can be recorded.', zh: '需求的格式有误，无法记录。' },
  MOOD_DISABLED: {
    en: 'The requirements record is switched off. Switch it on in Settings.',
    zh: '需求记录已关闭。请在设置中开启。',
  },
  MOOD_STORAGE: { en: 'The requirements could not be read or saved.', zh: '无法读取或保存需求记录。' },
  MOOD_NO_REQUEST: { en: 'Nothing has been asked for in this session yet.', zh: '此会话中还没有提出任何请求。' },
  MOOD_STALE_REQUEST: {
    en: 'A newer request has come since. Read the requirements again.',
    zh: '此后又有新的请求。请重新查看需求记录。',
  },
  MOOD_STALE: { en: 'The requirements have changed since. Read them again.', zh: '需求记录此后已有变化。请重新查看。' },
  REQUIREMENT_CHANGED: {
    en: 'The item has been changed or removed since it was read.',
    zh: '该条目在读取之后已被修改或删除。',
  },
  REQUIREMENTS_FULL: { en: 'The list is full. Remove an item first.', zh: '列表已满。请先移除一条。' },
  REQUIREMENTS_NOT_RECORDED: { en: 'This session has no requirements yet.', zh: '此会话还没有需求记录。' },
  REVIEW_NOTHING_YET: { en: 'This session has no turn of yours to review.', zh: '此会话中还没有可供复盘的对话。' },
  REVIEW_FILE_PENDING: {
    en: "The review's file is still being made. Try again in a moment.",
    zh: '复盘文件仍在生成。请稍后重试。',
  },
};
