import type { Translations } from '../../foundation/language.js';
import { checkpointStrings } from '../strings.js';

const UNITS = ['B', 'KiB', 'MiB', 'GiB'];

/** In the binary units that the limits are stated in, which `Intl` lacks. */
export function sizeOf(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return `${(bytes / 1024 ** power).toLocaleString('en', { maximumFractionDigits: 1 })} ${UNITS[power] ?? ''}`;
}

const en = {
  ...checkpointStrings.en,
  loading: 'Measuring the checkpoints…',
  unread: 'The disk that checkpoints use could not be read.',
  empty: 'No project has checkpoints.',
  total: (used: string, limit: string): string => `Checkpoints use ${used} of ${limit}.`,
  paused: 'Checkpoints are paused, because their space is full. Clear a project to start them again.',
  turns: (count: number): string => `${count} turn${count === 1 ? '' : 's'}`,
  clear: 'Clear',
  confirm:
    "Clear this project's checkpoints? Its files stay, but its turns can no longer be restored or reviewed, and no restore can be undone.",
  clearForGood: 'Clear permanently',
  cleared: (name: string): string => `Cleared the checkpoints of ${name}.`,
  failed: 'The checkpoints were not cleared.',
};

export type UsageStrings = typeof en;

export const usageStrings: Translations<UsageStrings> = {
  en,
  zh: {
    ...checkpointStrings.zh,
    loading: '正在统计检查点…',
    unread: '无法读取检查点占用的磁盘空间。',
    empty: '还没有项目保存检查点。',
    total: (used, limit) => `检查点占用 ${used}，上限为 ${limit}。`,
    paused: '存储空间已满，检查点已暂停。清除一个项目的检查点即可恢复。',
    turns: (count) => `${count} 轮`,
    clear: '清除',
    confirm: '清除此项目的检查点？文件保持不变，但各轮将无法再还原或审阅，已做的还原也无法撤销。',
    clearForGood: '永久清除',
    cleared: (name) => `已清除 ${name} 的检查点。`,
    failed: '未能清除检查点。',
  },
};
