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
  use: '访问 {}',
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

/** Those whose raw message says enough in English, and the two codes of the kit's own locks. */
const OTHER_CAUSES: Partial<Record<string, Words>> = {
  ENOENT: { en: 'it, or a folder above it, does not exist', zh: '它或它的上级文件夹不存在' },
  ENOTDIR: { en: 'a file stands where a folder should be', zh: '应为文件夹的位置上是一个文件' },
  EISDIR: { en: 'a folder stands where a file should be', zh: '应为文件的位置上是一个文件夹' },
  EEXIST: { en: 'something else already has that name', zh: '该名称已被占用' },
  ENOTEMPTY: { en: 'the folder is not empty', zh: '该文件夹不为空' },
  EBUSY: { en: 'another program is using it', zh: '它正被其他程序占用' },
  EIO: { en: 'the disk reported a fault', zh: '磁盘读写出错' },
  ELOOP: { en: 'its links lead in a circle', zh: '它的链接形成了循环' },
  ENAMETOOLONG: { en: 'the path is too long', zh: '路径过长' },
  EMFILE: { en: 'this process has too many files open', zh: '此进程打开的文件过多' },
  ENFILE: { en: 'the system has too many files open', zh: '系统中打开的文件过多' },
  ELOCKED: { en: 'another running copy of the kit kept it locked', zh: '它被另一个正在运行的审阅工具锁定' },
  ELOCKLOST: {
    en: 'this process paused for so long that another copy of the kit took over',
    zh: '此进程暂停过久，已被另一个正在运行的审阅工具接管',
  },
};

/** What the system's code means, as a clause. */
export function systemCause(systemCode: string): Words | undefined {
  const cause = DISK_CAUSES[systemCode] ?? OTHER_CAUSES[systemCode];
  return cause ? { en: `${cause.en} (${systemCode})`, zh: `${cause.zh}（${systemCode}）` } : undefined;
}

function diskWords({
  action,
  file,
  systemCode = '',
}: {
  action: FileAction;
  file: string;
  systemCode?: string | undefined;
}): Words {
  const cause = systemCause(systemCode);
  const failed = { en: `Could not ${action} ${file}`, zh: `无法${ACTIONS[action].split('{}').join(file)}` };
  return cause
    ? { en: `${failed.en}: ${cause.en}.`, zh: `${failed.zh}：${cause.zh}。` }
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
  'warning-gone': (): Words => ({
    en: 'That warning has been dismissed already, or its file is gone.',
    zh: '这条提示已被关闭，或对应的文件已不存在。',
  }),
  disk: diskWords,
};
