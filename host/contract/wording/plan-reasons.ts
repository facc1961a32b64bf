import type { Words } from './words.js';

/** Why a plan, or a file that it links to, is not shown. */
export const planReasons = {
  'no-file': ({ path }: { path: string }): Words => ({ en: `${path} does not exist.`, zh: `文件不存在：${path}。` }),
  'outside-workspace': ({ path }: { path: string }): Words => ({
    en: `${path} is outside every workspace and the session's directory.`,
    zh: `文件不在任何工作区或会话目录内：${path}。`,
  }),
  'links-outside': ({ path }: { path: string }): Words => ({
    en: `${path} is a link to a file outside the workspace.`,
    zh: `文件是指向工作区之外的链接：${path}。`,
  }),
  'ambiguous-path': ({ path }: { path: string }): Words => ({
    en: `${path} exists in several workspaces. Give its full path.`,
    zh: `多个工作区都有 ${path}，请使用完整路径。`,
  }),
  'unreadable-file': ({ path }: { path: string }): Words => ({
    en: `${path} could not be read. Check its permissions.`,
    zh: `无法读取 ${path}。请检查它的权限。`,
  }),
  'not-a-file': ({ path }: { path: string }): Words => ({
    en: `${path} is not a regular file.`,
    zh: `${path} 不是普通文件。`,
  }),
  'wrong-extension': ({ path, extensions }: { path: string; extensions: string }): Words => ({
    en: `${path} is not a plan file (${extensions}).`,
    zh: `${path} 不是计划文件（${extensions}）。`,
  }),
  'plan-too-large': ({ path, size, limit }: { path: string; size: number; limit: number }): Words => ({
    en: `${path} is ${size} bytes, over the limit of ${limit} (maxPlanBytes).`,
    zh: `${path} 有 ${size} 字节，超过 ${limit} 字节的大小上限（maxPlanBytes）。`,
  }),
  'file-too-large': ({ path, size, limit }: { path: string; size: number; limit: number }): Words => ({
    en: `${path} is ${size} bytes, over the limit of ${limit}.`,
    zh: `${path} 有 ${size} 字节，超过 ${limit} 字节的大小上限。`,
  }),
  'holds-nul': ({ path, line }: { path: string; line: number }): Words => ({
    en: `${path} holds binary data: a NUL character on line ${line}. Save it as UTF-8.`,
    zh: `${path} 第 ${line} 行含有 NUL 字符：它是二进制数据，或是没有字节顺序标记的 UTF-16，请另存为 UTF-8。`,
  }),
  'wrong-encoding': ({ path }: { path: string }): Words => ({
    en: `${path} is not UTF-8, or UTF-16 with a byte order mark. Save it as UTF-8.`,
    zh: `${path} 的编码不受支持，请另存为 UTF-8。`,
  }),
};
