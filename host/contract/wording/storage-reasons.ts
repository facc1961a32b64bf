import type { Words } from './words.js';

/** What was to be done with a file, in Chinese. `{}` is its place. */
const ACTIONS = {
  read: '读取 {}',
  save: '保存 {}',
  list: '列出 {}',
  rename: '重命名 {}',
  delete: '删除 {}',
  remove: '移除 {}',
  write: '写入 {}',
  'open the folder': '打开文件夹 {}',
  'make the folder': '创建文件夹 {}',
  'set the mode of': '设置 {} 的权限',
  'save anything in': '写入 {}',
  'use the checkpoints of': '使用 {} 的检查点',
};

export type FileAction = keyof typeof ACTIONS;

/** By the system's code. */
export const DISK_CAUSES: Partial<Record<string, Words>> = {
  EACCES: { en: 'it is read-only, or belongs to another user', zh: '它是只读的，或属于其他用户' },
  EPERM: { en: 'it is read-only, or in use', zh: '它是只读的，或正被占用' },
  EROFS: { en: 'the disk is read-only', zh: '磁盘是只读的' },
  ENOSPC: { en: 'there is no space left on the disk', zh: '磁盘空间已满' },
  EDQUOT: { en: 'the disk quota is used up', zh: '磁盘配额已用完' },
  EFBIG: { en: 'the file would be larger than this process may write', zh: '文件大小将超过此进程可写入的上限' },
};

function diskWords({
  action,
  file,
  systemCode = '',
}: {
  action: FileAction;
  file: string;
  systemCode?: string | undefined;
}): Words {
  const cause = DISK_CAUSES[systemCode];
  const failed = { en: `Could not ${action} ${file}`, zh: `无法${ACTIONS[action].split('{}').join(file)}` };
  return cause
    ? { en: `${failed.en}: ${cause.en} (${systemCode}).`, zh: `${failed.zh}：${cause.zh}（${systemCode}）。` }
    : { en: `${failed.en}. Check the file and the disk.`, zh: `${failed.zh}。请检查该文件和磁盘。` };
}

/** Why a file of the kit or of a project was not read or written. */
export const storageReasons = {
  'newer-format': ({ file }: { file: string }): Words => ({
    en: `${file} was written by a newer dsh-review-kit. Update the kit to use it.`,
    zh: `${file} 由更新版本的审阅工具写入。请更新审阅工具后再使用。`,
  }),
  'not-migrated': ({ file }: { file: string }): Words => ({
    en: `${file} could not be brought to this release's format, and was left as it is.`,
    zh: `无法将 ${file} 转换为当前版本的格式，文件保持原样。`,
  }),
  disk: diskWords,
};
