import type { COMMON_ERRORS } from '../error-codes.js';
import type { Words } from './words.js';

const REFUSED: Words = {
  en: 'The request was not understood. Reload the page, and try again.',
  zh: '请求无效。请刷新页面后重试。',
};

/** What each common code means when no more is known. Every page carries these, so they are short. */
export const COMMON_WORDS: Record<keyof typeof COMMON_ERRORS, Words> = {
  INVALID_INPUT: REFUSED,
  METHOD_NOT_ALLOWED: REFUSED,
  NOT_JSON: REFUSED,
  UNAUTHORIZED: { en: 'You are not signed in. Reload the page.', zh: '尚未登录。请刷新页面。' },
  FORBIDDEN: { en: 'This page is not allowed to do that.', zh: '此页面无权执行该操作。' },
  NOT_FOUND: { en: 'It no longer exists.', zh: '该内容已不存在。' },
  BODY_TOO_LARGE: { en: 'It is too large to send. Shorten it.', zh: '内容过大，无法发送。请缩短后重试。' },
  FEATURE_OFF: { en: 'This feature is off. Settings says why.', zh: '此功能已关闭，原因见设置。' },
  AGENT_UNREACHABLE: { en: 'The agent cannot be reached. Try again.', zh: '无法联系智能体。请重试。' },
  STORAGE_NEWER_FORMAT: {
    en: 'A newer version of the kit saved this. Update the kit.',
    zh: '该内容由更新版本的审阅工具保存。请更新审阅工具。',
  },
  STORAGE_FAILED: {
    en: "The kit's data could not be read or saved. Check the free disk space.",
    zh: '无法读取或保存审阅工具的数据。请检查磁盘可用空间。',
  },
  INTERNAL: { en: 'Something went wrong. Try again.', zh: '出了点问题，请重试。' },
  HOST_UNREACHABLE: {
    en: "The review kit's host did not answer. Check that it is running.",
    zh: '服务端没有响应。请确认它正在运行。',
  },
  SESSION_NOT_FOUND: { en: 'The session no longer exists.', zh: '该会话已不存在。' },
  SESSION_NOT_GONE: {
    en: 'The session may still exist, so nothing was deleted.',
    zh: '该会话可能仍然存在，因此未删除任何内容。',
  },
};
